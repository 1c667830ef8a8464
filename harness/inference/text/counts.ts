import type { PageFacts } from '../../paging/paged-list.js';
import { bounded } from './lines.js';

const NUMBER = String.raw`(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})`;

const numberIn = (digits = ''): number => Number(digits.replaceAll(',', ''));

/** "Rows 1-10 of 47". */
export function rangeIn(text: string): (NonNullable<PageFacts['range']> & { total: number }) | undefined {
  const match = new RegExp(
    String.raw`(?<![\d-])${NUMBER} ?(?:[-–—]|to|through) ?${NUMBER}(?: [a-z]+)? (?:of|out of) ${NUMBER}\b(?!\+)`,
    'i',
  ).exec(bounded(text));
  return match
    ? { text: match[0], from: numberIn(match[1]), to: numberIn(match[2]), total: numberIn(match[3]) }
    : undefined;
}

/** "Page 2 of 5". */
export function pageCountIn(text: string): { page: number; pages: number } | undefined {
  const match = new RegExp(String.raw`\bpage:? ${NUMBER} ?(?:of|/) ?${NUMBER}`, 'i').exec(bounded(text));
  return match ? { page: numberIn(match[1]), pages: numberIn(match[2]) } : undefined;
}

/** What a total may be of, besides the items. A number after a tab is the sum of a column. */
const UNIT = String.raw`(?:pages|bytes|[kmgt]i?b|h|hrs?|hours?|min|minutes?|ms|seconds?|days|usd|eur|gbp|tokens|points)\b`;

const TOTALS = [
  String.raw`(?<!page:? )\b\d{1,15}(?: [a-z]+)? (?:of|out of) ${NUMBER}\b(?!\+|\.\d| pages)`,
  String.raw`\btotal(?:[ _]?(?:count|items|results|rows|records|matches))?[^\w\t]{1,4}(?<![$€£])${NUMBER}\b(?!\+|\.\d| ?%| ${UNIT})`,
  String.raw`\b${NUMBER}(?: (?!${UNIT})[a-z]+)?(?: in)? total\b(?! pages)`,
  String.raw`\bfound ${NUMBER}\b(?!\+)`,
  String.raw`\b${NUMBER} [a-z]+ found\b`,
].map((source) => new RegExp(source, 'i'));

/** The number in each way of wording a total. Whether it is one shows by comparing pages. */
export const totalsIn = (text: string): (number | undefined)[] =>
  TOTALS.map((pattern) => pattern.exec(bounded(text))?.[1]).map((digits) => (digits ? numberIn(digits) : undefined));

/** The 10 of "10 of 47". */
export const partIn = (text: string): string | undefined => TOTALS[0]?.exec(bounded(text))?.[0].match(/\d+/)?.[0];

export const statesTotal = (text: string): boolean => totalsIn(text).some((total) => total !== undefined);

/** The wordings that have the word "total". */
export const SAYING_TOTAL = TOTALS.flatMap(({ source }, n) => (source.includes('total') ? [n] : []));
