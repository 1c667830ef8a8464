import { sum } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import { heldBy, sizesAskedBy } from './calls.js';
import type { ClaimOf, Wire } from './claims.js';
import { closingLinesIn, countOf } from './counts.js';
import { hasEnded } from './ends.js';
import { moveBetween, movesOf, neverSkips } from './moves.js';
import { placeOf, replyOf, shows, squeezed } from './replies.js';
import { promisesMore } from './signs.js';
import { kindOf, tallyOf } from './tallies.js';

/** The page has more items than was asked for, by every way of reading the size. */
export const isOversize = ({ call }: ClaimOf<'oversize'>, wire: Wire): boolean =>
  sizesAskedBy(call).length > 0 && countOf(call, wire).least - closingLinesIn(wire) > Math.max(...sizesAskedBy(call));

/** The total is in a reply, and nothing that the pages hold adds up to it. */
export function isTotalWrong({ total, walk, isWhole }: ClaimOf<'wrong total'>, wire: Wire): boolean {
  const isStated = walk.some(
    (call) => placeOf(String(total), replyOf(call).text.replace(/(?<=\d),(?=\d{3})/g, '')) !== -1,
  );
  const counters = new Set(walk.flatMap((call) => [...tallyOf(call, wire).keys()]));
  const addsUp = (what: string): boolean => sum(walk, (call) => tallyOf(call, wire).get(what) ?? 0) === total;
  if (
    !isStated ||
    sum(walk, heldBy) === 0 ||
    (total > 0 && [...counters].filter((key) => kindOf(key) !== 'bare').some(addsUp))
  )
    return false;
  // A key that we took from an item may give items again.
  const distinct = new Set(walk.flatMap(({ items }) => items.map(String))).size;
  if (total + closingLinesIn(wire) < sum(walk, (call) => countOf(call, wire).least))
    return movesOf(walk, wire, 'overlaps').every((move) => move && (move !== 'key' || total < distinct));
  const missing = total - sum(walk, (call) => countOf(call, wire).most);
  return missing > 0 && isWhole && hasEnded(walk, wire) && neverSkips(walk, wire) && !endsAtWindow(walk, wire);
}

/** A tool that refuses our next position beyond page 2, and promises no more, has a window. */
function endsAtWindow(walk: RawCall[], wire: Wire): boolean {
  const served = walk.filter((call) => replyOf(call).isServed);
  const last = served.at(-1) as RawCall;
  const isRefusedNext = (call: RawCall): boolean =>
    !replyOf(call).isServed &&
    (['skips', 'stays'] as const).every((fault) => moveBetween(last, call, wire, fault) === 'computed');
  return served.length > 1 && !promisesMore(last) && wire.calls.some(isRefusedNext);
}

/** "Rows 11-20" stands on the last page of the walk, whose pages have counts that are beyond doubt. */
export function isRangeWrong({ walk, words }: ClaimOf<'wrong range'>, wire: Wire): boolean {
  const last = walk.at(-1) as RawCall;
  const [from = 0, to = 0] = (words.replaceAll(',', '').match(/\d+/g) ?? []).map(Number);
  const surplus = heldBy(last) - (to - from + 1);
  const countsOtherwise =
    surplus !== 0 &&
    ([...tallyOf(last, wire).values()].includes(to - from + 1) || (surplus > 0 && surplus <= closingLinesIn(wire)));
  const moves = (['skips', 'overlaps'] as const).flatMap((fault) => movesOf(walk, wire, fault));
  return (
    shows(last, squeezed(words)) &&
    !countsOtherwise &&
    walk.every((call) => countOf(call, wire).least === countOf(call, wire).most) &&
    moves.every((move) => move && move !== 'key')
  );
}
