import type { Failure, PageRequest } from '../../paging/paged-list.js';

const WINDOW_WORDS = /\bwindow\b|\bonly the first\b|\btoo deep\b|\bdeep pag/i;
/** Windows are round, and a list that happens to end there is seldom said to. */
const ROUND = 10;
const BOUNDING = /\b(exceeds?|at most|maximum|max|limit(ed)?|up to|first|less than|greater than|more than)\b|<=/i;

/** The round numbers that a text states, as in "only the first 1,000 results". */
export const roundNumbersIn = (text: string): number[] =>
  (text.match(/\b\d[\d,]*\b/g) ?? [])
    .map((digits) => Number(digits.replaceAll(',', '')))
    .filter((number) => number > 0 && number % ROUND === 0);

/** Marks a refusal that says how far the tool lets its results be read. */
export function withWindow(failure: Failure, size = 1, { start, cursor }: PageRequest): Failure {
  if (failure.kind !== 'refused' || !start) return failure;
  // A refusal may only repeat the position that it was sent.
  const bounds = roundNumbersIn(failure.text).filter((bound) => bound > size && bound <= start + size);
  const isBounded =
    BOUNDING.test(failure.text) &&
    (typeof cursor === 'number' ? bounds : bounds.filter((bound) => bound >= start)).length > 0;
  return WINDOW_WORDS.test(failure.text) || isBounded ? { ...failure, statesWindow: true } : failure;
}
