import { patternOf } from '../patterns.js';
import type { Samples } from '../result.js';

/** Dicts and tuples as Python prints them, each with one more level within it. */
const RECORDS = [String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`, String.raw`\((?:[^()]|\([^()]*\))*\)`];

/** The pattern of the records in a list that is printed on one line, and is no JSON. The size must count them. */
export function guessInlinePattern({ partial, large }: Samples): string | undefined {
  if (![partial, large].every(({ text }) => /^\[[{(].*[})]\]$/.test(text))) return undefined;
  const pattern = RECORDS[Number(large.text[1] === '(')] as string;
  const rest = (text: string): string => text.replace(patternOf(pattern), '');
  const isCounted = partial.text.match(patternOf(pattern))?.length === partial.size;
  return isCounted && /^\[[, ]*\]$/.test(rest(large.text)) ? pattern : undefined;
}
