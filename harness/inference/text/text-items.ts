import type { JsonObject } from '../../common/json.js';
import { hasWords } from './lines.js';
import { isHeading, isTableRule, opensGroup } from './shapes.js';

/** How far an item reaches after the line at which it starts, and what in that line is only its place on the page. */
export interface Extent {
  /** 0 if it is that line alone. */
  paragraphs: number;
  isNumberedAnew: boolean;
  /** The number in brackets that opens an item is its id, and not its place. */
  isNumberId?: boolean;
}

const ORDINAL = /^\s*(?:#{1,6}\s+)?(?:[-*+•·–◦▪]\s+)?(?:(\*\*)?(?:\d+[.)]|\[\d+\])(?:\s+|(?=\*)))?/;
const FIELD = /^\s*(?:[-*+•]\s+)?\**(\p{L}[\p{L}\p{N}_ ]{0,24}?)\**:\**\s+(.+)$/u;
const INLINE_ID = /\bid\**[=:]\**\s?[`"]?([^\s`",;)\]|]+)/i;

export const isField = (line: string): boolean => FIELD.test(line);

/** The lines of the item that starts at `from`, up to `to`, in paragraphs. A heading starts something else. */
export function paragraphsOf(body: string[], from: number, to: number): string[][] {
  const paragraphs: string[][] = [[body[from] ?? '']];
  for (let n = from + 1; n < to; n++) {
    const line = body[n] ?? '';
    if (isHeading(line) && !isSubheading(line, body[from] ?? '')) break;
    if (n === to - 1 && to < body.length && opensGroup(body, n)) break;
    if (!hasWords(line)) continue;
    if (!hasWords(body[n - 1] ?? '')) paragraphs.push([]);
    paragraphs.at(-1)?.push(line);
  }
  return paragraphs;
}

const isSubheading = (line: string, of: string): boolean => isHeading(of) && line.indexOf(' ') > of.indexOf(' ');

export function linesOfItem(body: string[], from: number, to: number, { paragraphs }: Extent): string[] {
  return paragraphs === 0 ? [body[from] ?? ''] : paragraphsOf(body, from, to).slice(0, paragraphs).flat();
}

/** An item as JSON would have it, so that ids and ties are found in the same way. `columns` names the cells of a table row. */
export function itemOf(
  [first = '', ...rest]: string[],
  { isNumberedAnew, isNumberId }: Extent,
  columns: string[] | undefined,
): JsonObject {
  if (columns) return Object.fromEntries(cellsOf(first).map((cell, n) => [columns[n] ?? `column ${n + 1}`, cell]));
  const unmarked = first.replace(ORDINAL, '$1');
  const text = isNumberedAnew ? unmarked.replace(/\d+/, '#') : unmarked;
  const fields = rest.map((line) => FIELD.exec(line));
  const body = rest.filter((_, n) => !fields[n]).map((line) => line.trim());
  const id = isNumberId ? /\d+/.exec(first)?.[0] : INLINE_ID.exec(text)?.[1];
  return {
    ...(id !== undefined && { id }),
    ...Object.fromEntries(fields.flatMap((field) => (field ? [[field[1], field[2]]] : []))),
    text,
    ...(body.length > 0 && { body: body.join('\n') }),
  };
}

export const cellsOf = (row: string): string[] =>
  row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());

/** The first number in each item's first line counts up on both pages from the same start, though the items differ. */
export function isNumberedAnew(first: string[][], later: string[][]): boolean {
  const numbersOf = (items: string[][]): number[] =>
    items.map(([line = '']) => Number(/\d+/.exec(line.replace(ORDINAL, ''))?.[0]));
  const [a, b] = [numbersOf(first), numbersOf(later)];
  const counts = (numbers: number[]): boolean =>
    numbers.length > 0 && numbers.every((number, n) => number === (a[0] as number) + n);
  const startsLow = a[0] === 0 || a[0] === 1;
  return startsLow && counts(a) && counts(b) && first[0]?.join() !== later[0]?.join();
}

/** The numbers do not count up by one, and nothing else tells all the items apart. */
export function areNumbersIds(items: string[][]): boolean {
  const numbers = items.map(([line = '']) => Number(/^ ?\[(\d+)\]/.exec(line)?.[1]));
  const texts = new Set(items.map((lines) => lines.join('\n').replace(ORDINAL, '')));
  const isCount = numbers.every((number, n) => number === n + Math.min(1, numbers[0] ?? 0));
  return !numbers.some(Number.isNaN) && !isCount && texts.size < items.length;
}

export function columnsIn(lines: string[]): string[] {
  const head = lines[lines.findIndex(isTableRule) - 1];
  return head === undefined ? [] : cellsOf(head);
}
