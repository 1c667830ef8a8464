import { remembered } from '../common/collections.js';
import { isObject } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { firstPagesOf, heldBy, isRange, pagesOf, sizesAskedBy } from './calls.js';
import type { Wire } from './claims.js';
import { movingIdsOf } from './frames.js';
import { isText, replyOf, shapeOf } from './replies.js';
import { hasChunk, isChunkAField, kindOf, tallyOf } from './tallies.js';

// How many items a reply holds. The reader's count is believed only where something in the raw replies agrees with it.

interface Counter {
  kind: string;
  count: (call: RawCall) => number;
}

const READER: Counter = { kind: 'reader', count: heldBy };

/** On so many of the pages, a counter must agree with the reader. A last page often has a line that no other has. */
const STEADY_SHARE = 0.7;

const CLOSING_LINES = 3;

const sizedPagesOf = (wire: Wire): RawCall[] => firstPagesOf(wire).filter((call) => sizesAskedBy(call).length > 0);

/**
 * Whether each first page has as many as were asked for, or all that there are, and at least two have as many.
 * Gives by how much the count then exceeds the span of a range, which is 0 for any other size.
 */
function leadOverSize({ count }: Counter, wire: Wire): number | undefined {
  const pages = sizedPagesOf(wire);
  const most = Math.max(...pages.map(count));
  return (pages.some(isRange) ? [1, 0, -1] : [0]).find((lead) => {
    const asked = (call: RawCall): number => (sizesAskedBy(call)[0] as number) + lead;
    const full = pages.filter((call) => count(call) > 0 && count(call) === asked(call));
    return new Set(full.map(count)).size > 1 && pages.every((call) => count(call) === Math.min(most, asked(call)));
  });
}

const countersIn = remembered((wire: Wire): Counter[] => {
  const keys = new Set(pagesOf(wire).flatMap((call) => [...tallyOf(call, wire).keys()]));
  return [...keys].map((key) => ({ kind: kindOf(key), count: (call) => tallyOf(call, wire).get(key) ?? 0 }));
});

const sizedIn = remembered((wire: Wire): Counter[] =>
  [READER, ...countersIn(wire)].filter((counter) => leadOverSize(counter, wire) !== undefined),
);

export const hasSizeWorked = (wire: Wire): boolean => sizedIn(wire).length > 0;

/** Where anything follows the size, the reader must, and as the raw counter does that has most: rules between items are one fewer. */
function witnessesBySize(wire: Wire): Counter[] {
  const leads = sizedIn(wire).flatMap((counter) => (counter === READER ? [] : (leadOverSize(counter, wire) as number)));
  const lead = leadOverSize(READER, wire);
  if (lead === undefined || (leads.length > 0 && lead !== Math.max(...leads))) return [];
  return sizedIn(wire).filter((counter) => counter.kind !== 'bare' && leadOverSize(counter, wire) === lead);
}

/** Lines that vary with a size and are not what it counts may be a frame, or parts of a text that it cuts anywhere. */
function suitsSize({ kind, count }: Counter, wire: Wire): boolean {
  const pages = sizedPagesOf(wire);
  const most = Math.max(...pages.map(count));
  const isFarShort = (call: RawCall): boolean => count(call) < Math.min(most, (sizesAskedBy(call)[0] as number) / 4);
  if (kind === 'marked') return !pages.some(isFarShort);
  return kind !== 'bare' || pages.every((call) => count(call) === most);
}

/** Otherwise the counters that agree with the reader most often, unless it has cut each of another counter's in parts. */
function witnessesByAgreement(pages: RawCall[], wire: Wire): Counter[] {
  const isCoarser = ({ kind, count }: Counter): boolean => {
    const parts = new Set(pages.map((call) => heldBy(call) / count(call)));
    return /marked|bare/.test(kind) && new Set(pages.map(count)).size > 1 && parts.size === 1 && Math.min(...parts) > 1;
  };
  if (countersIn(wire).some(isCoarser)) return [];
  const rivals = countersIn(wire).filter((counter) => suitsSize(counter, wire));
  const agreements = rivals.map(({ count }) => pages.filter((call) => count(call) === heldBy(call)).length);
  const best = Math.max(STEADY_SHARE * pages.length, 1, ...agreements);
  return rivals.filter((_, n) => agreements[n] === best);
}

/** The counters that bear the reader out. */
const witnessesIn = remembered((wire: Wire): Counter[] => {
  const pages = pagesOf(wire).filter((call) => heldBy(call) > 0);
  if (pages.some(({ chunk }) => chunk !== undefined))
    return hasSizeWorked(wire) || !pages.every(isChunkAField) ? sizedIn(wire) : countersIn(wire);
  return hasSizeWorked(wire) ? witnessesBySize(wire) : witnessesByAgreement(pages, wire);
});

export const countRests = (wire: Wire): boolean => witnessesIn(wire).length > 0;

/** Bare lines have nothing that tells the last items from the few lines that close a result. */
export const closingLinesIn = (wire: Wire): number =>
  witnessesIn(wire).every(({ kind }) => kind === 'reader' || kind === 'bare') && pagesOf(wire).every(isText)
    ? CLOSING_LINES
    : 0;

/** The items that the reader did not see may stand in another array, and have the shape of those that it saw. */
function countsOfAlike(call: RawCall): number[] {
  const { pieces, jsonCounts } = replyOf(call);
  const { record } = pieces.find(({ text }) => text === call.items[0]?.[0]) ?? {};
  const shapes = isObject(record) ? ['json', 'structuredContent'].map((form) => shapeOf(record, form)) : [];
  return shapes.flatMap((shape) => jsonCounts.get(shape) ?? []);
}

/** The least and the most items that the reply may hold. A certificate takes whichever favours the tool. */
export function countOf(call: RawCall, wire: Wire): { least: number; most: number } {
  if (!countRests(wire) || (call.chunk && !hasChunk(call))) return { least: 0, most: Number.POSITIVE_INFINITY };
  const counts = witnessesIn(wire).map(({ count }) => count(call));
  if (call.chunk === undefined) counts.push(heldBy(call), movingIdsOf(call, wire).length);
  return { least: Math.min(...counts), most: Math.max(...counts, ...(hasSizeWorked(wire) ? [] : countsOfAlike(call))) };
}
