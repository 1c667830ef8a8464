import { stringifyJson, valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { fieldsOf } from '../schema/document.js';
import { argumentsIn, heldBy, isRange, isWholeNumber, positionNameOf, positionOf, ruleAt, sizeOf } from './calls.js';
import type { ClaimOf, Wire } from './claims.js';
import { countOf } from './counts.js';
import { bringsNothingNew } from './drift.js';
import { moveBetween, numbersAfter } from './moves.js';
import { hasMoved, startsElsewhere } from './reading.js';
import { frameOf, replyOf, shows, squeezed } from './replies.js';
import { flagOf, hasFormOfWayOn, hasStrayToken, promisesMore, waysOnIn } from './signs.js';

const takesPosition = (wire: Wire): boolean =>
  argumentsIn(wire).some(({ name }) => /cursor|token|offset|skip|^page$/.test(name));

/** The reply gives a value for an argument that no call has tried. */
const namesUntried = (call: RawCall, wire: Wire): boolean =>
  argumentsIn(wire).some(
    ({ path }) =>
      frameOf(call).some(({ text }) => text.replace(/["'`]/g, '').includes(` ${path.at(-1)}=`)) &&
      wire.calls.every(({ args }) => valueAt(args, ...path) === undefined),
  );

/** A reply says that there is more, and its way on is missing, or is one that the tool does not take. */
export function isStranded({ call }: ClaimOf<'stranded'>, wire: Wire): boolean {
  if (!promisesMore(call)) return false;
  if (!call.positionPath) {
    const wasGiven = (value: unknown, { began }: RawCall): boolean =>
      wire.calls.some((giver) => giver.ended <= began && shows(giver, String(value)));
    const isTaken = (other: RawCall): boolean =>
      startsElsewhere(other, call, wire) &&
      fieldsOf(other.args).some(
        ({ path, value }) => valueAt(call.args, ...path) === undefined && wasGiven(value, other),
      );
    return !takesPosition(wire) && !namesUntried(call, wire) && !wire.calls.some(isTaken);
  }
  const earlier = wire.calls.filter((other) => other !== call && heldBy(other) > 0);
  if (heldBy(call) === 0) return bringsNothingNew(call, earlier, wire);
  const couldCompute = /offset|skip|^page(?!_?token)/i.test(call.positionPath.at(-1) ?? '');
  const isKeyOfItem = (other: RawCall): boolean =>
    startsElsewhere(other, call, wire) && call.items.flat().some((mark) => mark.endsWith(`=${positionOf(other)}`));
  return (
    !couldCompute &&
    !wire.calls.some(isKeyOfItem) &&
    waysOnIn(call).every(({ value }) => value === positionOf(call)) &&
    (positionOf(call) !== undefined || !(hasStrayToken(call, wire) || hasFormOfWayOn(call, wire)))
  );
}

/** A sentence names an argument that the tool lacks, or a position that follows by no way of counting. */
export function isMisdirected({ call, words, position, argument }: ClaimOf<'misdirected'>, wire: Wire): boolean {
  if (
    !shows(call, squeezed(words)) &&
    !shows(call, squeezed(words.replace(/["'`*]/g, ''))) &&
    !shows(call, String(position ?? argument))
  )
    return false;
  const plain = (text: string): string => text.replace(/[^a-z\d":{]/gi, '').toLowerCase();
  if (argument !== undefined && !call.positionPath && takesPosition(wire)) return false;
  if (argument !== undefined)
    return !plain(stringifyJson(valueAt(wire.definition, 'inputSchema')) ?? '').includes(
      `"${plain(argument).replace(/^next/, '')}":`,
    );
  const due = numbersAfter(call, wire);
  return (
    due.length > 0 &&
    (due.every((number) => Number(position) < number) || due.every((number) => Number(position) > number))
  );
}

/** Beside a first page that is served, the position after `walk` is refused, or gets no items. */
export function isRefused({ walk, call }: ClaimOf<'refused'>, wire: Wire): boolean {
  const last = walk.at(-1);
  const move = last && moveBetween(last, call, wire, 'skips');
  const hasControl = wire.calls.some(
    (other) => other !== walk[0] && positionOf(other) === positionOf(walk[0] as RawCall) && heldBy(other) > 0,
  );
  if (
    !move ||
    Number(positionOf(call)) > Number(ruleAt(wire, call.positionPath)?.max) ||
    flagOf(last as RawCall) === false ||
    !hasControl ||
    !(isRange(call) || wire.calls.some((other) => heldBy(other) > 0 && sizeOf(other) === sizeOf(call))) ||
    (replyOf(call).isServed && countOf(call, wire).most > 0)
  )
    return false;
  const isNumber = (each: RawCall): boolean => isWholeNumber(positionOf(each));
  const takesTokens = wire.calls.some(
    (other) => heldBy(other) > 0 && positionOf(other) !== undefined && !isNumber(other),
  );
  if (isNumber(call) && takesTokens) return false;
  if (move !== 'computed')
    return (walk.length > 1 || move === 'named') && !wire.calls.some((other) => hasServedAlone(other, call));
  // Past the end and at a window, a position of ours may be refused. One that is served further on rules both out.
  const served = wire.calls.filter(
    (other) => heldBy(other) > 0 && Number(positionOf(other)) > Number(positionOf(walk[0] as RawCall) ?? 1),
  );
  const isOwnPageTwo =
    walk.length === 1 &&
    served.length === 0 &&
    /offset|skip|page|start/i.test(positionNameOf(call)) &&
    !/token|cursor/i.test(positionNameOf(call));
  return (
    isOwnPageTwo ||
    served.some((other) =>
      other.size === call.size
        ? Number(positionOf(other)) > Number(positionOf(call))
        : Number(positionOf(other)) > Number(positionOf(call)) && !/page/i.test(positionNameOf(call)),
    )
  );
}

/** A position that works with fewer arguments is sent so, and is not refused. */
const hasServedAlone = (other: RawCall, call: RawCall): boolean =>
  heldBy(other) > 0 &&
  positionOf(other) !== undefined &&
  countOfArguments(other) < countOfArguments(call) &&
  positionOf(other) === positionOf(call);

const countOfArguments = ({ args }: RawCall): number =>
  Object.values(args).filter((value) => value !== undefined).length;

/** The reply lacks an item that the tool has, and holds nothing that has worked, or could work, as its cursor. */
export function isCutOff({ item, call, seenIn }: ClaimOf<'cut'>, wire: Wire): boolean {
  const isLacking = item.some((mark) => !shows(call, mark) && seenIn.some((other) => shows(other, mark)));
  return (
    isLacking && takesPosition(wire) && !hasMoved(wire) && waysOnIn(call).length === 0 && !hasStrayToken(call, wire)
  );
}
