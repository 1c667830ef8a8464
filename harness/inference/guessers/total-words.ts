import { valueAt } from '../../common/json.js';
import { normalise } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';

// What a tool's own words say about the number that looks like its total.

const SAYS_ESTIMATE = /\btotal\w*[^.]{0,40}\b(estimat|approximat)|\b(estimated?|approximate) (total|count)/i;
/** It is inexact, or counts more or less than the list has, or is in another unit. */
const OF_OTHER = [
  /\b(estimat|approximat|stale|cached|rough|ballpark|capped|unreliable|statistic|(upper|lower) bound)/i,
  /\b(before|regardless of|ignor\w+) (\w+ ){0,3}(filter|permission|access|acl|dedup)|\bunfiltered\b/i,
  /\b(includ(es?|ing)|exclud(es?|ing)|unread|remain\w*|left)\b|, (and )?not\b/i,
  /\b(price|amount|cost|sum|bytes|[kmg]b|usd|eur|cents|hours|minutes|seconds|tokens)\b/i,
];
/** A word, and the rest of its clause. */
const CLAUSE = /(\w+)(?=([^.;\n]{0,200}))/g;
const LONGEST_READ = 20_000;

export const isEstimated = ({ description }: Tool): boolean => SAYS_ESTIMATE.test(description);

/** "total is counted before permission filtering", in the description or in the output schema. */
export function isSaidToCountOther({ description, definition }: Tool, path: string[]): boolean {
  const clauses = [...description.slice(0, LONGEST_READ).matchAll(CLAUSE)]
    .filter(([, subject = '']) => normalise(subject) === normalise(path.at(-1) ?? ''))
    .map(([, , rest = '']) => rest);
  const promised = valueAt(definition, 'outputSchema', ...path.flatMap((key) => ['properties', key]), 'description');
  return [...clauses, String(promised ?? '').slice(0, LONGEST_READ)].some((words) =>
    OF_OTHER.some((pattern) => pattern.test(words)),
  );
}
