import { isObject, stringifyJson } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { besideItems } from './beside.js';
import { heldBy, positionNameOf, positionOf } from './calls.js';
import type { Wire } from './claims.js';
import { closingLinesIn, countOf } from './counts.js';
import { bringsNothingNew, isDrifting } from './drift.js';
import { kindOfPiece } from './frames.js';
import { offerOf, spellingsOf } from './offers.js';
import { startsElsewhere } from './reading.js';
import { placeOf, replyOf, shows } from './replies.js';
import { BACKWARD, flagOf, isSet, leadsOn, promisesMore } from './signs.js';

// Whether a page is the last: it has nothing that could lead on, under any name.

const LONG_WORDS = /[\w=+/.~-]{8,}|\d{4,}/g;
/** The first few that moved show where a tool puts its positions. */
const MOST_POSITIONS = 6;

/** A word beside the items that could be a cursor under any name: it is no echo, and not every first page has it. */
export function hasStrayToken(call: RawCall, wire: Wire): boolean {
  const firstPages = wire.calls.filter((other) => positionOf(other) === undefined && heldBy(other) > 0);
  const sent = stringifyJson(call.args);
  return besideItems(call).some((piece) => {
    if (!isSet(piece) || piece.value === true || isDrifting(piece, wire) || BACKWARD.test(piece.key || piece.text))
      return false;
    const isLacking = (other: RawCall): boolean =>
      !besideItems(other).some((each) => each.key === piece.key && isSet(each));
    const words = (typeof piece.value === 'string' && piece.value.match(LONG_WORDS)) || [];
    const isOwn = (word: string): boolean =>
      /[a-z]|^\d+$/i.test(word) &&
      Number(word) !== heldBy(call) &&
      !sent.includes(word) &&
      firstPages.some((other) => !shows(other, word));
    return words.some(isOwn) || (piece.key !== '' && firstPages.some(isLacking));
  });
}

/** A field or a line like one of this page's has held a position that moved. */
export function hasFormOfWayOn(call: RawCall, wire: Wire): boolean {
  const { calls } = wire;
  const [first] = calls;
  const positions = calls
    .filter(
      (other) =>
        first &&
        positionOf(other) !== undefined &&
        heldBy(other) > 0 &&
        (startsElsewhere(other, first, wire) || !bringsNothingNew(other, [first], wire)),
    )
    .slice(0, MOST_POSITIONS)
    .flatMap((other) => [positionOf(other) ?? []].flat())
    .flatMap((position) => (isObject(position) ? Object.values(position) : [position]).flatMap(spellingsOf));
  const carriers = calls
    .slice(0, 2 * MOST_POSITIONS)
    .flatMap((other) =>
      replyOf(other).pieces.filter(({ text }) => positions.some((position) => placeOf(position, text) !== -1)),
    );
  const forms = new Set(carriers.filter(({ key }) => !BACKWARD.test(key)).map(kindOfPiece));
  return replyOf(call).pieces.some((piece) => isSet(piece) && forms.has(kindOfPiece(piece)));
}

/** The last page has no way on that was not tried. A lone page must have nothing that could be one. */
export function hasEnded(walk: RawCall[], wire: Wire): boolean {
  const last = walk.at(-1);
  if (!last) return false;
  // Only a position of ours may be refused for lying past the end.
  const before = walk.at(-2);
  if (before && !replyOf(last).isServed && offerOf(before, positionOf(last), positionNameOf(last))) return false;
  if (heldBy(last) === 0)
    return countOf(last, wire).most <= closingLinesIn(wire) && (walk.length > 1 || !promisesMore(last));
  if (walk.length > 1 ? leadsOn(last) : promisesMore(last)) return false;
  if (flagOf(last) === false) return true;
  // A caller goes on by a number or a key until a page is empty, unless the pages before have said how.
  const wasTold = walk
    .slice(0, -1)
    .some((call, n) => promisesMore(call) || offerOf(call, positionOf(walk[n + 1] as RawCall), positionNameOf(call)));
  return (
    wasTold ||
    (walk.length === 1 &&
      !hasStrayToken(last, wire) &&
      !hasFormOfWayOn(last, wire) &&
      (!last.positionPath || /cursor|token/i.test(positionNameOf(last))))
  );
}
