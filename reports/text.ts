// Control characters, line separators, and the marks that reorder text on screen.
const INVISIBLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

const escapeOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line that nothing can act on: no terminal escape, and no `##[command]` for a CI runner. */
export function printable(text: string): string {
  return text.replace(INVISIBLE, escapeOf).replace(/(?<=##(?:vso)?)\[/g, escapeOf);
}

/** Like `printable`, for text with lines of its own. */
export function printableLines(text: string): string[] {
  return text.split(/\r?\n/).map((line) => printable(line.replaceAll('\t', '  ')));
}

/** GitHub Actions obeys any line that starts with "::". */
export const withoutCommands = (text: string): string => text.replace(/^(\s*)::/gm, '$1\\u003a:');

/** Keeps both ends, since names and URIs mostly differ at the end. */
export function shorten(text: string, length: number): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  const tail = Math.floor(length / 3);
  return `${characters.slice(0, length - tail - 1).join('')}…${characters.slice(-tail).join('')}`;
}

export function someOf(names: string[], most: number, separator = ', '): string {
  const shown = names.slice(0, most).join(separator);
  return names.length > most ? `${shown} and ${digits(names.length - most)} more` : shown;
}

export const digits = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (amount: number, noun: string): string => `${digits(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export const atLeast = (amount: number, isLowerBound: boolean | undefined): string =>
  `${isLowerBound ? 'at least ' : ''}${digits(amount)}`;

export function byteSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Safe in HTML and XML, as content or as an attribute. */
export function escapeMarkup(text: string): string {
  return printableLines(text)
    .map((line) => line.replace(/[&<>"']/g, (character) => ENTITIES[character] as string))
    .join('&#10;');
}
