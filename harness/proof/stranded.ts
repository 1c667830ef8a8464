import { valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { fieldsOf } from '../schema/document.js';
import { besideItems } from './beside.js';
import { argumentsIn, heldBy, idsOf, positionNameOf, positionOf, sizesAskedBy, takesPosition } from './calls.js';
import type { ClaimOf, Wire } from './claims.js';
import { sizedPagesOf } from './counters.js';
import { bringsNothingNew } from './drift.js';
import { hasFormOfWayOn, hasStrayToken } from './ends.js';
import { hasMoved, startsElsewhere } from './reading.js';
import { shows } from './replies.js';
import { leadsOn, promisesMore, waysOnIn } from './signs.js';

/** The reply gives a value for an argument that no call has tried. */
const namesUntried = (call: RawCall, wire: Wire): boolean =>
  argumentsIn(wire).some(
    ({ path }) =>
      besideItems(call).some(({ text }) => text.replace(/["'`]/g, '').includes(` ${path.at(-1)}=`)) &&
      wire.calls.every(({ args }) => valueAt(args, ...path) === undefined),
  );

/** An argument that the call lacks has moved the page, with a value that the tool gave. */
function wasWayOnTaken(call: RawCall, wire: Wire): boolean {
  const wasGiven = (value: unknown, { began }: RawCall): boolean =>
    wire.calls.some((giver) => giver.ended <= began && shows(giver, String(value)));
  return wire.calls.some(
    (other) =>
      startsElsewhere(other, call, wire) &&
      fieldsOf(other.args).some(
        ({ path, value }) => valueAt(call.args, ...path) === undefined && wasGiven(value, other),
      ),
  );
}

export const mayHaveUnreadPosition = (call: RawCall, wire: Wire): boolean =>
  !call.positionPath && (takesPosition(wire) || wasWayOnTaken(call, wire));

/** It ends as a first page does that had room for more, and promised none. */
const endsList = (call: RawCall, wire: Wire): boolean =>
  sizedPagesOf(wire).some(
    (first) =>
      heldBy(first) < Math.min(...sizesAskedBy(first)) &&
      !promisesMore(first) &&
      idsOf(first).at(-1) === idsOf(call).at(-1),
  );

/** A reply says that there is more, and its way on is missing, or is one that the tool does not take. */
export function isStranded({ call }: ClaimOf<'stranded'>, wire: Wire): boolean {
  // "Page 6 of 7" may count in pages of another size, so it promises nothing at the end of the list.
  if (!(endsList(call, wire) ? leadsOn(call) : promisesMore(call))) return false;
  if (!call.positionPath) return !mayHaveUnreadPosition(call, wire) && !namesUntried(call, wire);
  const earlier = wire.calls.filter((other) => other !== call && heldBy(other) > 0);
  if (heldBy(call) === 0) return bringsNothingNew(call, earlier, wire);
  const couldCompute = /offset|skip|^page(?!_?token)/i.test(positionNameOf(call));
  const isKeyOfItem = (other: RawCall): boolean =>
    startsElsewhere(other, call, wire) && call.items.flat().some((mark) => mark.endsWith(`=${positionOf(other)}`));
  return (
    !couldCompute &&
    !wire.calls.some(isKeyOfItem) &&
    waysOnIn(call).every(({ value }) => value === positionOf(call)) &&
    (positionOf(call) !== undefined || !(hasStrayToken(call, wire) || hasFormOfWayOn(call, wire)))
  );
}

/** The reply lacks an item that the tool has, and holds nothing that has worked, or could work, as its cursor. */
export function isCutOff({ item, call, seenIn }: ClaimOf<'cut'>, wire: Wire): boolean {
  const isLacking = item.some((mark) => !shows(call, mark) && seenIn.some((other) => shows(other, mark)));
  return (
    isLacking && takesPosition(wire) && !hasMoved(wire) && waysOnIn(call).length === 0 && !hasStrayToken(call, wire)
  );
}
