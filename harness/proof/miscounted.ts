import { sum } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import type { ClaimOf, Wire } from './claims.js';
import { bringsNothingNew } from './drift.js';
import { moveBetween, movesOf } from './moves.js';
import { countMayRest, countRests, firstPagesOf, lengthsHeldBy, sizedCounters, sizesAskedBy } from './reading.js';
import { heldBy, placeOf, positionOf, replyOf, shows, squeezed } from './replies.js';
import { hasEnded, promisesMore } from './signs.js';

/** A reply may have so many lines of some shape by chance. */
const CHANCE_COUNT = 10;

/** The page has more items than was asked for, by a count that rests on the reply, or on its being the same at another size. */
export function isOversize({ call }: ClaimOf<'oversize'>, wire: Wire): boolean {
  const asked = sizesAskedBy(call);
  const isSameAt = (other: RawCall): boolean =>
    sizesAskedBy(other).some((size) => size !== asked[0] && (size < heldBy(call) || promisesMore(call))) &&
    positionOf(other) === positionOf(call) &&
    heldBy(other) === heldBy(call) &&
    bringsNothingNew(call, [other], wire);
  const isIdle =
    sizedCounters(wire).length === 0 &&
    firstPagesOf(wire).every((other) => heldBy(other) >= heldBy(call)) &&
    wire.calls.some(isSameAt);
  // Where one part of the reply is just as long as was asked, the others may be no items.
  const hasFittingPart = [...replyOf(call).counts].some(
    ([what, count]) => (what.startsWith('array ') || count > CHANCE_COUNT) && asked.includes(count),
  );
  return (
    asked.length > 0 &&
    Math.min(...lengthsHeldBy(call)) - rowsOnEveryPage(call, wire) > Math.max(...asked) &&
    ((countRests(call, wire) && !hasFittingPart) || isIdle)
  );
}

function rowsOnEveryPage(call: RawCall, { calls }: Wire): number {
  const isOn = (page: RawCall, [mark]: string[]): boolean => page.items.some(([other]) => other === mark);
  const moved = calls.filter(
    (other) => positionOf(other) !== positionOf(call) && other.items.some((item) => !isOn(call, item)),
  );
  const places = new Set(moved.map(positionOf));
  return places.size < 2 ? 0 : call.items.filter((item) => moved.every((page) => isOn(page, item))).length;
}

/** The total is in a reply, and nothing that the pages hold adds up to it. */
export function isTotalWrong({ total, walk, isWhole }: ClaimOf<'wrong total'>, wire: Wire): boolean {
  const isStated = walk.some(
    (call) => placeOf(String(total), replyOf(call).text.replace(/(?<=\d),(?=\d{3})/g, '')) !== -1,
  );
  const counters = new Set(walk.flatMap((call) => [...replyOf(call).counts.keys()]));
  const addsUp = (what: string): boolean => sum(walk, (call) => replyOf(call).counts.get(what) ?? 0) === total;
  const rests = walk.every((call) => heldBy(call) === 0 || countMayRest(call, wire));
  const delivered = sum(walk, heldBy);
  const filled = walk.filter((call) => heldBy(call) > 0);
  // With nothing to count by, a line that was misread on each page would make just such a difference.
  const isLineAPage =
    [filled.length, walk.length].includes(Math.abs(total - delivered)) &&
    !filled.every((call) => countRests(call, wire));
  const statesTrueTotal = replyOf(walk[0] as RawCall).pieces.some(
    ({ key, text }) => key === '' && /^\W*total\W+\d+$/i.test(text) && text.endsWith(` ${delivered}`),
  );
  // Far from its total, a tool that refuses our next offset has a window.
  const isRefusedNext = (call: RawCall): boolean =>
    !replyOf(call).isServed && moveBetween(walk.at(-1) as RawCall, call, wire, 'skips') === 'computed';
  const isWindow =
    total - delivered > heldBy(walk[0] as RawCall) &&
    walk.length > 1 &&
    !promisesMore(walk.at(-1) as RawCall) &&
    wire.calls.some(isRefusedNext);
  if (isLineAPage || statesTrueTotal || isWindow) return false;
  if (!isStated || !rests || delivered === 0 || (total > 0 && [...counters].some(addsUp))) return false;
  // A key that we took from an item may give items again.
  const distinct = new Set(walk.flatMap(({ items }) => items.map(String))).size;
  if (total < delivered)
    return movesOf(walk, wire, 'overlaps').every((move) => move && (move !== 'key' || total < distinct));
  return total > delivered && isWhole && hasEnded(walk, wire) && movesOf(walk, wire, 'skips').every(Boolean);
}

/** "Rows 11-20" stands on the last page of the walk, which holds other rows by a count that rests. */
export function isRangeWrong({ walk, words }: ClaimOf<'wrong range'>, wire: Wire): boolean {
  const last = walk.at(-1) as RawCall;
  const [from = 0, to = 0] = (words.replaceAll(',', '').match(/\d+/g) ?? []).map(Number);
  const countsOtherwise = to - from + 1 !== heldBy(last) && [...replyOf(last).counts.values()].includes(to - from + 1);
  const moves = (['skips', 'overlaps'] as const).flatMap((fault) => movesOf(walk, wire, fault));
  return (
    shows(last, squeezed(words)) &&
    !countsOtherwise &&
    walk.every((call) => countRests(call, wire)) &&
    moves.every((move) => move && move !== 'key')
  );
}
