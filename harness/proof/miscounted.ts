import { sum } from '../common/collections.js';
import { valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import type { ClaimOf, Wire } from './claims.js';
import { bringsNothingNew } from './drift.js';
import { movesOf } from './moves.js';
import { countRests, heldBy, placeOf, positionOf, replyOf, shows, squeezed } from './replies.js';
import { hasEnded } from './signs.js';

const SIZE_NAME = /limit|size|per_?page|max|first|count|top|take|length|num|rows/i;
/** The end of a range may be the last item or the one after it. */
const END_NAME = /^(end|to|last|stop)|(end|to)$/i;

/** The items that the reader saw on a page, less those that all pages with items have, at any position. */
function ownCountOf(call: RawCall, { calls }: Wire): number {
  const filled = calls.filter((each) => heldBy(each) > 0);
  const hasMoved = filled.some(
    (each) => replyOf(each).text.length !== replyOf(call).text.length || positionOf(each) !== undefined,
  );
  const later = filled.filter((each) => positionOf(each) !== undefined && positionOf(each) !== positionOf(call));
  const isFixed = ([mark]: string[]): boolean =>
    later.length > 1 && filled.every(({ items }) => items.some(([other]) => other === mark));
  const isIgnored = later.length > 0 && later.every((each) => replyOf(each).text === replyOf(call).text);
  return heldBy(call) - (hasMoved && !isIgnored ? call.items.filter(isFixed).length : 0);
}

/** Something in the replies is as many as was asked for at two sizes, and never more. So the reader counts the wrong thing. */
function followsSizeElsewhere({ calls }: Wire, witness: RawCall): boolean {
  const sized = calls.filter((call) => call.size !== undefined && call.size > 0 && replyOf(call).isServed);
  return [...replyOf(witness).counts].some(([what, amount]) => {
    const full = sized.filter((call) => replyOf(call).counts.get(what) === call.size);
    return (
      amount <= (witness.size ?? 0) &&
      new Set(full.map(({ size }) => size)).size > 1 &&
      sized.every((call) => (replyOf(call).counts.get(what) ?? 0) <= (call.size ?? 0)) &&
      full.some(({ size = 0 }) => size > 2)
    );
  });
}

/** The page has more items than was asked for, by a count that rests on the reply, or on its being the same at another size. */
export function isOversize({ call }: ClaimOf<'oversize'>, wire: Wire): boolean {
  const { size = 0, sizePath = [] } = call;
  const name = sizePath.at(-1) ?? '';
  const sizeOf = ({ args }: RawCall): unknown => valueAt(args, ...sizePath);
  const isSameAt = (other: RawCall): boolean =>
    sizeOf(other) !== sizeOf(call) &&
    positionOf(other) === positionOf(call) &&
    heldBy(other) === heldBy(call) &&
    bringsNothingNew(call, [other], wire) &&
    other.size !== undefined &&
    other.size < heldBy(call);
  const hasFollowed = new Set(wire.calls.filter((each) => heldBy(each) === each.size).map(sizeOf)).size > 1;
  const isSize = sizeOf(call) !== undefined && (SIZE_NAME.test(name) || END_NAME.test(name) || hasFollowed);
  const excess = ownCountOf(call, wire) - size - Number(END_NAME.test(name));
  return isSize && excess > 0 && (countRests(call) || wire.calls.some(isSameAt)) && !followsSizeElsewhere(wire, call);
}

/** The total is in a reply, and nothing that the pages hold adds up to it. */
export function isTotalWrong({ total, walk, isWhole }: ClaimOf<'wrong total'>, wire: Wire): boolean {
  const isStated = walk.some(
    (call) => placeOf(String(total), replyOf(call).text.replace(/(?<=\d),(?=\d{3})/g, '')) !== -1,
  );
  const delivered = sum(walk, (call) => ownCountOf(call, wire));
  const counters = new Set(walk.flatMap((call) => [...replyOf(call).counts.keys()]));
  const addsUp = (what: string): boolean => sum(walk, (call) => replyOf(call).counts.get(what) ?? 0) === total;
  const filled = walk.filter((call) => heldBy(call) > 0);
  // A reader that has counted right on the full pages is trusted on a short last one.
  const rests =
    filled.every(countRests) ||
    followsSize(wire) ||
    (filled.length > 2 && new Set(filled.slice(0, -1).map(heldBy)).size === 1);
  if (!isStated || !rests || [...counters].some(addsUp) || (delivered === 0 && filled.length > 0)) return false;
  if (total < delivered)
    return movesOf(walk, wire, 'overlaps').every(Boolean) && !followsSizeElsewhereThanItems(walk, wire);
  return (
    total > delivered &&
    isWhole &&
    hasEnded(walk, wire) &&
    movesOf(walk, wire, 'skips').every(Boolean) &&
    !followsSizeElsewhereThanItems(walk, wire)
  );
}

const followsSize = ({ calls }: Wire): boolean =>
  new Set(calls.filter((call) => heldBy(call) === call.size).map(heldBy)).size > 1;

const followsSizeElsewhereThanItems = ([first]: RawCall[], wire: Wire): boolean =>
  first !== undefined &&
  !followsSize(wire) &&
  followsSizeElsewhere(wire, { ...first, size: first.size ?? Number.POSITIVE_INFINITY });

/** "Rows 11-20" stands on the last page of the walk, which holds other rows by a count that rests. */
export const isRangeWrong = ({ walk, words }: ClaimOf<'wrong range'>, wire: Wire): boolean =>
  walk.slice(-1).every((call) => shows(call, squeezed(words))) &&
  walk.every(countRests) &&
  !followsSizeElsewhereThanItems(walk, wire) &&
  (['skips', 'overlaps'] as const).every((fault) => movesOf(walk, wire, fault).every(Boolean));
