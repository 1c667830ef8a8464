import { range } from '../../common/collections.js';
import { mentionsIn } from './mentions.js';

/** What stands around a chunk. The last one may have another tail, and a result past the end is `empty`. All are patterns. */
export interface Wrapping {
  head: string;
  tails: string[];
  empty?: string;
}

/** The text of a first chunk, and the size that was asked for. */
export interface SizedText {
  text: string;
  size: number;
}

/** A tail may begin with the same few characters as the text that it cuts off. */
const MOST_SHARED = 8;
const LONGEST_TAIL = 2000;

/** In JavaScript, in Python, and in Go or Rust. */
export const lengthsOf = (chunk: string): number[] => [chunk.length, [...chunk].length, Buffer.byteLength(chunk)];

export function unwrap({ head, tails, empty }: Wrapping, text: string): { chunk: string; frame: string } {
  const before = empty !== undefined && new RegExp(`^${empty}$`).test(text) ? undefined : text.match(`^${head}`)?.[0];
  if (before === undefined) return { chunk: '', frame: text };
  const rest = text.slice(before.length);
  const tailLength = Math.max(...tails.map((tail) => rest.slice(-LONGEST_TAIL).match(`${tail}$`)?.[0].length ?? 0));
  const end = rest.length - tailLength;
  return { chunk: rest.slice(0, end), frame: `${before}\n${rest.slice(end)}` };
}

/** The wrapping that leaves a chunk of the right size in each trial, and each the start of the last and longest. */
export function wrappingOf(trials: SizedText[], own: string[]): Wrapping | undefined {
  const longest = trials.at(-1)?.text ?? '';
  const fits = (wrapping: Wrapping, { text, size }: SizedText): boolean => {
    const { chunk } = unwrap(wrapping, text);
    return lengthsOf(chunk).includes(size) && unwrap(wrapping, longest).chunk.startsWith(chunk);
  };
  return trials
    .slice(0, -1)
    .flatMap((trial) => guessesFrom(trial, longest, own))
    .find((wrapping) => trials.every((trial) => fits(wrapping, trial)));
}

/** A chunk ends about where its result and a longer one part, and starts `size` characters before that. */
function guessesFrom({ text, size }: SizedText, longer: string, own: string[]): Wrapping[] {
  const parting = partingOf(text, longer);
  if (text.length - parting > LONGEST_TAIL || parting > LONGEST_TAIL) return [];
  const ends = range(Math.min(MOST_SHARED, parting)).map((back) => parting - back);
  return ends.flatMap((end) =>
    headsBefore(text.slice(0, end), size).map((head) => ({
      head: patternLike(head, own),
      tails: [patternLike(text.slice(end), own)],
    })),
  );
}

/** Each way of counting characters leaves another head. The true one is likely to be empty, or to end a line or a word. */
function headsBefore(headAndChunk: string, size: number): string[] {
  const heads = range(Math.min(headAndChunk.length, 2 * size) + 1)
    .map((length) => headAndChunk.length - length)
    .filter((start) => lengthsOf(headAndChunk.slice(start)).includes(size))
    .map((start) => headAndChunk.slice(0, start));
  const likelihood = (head: string): number => [' ', '\n', ''].indexOf(head.slice(-1));
  return heads.sort((a, b) => likelihood(b) - likelihood(a));
}

/** The index in `short` up to which the texts agree, but for the numbers in their heads. */
function partingOf(short: string, long: string): number {
  const tokensOf = (text: string): string[] => text.match(/\d+|[\s\S]/g) ?? [];
  const isNumber = (token = ''): boolean => /^\d/.test(token);
  const [own, others] = [tokensOf(short), tokensOf(long)];
  const parting = own.findIndex((token, n) => token !== others[n] && !(isNumber(token) && isNumber(others[n])));
  return parting === -1 ? short.length : own.slice(0, parting).join('').length;
}

/** Matches this text with any numbers and any cursor in it. */
export function patternLike(text: string, own: string[]): string {
  const cursor = mentionsIn(text, own).find(({ value }) => /\D/.test(value))?.value;
  const at = cursor ? text.lastIndexOf(cursor) : -1;
  if (!cursor || at === -1) return withAnyNumbers(text);
  return `${withAnyNumbers(text.slice(0, at))}\\S{1,${LONGEST_TAIL}}${withAnyNumbers(text.slice(at + cursor.length))}`;
}

export const withAnyNumbers = (text: string): string =>
  text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\d+(,\d{3})*/g, String.raw`\d{1,20}(?:,\d{3}){0,5}`);
