import type { Layout } from '../model.js';
import { patternOf } from '../patterns.js';
import type { Samples } from '../result.js';

/** Each match of a regular expression is an item, or its first group is. */
export const patternForm = (item: string): Layout => ({
  setting: { item },
  split: ({ text }) => ({
    items: [...text.matchAll(patternOf(item))].map(([whole, part]) => (part ?? whole).trim()).filter(Boolean),
    frame: text.replace(patternOf(item), ''),
  }),
});

/** Dicts and tuples as Python prints them, each with one more level within it. */
const RECORDS = [String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`, String.raw`\((?:[^()]|\([^()]*\))*\)`];

/** The records in a list that is printed on one line, and is no JSON. The size must count them. */
export function guessInlineRecords({ partial, large }: Samples): Layout | undefined {
  if (![partial, large].every(({ text }) => /^\[[{(].*[})]\]$/.test(text))) return undefined;
  const pattern = RECORDS[Number(large.text[1] === '(')] as string;
  const layout = patternForm(pattern);
  const isCounted = partial.text.match(patternOf(pattern))?.length === partial.size;
  return isCounted && /^\[[, ]*\]$/.test(layout.split(large).frame) ? layout : undefined;
}
