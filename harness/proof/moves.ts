import { neighbouringPairs } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import { besideItems } from './beside.js';
import {
  argumentsIn,
  heldBy,
  isFirstPage,
  isRange,
  isWholeNumber,
  positionNameOf,
  positionOf,
  queryOf,
  ruleAt,
  sizeNameOf,
  sizeOf,
  sizesAskedBy,
} from './calls.js';
import type { Wire } from './claims.js';
import { countOf } from './counts.js';
import { type Meaning, meaningsIn } from './meanings.js';
import { offerOf } from './offers.js';
import { placeOf, replyOf } from './replies.js';
import { waysOnIn } from './signs.js';

// Whether a walk went on as a caller may. A mistake of ours in a position must not be charged to the tool.

export type Move = 'named' | 'unnamed' | 'key' | 'computed';
/** What a certificate accuses the tool of, and so what a position of ours must not have done. */
export type Fault = 'skips' | 'overlaps' | 'stays';

/** Each number that could follow this page: by the items held, and by the size asked. */
function numbersUnder(meaning: Meaning, call: RawCall, wire: Wire): number[] {
  if (meaning.unit === 'key') return [];
  const here = Number(positionOf(call) ?? meaning.origin);
  if (meaning.unit === 'pages') return [here + 1];
  const { least, most } = countOf(call, wire);
  const asked = isRange(call) ? undefined : (sizesAskedBy(call)[0] ?? ruleAt(wire, call.sizePath)?.default);
  return [least, most, ...(Number(asked) > 0 ? [Number(asked)] : [])].map((stride) => here + stride);
}

export const numbersAfter = (call: RawCall, wire: Wire): number[] =>
  meaningsIn(wire).flatMap((meaning) => numbersUnder(meaning, call, wire));

function followsUnder(meaning: Meaning, call: RawCall, next: RawCall, wire: Wire, fault: Fault): boolean {
  const position = positionOf(next);
  if (meaning.unit === 'key')
    return call.items.at(meaning.isReversed ? 0 : -1)?.includes(`${meaning.field}=${position}`) === true;
  if (fault === 'stays') return Number(position) > Number(positionOf(call) ?? meaning.origin);
  const isSafe = (due: number): boolean =>
    fault === 'skips' ? Number(position) <= due : Number(position) >= due || heldBy(next) === 0;
  return isWholeNumber(position) && numbersUnder(meaning, call, wire).every(isSafe);
}

/** A page number means something only at one size, and a query is dropped only where the tool refuses it beside its own cursor. */
function keepsRest(call: RawCall, next: RawCall, wire: Wire): boolean {
  const meanings = meaningsIn(wire);
  const mayBePage =
    isWholeNumber(positionOf(next)) && (meanings.length === 0 || meanings.some(({ unit }) => unit === 'pages'));
  const refusesQuery = (other: RawCall): boolean =>
    positionOf(other) !== undefined && !replyOf(other).isServed && queryOf(other) === queryOf(call);
  const endsBeforeStart = Math.min(...sizesAskedBy(next)) < 0 && heldBy(next) === 0;
  return (
    !endsBeforeStart &&
    (sizeOf(call) === sizeOf(next) || !mayBePage) &&
    (queryOf(call) === queryOf(next) ||
      (offerOf(call, positionOf(next), positionNameOf(next)) !== undefined && wire.calls.some(refusesQuery)))
  );
}

/** The reply has this value for another argument, and at most echoes it for the one in which we sent it. */
function isGivenForAnother(call: RawCall, next: RawCall, wire: Wire): boolean {
  const isGivenFor = (name = ''): boolean =>
    besideItems(call).some(({ text }) => placeOf(`${name}=${positionOf(next)}`, text.replaceAll('next_', '')) !== -1);
  const isEcho = positionOf(call) === positionOf(next);
  const others = argumentsIn(wire)
    .map(({ path }) => path.at(-1))
    .filter((name) => name !== sizeNameOf(next) && name !== positionNameOf(next));
  return others.some(isGivenFor) && (isEcho || !isGivenFor(positionNameOf(next)));
}

/** Where the position of `next` came from. Undefined unless the tool gave it, or ours follows under every meaning that fits. */
export function moveBetween(call: RawCall, next: RawCall, wire: Wire, fault: Fault): Move | undefined {
  if (positionOf(next) === undefined || !keepsRest(call, next, wire)) return undefined;
  const offer = offerOf(call, positionOf(next), positionNameOf(next));
  if (offer === 'named') return isGivenForAnother(call, next, wire) ? undefined : offer;
  const meanings = meaningsIn(wire);
  const isTold = waysOnIn(call).length > 0;
  if (meanings.length === 0 || !meanings.every((meaning) => followsUnder(meaning, call, next, wire, fault)))
    return isTold ? undefined : offer;
  if (meanings.some(({ unit }) => unit !== 'key')) return 'computed';
  return isTold ? undefined : 'key';
}

export const movesOf = (walk: RawCall[], wire: Wire, fault: Fault): (Move | undefined)[] =>
  neighbouringPairs(walk).map(([call, next]) => moveBetween(call, next, wire, fault));

/** It opens with a first page and asks for items, and each later position is one that leaves nothing out. */
export function neverSkips(walk: RawCall[], wire: Wire): boolean {
  const [first] = walk;
  if (!first) return false;
  const isAtOrigin = (meaning: Meaning): boolean =>
    meaning.unit !== 'key' && Number(positionOf(first)) <= meaning.origin;
  const isAtStart = isFirstPage(first, wire) || (meaningsIn(wire).length > 0 && meaningsIn(wire).every(isAtOrigin));
  return isAtStart && Number(sizeOf(first)) !== 0 && movesOf(walk, wire, 'skips').every(Boolean);
}
