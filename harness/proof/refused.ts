import type { RawCall } from '../paging/raw-call.js';
import { heldBy, isRange, isWholeNumber, positionNameOf, positionOf, ruleAt, sizeOf } from './calls.js';
import type { ClaimOf, Wire } from './claims.js';
import { countOf } from './counts.js';
import { moveBetween } from './moves.js';
import { replyOf } from './replies.js';
import { flagOf } from './signs.js';

/** Beside a first page that is served, the position after `walk` is refused, or gets no items. */
export function isRefused({ walk, call }: ClaimOf<'refused'>, wire: Wire): boolean {
  const [first, last] = [walk[0], walk.at(-1)];
  const move = first && last && moveBetween(last, call, wire, 'skips');
  if (!move || flagOf(last) === false || (replyOf(call).isServed && countOf(call, wire).most > 0)) return false;
  const served = wire.calls.filter((other) => heldBy(other) > 0);
  const hasControl = served.some((other) => other !== first && positionOf(other) === positionOf(first));
  if (!hasControl || mayBeOurSlip(call, served, wire)) return false;
  if (move === 'computed') return isInsideList(call, walk, served);
  return (walk.length > 1 || move === 'named') && !served.some((other) => isSamePositionAlone(other, call));
}

/** Its size was never served, or its position is above the schema's maximum, or is a number where others are tokens. */
function mayBeOurSlip(call: RawCall, served: RawCall[], wire: Wire): boolean {
  const isToken = (other: RawCall): boolean => positionOf(other) !== undefined && !isWholeNumber(positionOf(other));
  return (
    !(isRange(call) || served.some((other) => sizeOf(other) === sizeOf(call))) ||
    Number(positionOf(call)) > Number(ruleAt(wire, call.positionPath)?.max) ||
    (!isToken(call) && served.some(isToken))
  );
}

/** Past the end and at a window, a position of ours may be refused. Page 2 is neither, nor is a place before one that is served. */
function isInsideList(call: RawCall, walk: RawCall[], served: RawCall[]): boolean {
  const name = positionNameOf(call);
  const later = served.filter((other) => Number(positionOf(other)) > Number(positionOf(walk[0] as RawCall) ?? 1));
  if (later.length === 0)
    return walk.length === 1 && /offset|skip|page|start/i.test(name) && !/token|cursor/i.test(name);
  return later.some(
    (other) =>
      Number(positionOf(other)) > Number(positionOf(call)) && (sizeOf(other) === sizeOf(call) || !/page/i.test(name)),
  );
}

const countOfArguments = ({ args }: RawCall): number =>
  Object.values(args).filter((value) => value !== undefined).length;

/** A position that works with fewer arguments is sent so, and is not refused. */
const isSamePositionAlone = (other: RawCall, call: RawCall): boolean =>
  positionOf(other) === positionOf(call) && countOfArguments(other) < countOfArguments(call);
