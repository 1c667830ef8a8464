import { remembered, sum } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import { normalise } from '../schema/names.js';
import {
  heldBy,
  isFirstPage,
  isWholeNumber,
  pageSizeOf,
  pagesOf,
  positionNameOf,
  positionOf,
  ruleAt,
} from './calls.js';
import type { Wire } from './claims.js';
import { type Bounds, type Landing, landingOf } from './landings.js';
import { hasMoved } from './reading.js';

// What a position that we chose means to the tool. Each meaning foretells where a call lands, and the best fit is kept.

export type Meaning = { isReversed: boolean } & (
  | { unit: 'items' | 'pages'; origin: number }
  | { unit: 'key'; field: string }
);

/** A name chooses among the meanings that fit, and stands in where the tool never moves. */
const NAMES: [RegExp, Meaning['unit']][] = [
  [/token|cursor|after|before|since|id$/i, 'key'],
  [/offset|skip|line|row|^start(_?(index|at))?$/i, 'items'],
  [/^(?!.*(start|from|size)).*page/i, 'pages'],
];
/** A faulty tool is off by a little. A wrong meaning is off by any amount. */
const FAR = 3;

function candidatesFor(wire: Wire, landings: Landing[]): Meaning[] {
  const [call] = wire.calls as [RawCall];
  const rule = ruleAt(wire, call.positionPath);
  const lowest = [rule?.default, rule?.min].find((value) => /^[01]$/.test(String(value)));
  const stated = Number(rule?.min) > 1 ? rule?.min : lowest;
  // An offset that counts from 1 and one that repeats an item send the same bytes, but for a refusal of 0.
  const takesZero =
    /^(offset|skip)$/i.test(positionNameOf(call)) &&
    wire.calls.some((each) => String(positionOf(each)) === '0' && heldBy(each) > 0);
  const origins = stated === undefined ? (takesZero ? [0] : [0, 1]) : [Number(stated)];
  const fields = landings.flatMap(({ call: landed, first }) =>
    first.items.flat().flatMap((mark) => (mark.endsWith(`=${positionOf(landed)}`) ? mark.split('=', 1) : [])),
  );
  return (hasMoved(wire) ? [false, true] : [false]).flatMap((isReversed): Meaning[] => [
    ...origins.flatMap((origin) => (['items', 'pages'] as const).map((unit) => ({ isReversed, unit, origin }))),
    ...[...new Set(fields)].map((field) => ({ isReversed, unit: 'key' as const, field })),
  ]);
}

/** How many items lie before the page, if the position has this meaning. Undefined for one that it does not take. */
function foretold(meaning: Meaning, { call, first }: Landing, wire: Wire): number | undefined {
  const position = positionOf(call);
  if (meaning.unit === 'key') {
    const items = meaning.isReversed ? first.items.toReversed() : first.items;
    return items.findLastIndex((marks) => marks.includes(`${meaning.field}=${position}`)) + 1 || undefined;
  }
  if (!isWholeNumber(position)) return undefined;
  const step = meaning.unit === 'items' ? 1 : pageSizeOf(call, wire);
  return Math.max(0, Number(position) - meaning.origin) * step;
}

const boundsUnder = ({ isReversed }: Meaning, { forward, reversed }: Landing): Bounds =>
  isReversed ? reversed : forward;

function missOf(meaning: Meaning, landing: Landing, wire: Wire): number {
  const [from, to] = boundsUnder(meaning, landing);
  const start = foretold(meaning, landing, wire);
  // A key that the first page lacks may lie beyond it.
  if (start === undefined) return meaning.unit === 'key' && to === Number.POSITIVE_INFINITY ? 0 : FAR;
  return from > to ? FAR : Math.min(FAR, Math.max(0, from - start, start - to));
}

export const meaningsIn = remembered((wire: Wire): Meaning[] => {
  const all = pagesOf(wire).flatMap((call) => (isFirstPage(call, wire) ? [] : (landingOf(call, wire) ?? [])));
  const candidates = wire.calls.length > 0 ? candidatesFor(wire, all) : [];
  const landings = all.filter((landing) =>
    candidates.some((meaning) => foretold(meaning, landing, wire) !== undefined),
  );
  const missesOf = remembered((meaning: Meaning) => sum(landings, (landing) => missOf(meaning, landing, wire)));
  const hasLed = (meaning: Meaning): boolean =>
    landings.some(
      (landing) =>
        heldBy(landing.call) > 0 &&
        boundsUnder(meaning, landing)[0] > 0 &&
        foretold(meaning, landing, wire) !== undefined &&
        missOf(meaning, landing, wire) <= 1,
    );
  const name = wire.calls[0] ? positionNameOf(wire.calls[0]) : '';
  const isNamed = ({ unit }: Meaning): boolean => unit === NAMES.find(([pattern]) => pattern.test(name))?.[1];
  const shown = candidates.filter(hasLed);
  const positionsPinned = (meaning: Meaning): unknown[] =>
    landings.filter((landing) => new Set(boundsUnder(meaning, landing)).size === 1).map(({ call }) => positionOf(call));
  const exact = shown.filter((meaning) => missesOf(meaning) === 0 && new Set(positionsPinned(meaning)).size > 1);
  const named = candidates
    .filter(isNamed)
    .filter(
      (meaning) => meaning.unit !== 'key' || hasLed(meaning) || normalise(name).endsWith(normalise(meaning.field)),
    );
  const open = [exact.filter(isNamed), exact, named, shown].find(({ length }) => length > 0) ?? [];
  return open.filter((meaning) => missesOf(meaning) === Math.min(...open.map(missesOf)));
});
