import { groupsOf, neighbouringPairs, remembered, smallest } from '../common/collections.js';
import { stringsIn } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import {
  firstPagesOf,
  heldBy,
  idsOf,
  isFirstPage,
  isRange,
  pagesOf,
  positionNameOf,
  positionOf,
  queryOf,
  sizeNameOf,
  sizeOf,
} from './calls.js';
import type { Wire } from './claims.js';
import { hasSizeWorked } from './counters.js';
import { bringsNothingNew } from './drift.js';
import { movingIdsOf } from './frames.js';
import { replyOf } from './replies.js';

// Whether the raw calls bear out the reader's idea of the tool. An argument that does nothing is known only by its name.

const SIZE_NAME = /limit|size|per_?page|max|first|count|top|take|length|num(?!ber)|rows/i;
const POSITION_NAME =
  /cursor|token|offset|skip|^(?!per).*page(?!_?(size|limit))|start|from|after|before|marker|continu/i;

export const readingHolds = remembered((wire: Wire): boolean => {
  const [call] = wire.calls;
  if (!call) return false;
  const [size, position] = [sizeNameOf(call), positionNameOf(call)];
  const isSize =
    size === '' || hasSizeWorked(wire) || ((SIZE_NAME.test(size) || isRange(call)) && !isPositionASize(wire));
  return (
    isSize &&
    tellsItemsApart(wire) &&
    (position === '' || hasMoved(wire) || (POSITION_NAME.test(position) && standsStill(wire)))
  );
});

/** A reader that knows most items of a page by the same marks has taken a part of each for the whole. */
function tellsItemsApart(wire: Wire): boolean {
  const { items = [] } = smallest(pagesOf(wire), (call) => -heldBy(call)) ?? {};
  return items.length === 0 || 2 * new Set(items.map(String)).size > items.length;
}

function isPositionASize(wire: Wire): boolean {
  const asLong = pagesOf(wire).filter((call) => heldBy(call) > 0 && heldBy(call) === Number(positionOf(call)));
  return groupsOf(asLong, sizeOf).some((pages) => new Set(pages.map(heldBy)).size > 2);
}

/** Where the reader sees the same items again, the reply has nothing new. Otherwise it watches the wrong part. */
const standsStill = (wire: Wire): boolean =>
  groupsOf(
    pagesOf(wire).filter(({ items }) => items.length > 0),
    (call) => queryOf(call) + idsOf(call),
  ).every((same) => neighbouringPairs(same).every(([earlier, later]) => bringsNothingNew(later, [earlier], wire)));

/** A position has brought a page with items, and without the first item of a first page: one of the same size, if there is one. */
export const hasMoved = remembered((wire: Wire): boolean => {
  const filledIn = (query?: string): RawCall[] => firstPagesOf(wire, query).filter((call) => heldBy(call) > 0);
  // A switch or a listed value that moves the page is a sort or a filter.
  const isChoice = (value: unknown): boolean =>
    typeof value === 'boolean' || (typeof value === 'string' && stringsIn(wire.definition).includes(value));
  const moved = pagesOf(wire).filter((call) => {
    // A cursor that goes without its query has no first page of its own.
    const firstPages = filledIn(queryOf(call)).length > 0 ? filledIn(queryOf(call)) : filledIn();
    const control = firstPages.find((first) => sizeOf(first) === sizeOf(call)) ?? firstPages[0];
    return control && !isFirstPage(call, wire) && !isChoice(positionOf(call)) && startsElsewhere(call, control, wire);
  });
  // A filter that matches nothing gives one reply to every value.
  return groupsOf(moved, (call) => replyOf(call).text).length > 1 || groupsOf(moved, positionOf).length === 1;
});

export function startsElsewhere(call: RawCall, first: RawCall, wire: Wire): boolean {
  const isAtStart = first.chunk
    ? call.chunk?.slice(0, 3) === first.chunk.slice(0, 3)
    : idsOf(call).includes(movingIdsOf(first, wire)[0] ?? '');
  return heldBy(call) > 0 && !isAtStart;
}
