import { remembered } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import { firstPagesOf, heldBy, isRange, pagesOf, queryOf, sizesAskedBy } from './calls.js';
import type { Wire } from './claims.js';
import { kindOf, tallyOf } from './tallies.js';

/** One thing that can be counted in each reply of a tool. */
export interface Counter {
  kind: string;
  count: (call: RawCall) => number;
}

export const READER: Counter = { kind: 'reader', count: heldBy };

export const sizedPagesOf = (wire: Wire): RawCall[] =>
  firstPagesOf(wire).filter((call) => sizesAskedBy(call).length > 0);

/**
 * Whether each first page has as many as were asked for, or all that there are, and one is cut by its size.
 * Gives by how much the count then exceeds the span of a range, which is 0 for any other size.
 */
export function leadOverSize({ count }: Counter, wire: Wire): number | undefined {
  const pages = sizedPagesOf(wire);
  const query = pages[0] && queryOf(pages[0]);
  const most = Math.max(...pages.map(count));
  return (pages.some(isRange) ? [1, 0, -1] : [0]).find((lead) => {
    const asked = (call: RawCall): number => (sizesAskedBy(call)[0] as number) + lead;
    const full = new Set(pages.filter((call) => count(call) > 0 && count(call) === asked(call)).map(count));
    const isCut = full.size > 1 || [...full].some((held) => held > 1 && held < most);
    const isWhole = full.has(most) || pagesOf(wire).every((call) => queryOf(call) !== query || count(call) <= most);
    return isCut && isWhole && pages.every((call) => count(call) === Math.min(most, asked(call)));
  });
}

export const countersIn = remembered((wire: Wire): Counter[] => {
  const keys = new Set(pagesOf(wire).flatMap((call) => [...tallyOf(call, wire).keys()]));
  return [...keys].map((key) => ({ kind: kindOf(key), count: (call) => tallyOf(call, wire).get(key) ?? 0 }));
});

/** Those that follow the size. */
export const sizedIn = remembered((wire: Wire): Counter[] =>
  [READER, ...countersIn(wire)].filter((counter) => leadOverSize(counter, wire) !== undefined),
);

export const hasSizeWorked = (wire: Wire): boolean => sizedIn(wire).length > 0;
