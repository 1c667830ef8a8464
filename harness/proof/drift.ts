import { groupsOf, neighbouringPairs, remembered } from '../common/collections.js';
import { canonicalJson, isObject } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import type { Wire } from './claims.js';
import { type Piece, placeOf, replyOf, shows } from './replies.js';

/** What changes by itself: a key, or a line less its numbers. */
const driftKey = ({ key, text }: Piece): string => key || text.replace(/\d+/g, '#');

/** These tell where an item stands on its page, and not what it is. */
const PLACE_KEY = /^(no|rank|index|idx|position|row|row_?number|score|cursor)$/i;
const unnumbered = ({ text }: Piece): string => text.replace(/^\d+[.)] /, '');
/** A frame may have so many lines that tell the place. */
const FRAME_LINES = 3;
/** A longer value is content, unless it has such a name. */
const FRAME_CHARACTERS = 120;
const LONG_IN_A_FRAME = /cursor|token|next|prev|link|url|self|continu|marker|after|message|hint/i;

/** What differs between two replies to the very same call. */
const driftIn = remembered((wire: Wire): Set<string> => {
  const served = wire.calls.filter((call) => replyOf(call).isServed);
  const pairs = groupsOf(served, ({ args }) => canonicalJson(args)).flatMap((same) =>
    neighbouringPairs(same.slice(-3)),
  );
  const keys = pairs.flatMap(([earlier, later]) => {
    const [before, after] = [replyOf(earlier).pieces, replyOf(later).pieces];
    const changed = after.filter((piece, n) => piece.text !== before[n]?.text && piece.key === before[n]?.key);
    // Where an id has changed, the list has, and that is no drift.
    return before.length === after.length && 2 * changed.length <= after.length ? changed.map(driftKey) : [];
  });
  return new Set(keys.filter((key) => !/^id$/i.test(key)));
});

export const isDrifting = (piece: Piece, wire: Wire): boolean => driftIn(wire).has(driftKey(piece));

/** Each element of an array in the reply, as text, less what drifts. */
export function recordsOf(call: RawCall, wire: Wire): string[] {
  const inRecords = replyOf(call).pieces.filter(({ record }) => record !== undefined);
  return groupsOf(inRecords, ({ record }) => record).map((pieces) =>
    pieces
      .filter((piece) => !PLACE_KEY.test(piece.key) && !isDrifting(piece, wire))
      .map(({ text }) => text)
      .join('\n'),
  );
}

/** Each of its records is in an earlier reply, and so is all else but a few lines or values, such as a place and a way on. */
export function bringsNothingNew(call: RawCall, earlier: RawCall[], wire: Wire): boolean {
  const oldRecords = new Set(earlier.flatMap((each) => recordsOf(each, wire)));
  const oldPieces = new Set(earlier.flatMap((each) => replyOf(each).pieces.map(unnumbered)));
  const fresh = replyOf(call).pieces.filter(
    (piece) => piece.record === undefined && !oldPieces.has(unnumbered(piece)) && !isDrifting(piece, wire),
  );
  const freshContent = fresh.filter(
    ({ key, value }) =>
      isObject(value) || (key !== '' && !LONG_IN_A_FRAME.test(key) && String(value).length > FRAME_CHARACTERS),
  );
  const freshLines = fresh.filter(({ key }) => key === '');
  const isOldItem = (marks: string[]): boolean =>
    marks.every(
      (mark) => !freshLines.some(({ text }) => placeOf(mark, text) !== -1) || earlier.some((each) => shows(each, mark)),
    );
  return (
    recordsOf(call, wire).every((record) => oldRecords.has(record)) &&
    freshContent.length === 0 &&
    freshLines.length <= FRAME_LINES &&
    call.items.every(isOldItem) &&
    (!call.chunk || earlier.some(({ chunk }) => chunk?.includes(call.chunk as string)))
  );
}
