import { closest, distance } from 'fastest-levenshtein';
import { stringifyJson } from './json.js';

/** Keeps both ends of a long text, since a list result has its cursor at the end. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = Math.floor(length / 4);
  // A slice keeps its whole parent string alive; passing through a buffer makes a true copy.
  return Buffer.from(`${text.slice(0, length - tail)}…${text.slice(-tail)}`).toString();
}

/** A value from a server as it stands in a message: JSON, and short. */
export function quote(value: unknown): string {
  if (typeof value !== 'string') return clip(stringifyJson(value) ?? 'nothing', 100);
  if (value.length <= 100) return JSON.stringify(value);
  return `${JSON.stringify(clip(value, 60))} (${count(value.length, 'character')})`;
}

export function quoteSome(values: readonly unknown[], most = 3): string {
  const shown = values.slice(0, most).map(quote).join(', ');
  return values.length > most ? `${shown} and ${digits(values.length - most)} more` : shown;
}

// Not toLocaleString: loading its locale data costs a tenth of a typical run.
export const digits = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (amount: number, noun: string): string => `${digits(amount)} ${noun}${amount === 1 ? '' : 's'}`;

/** The known word that `word` is probably a slip for. */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  // Two swapped letters count as two edits, which is too many for a short word.
  const letters = (text: string): string => [...text.toLowerCase()].sort().join('');
  const swapped = known.find((each) => letters(each) === letters(word));
  if (swapped) return swapped;
  const nearest = closest(word, known);
  const allowed = Math.max(1, Math.floor(nearest.length / 3));
  return distance(word.toLowerCase(), nearest.toLowerCase()) <= allowed ? nearest : undefined;
}

export function didYouMean(word: string, known: readonly string[]): string {
  const nearest = known.length > 0 && nearMiss(word, known);
  return nearest ? ` Did you mean "${nearest}"?` : '';
}

/** The start of a text on one line, which ends with a whole word if it can. */
export function opening(text: string, length: number): string {
  const line = text
    .slice(0, 4 * length)
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= length) return line;
  const end = line.lastIndexOf(' ', length);
  return Buffer.from(`${line.slice(0, end > length / 2 ? end : length)}…`).toString();
}

/** An invisible separator. The digest after it tells items of one name apart, and is not for people. */
export const BEFORE_DIGEST = '\u2063';

export const withoutDigests = (text: string): string => text.replace(/\u2063[\w-]{12}/g, '');
