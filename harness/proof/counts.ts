import { isObject } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { heldBy, isRange, pageSizeOf, pagesOf } from './calls.js';
import type { Wire } from './claims.js';
import { hasSizeWorked, READER } from './counters.js';
import { movingIdsOf } from './frames.js';
import { hasNoRecords, replyOf, shapeOf } from './replies.js';
import { hasChunk } from './tallies.js';
import { CLOSING_LINES, witnessesIn } from './witnesses.js';

export const hasWitness = (wire: Wire): boolean => witnessesIn(wire).length > 0;

/** Bare lines have nothing that tells the last items from the few lines that close a result. */
export const closingLinesIn = (wire: Wire): number =>
  witnessesIn(wire).every(({ kind }) => kind === 'reader' || kind === 'bare') && pagesOf(wire).every(hasNoRecords)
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
  if (!hasWitness(wire) || (call.chunk && !hasChunk(call))) return { least: 0, most: Number.POSITIVE_INFINITY };
  const isFull = !isRange(call) && witnessesIn(wire).includes(READER) && heldBy(call) === pageSizeOf(call, wire);
  const counts = (isFull ? [READER] : witnessesIn(wire)).map(({ count }) => count(call));
  if (call.chunk === undefined) counts.push(heldBy(call), movingIdsOf(call, wire).length);
  return { least: Math.min(...counts), most: Math.max(...counts, ...(hasSizeWorked(wire) ? [] : countsOfAlike(call))) };
}
