import { isUtf8 } from 'node:buffer';
import { type Arbitrary, array, constantFrom, oneof, string } from 'fast-check';
import type { CursorFormat } from './format.js';

const OVERSIZED = 'not-a-cursor!'.padEnd(64 * 1024, 'x');

/** Sent first, so that the verdict does not hang on the seed. All are inert, and the riskiest come last. */
export const GARBAGE_EXAMPLES: readonly string[] = [
  'not-a-cursor',
  '!!!',
  '~~~',
  'not a cursor!',
  'garbage',
  'undefined',
  'null',
  '{}',
  '{"',
  "it's",
  '%zz',
  '../x',
  'constructor',
  '__proto__',
  'toString',
  'größe-日本語-🙂',
  'line\nbreak\t',
  'nul\u0000\u001b',
  OVERSIZED,
];

/** If the cursor is a plain sort key, these stand before and after every item, by code or by dictionary. */
export const SORT_EXTREMES = { low: '!!!', high: ['~~~', 'zzzzzzzz'] } as const;

/** A number in base 36 or 62 looks like this. */
const SHORT_WORD = /^[a-z\d]{1,6}$/i;

const PUNCTUATION = [...' !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~'];

export function garbage(format: CursorFormat | undefined): Arbitrary<string> {
  // The examples are short. A long text costs no more, and tries more characters.
  const lengths = { minLength: 1, maxLength: 40, size: 'max' } as const;
  return oneof(
    string({ unit: 'grapheme-ascii', ...lengths }),
    // Whole code points only: a lone surrogate is not text, and strict JSON parsers drop the request.
    string({ unit: 'binary', ...lengths }),
    string({ unit: 'binary-ascii', ...lengths }),
    array(constantFrom(...PUNCTUATION), lengths).map((marks) => marks.join('')),
  ).filter((text) => isGarbage(text, format));
}

/** True only if no correct server could take the text for a position. */
export function isGarbage(text: string, format: CursorFormat | undefined): boolean {
  if (text === '' || mayBeNumber(text) || mayBeNumber(Buffer.from(text.slice(0, 64), 'base64').toString()))
    return false;
  // With no cursor to go by, base64 of any text may be a key.
  if (!format) return !SHORT_WORD.test(text) && !(/^[\w+/-]+=*$/.test(text) && isUtf8(Buffer.from(text, 'base64')));
  const { encoding, content, issued } = format;
  if (issued.some(({ cursor }) => cursor.startsWith(text) || text.includes(cursor))) return false;

  if (/^[a-z\d]+$/i.test(text) && (SHORT_WORD.test(text) || issued.every(({ cursor }) => SHORT_WORD.test(cursor))))
    return false;

  if (encoding.name.startsWith('base ')) return encoding.decode(text) === '';

  const wellFormed = /^[\w+/-]+=*$/.test(text);
  // Any well-formed key is a position, and a record of the right length may be one.
  if (content === 'text' && encoding.name === 'base64') return !wellFormed;
  return !(wellFormed && issued.some(({ cursor }) => cursor.length === text.length));
}

/** Some parser takes each of these for a number: " 5", "1_0", "٣", "5abc", "ff", "Infinity", and " " for 0. */
function mayBeNumber(text: string): boolean {
  return /^[\s\p{Cc}+\-._]*\p{N}|^\s*[+-]?([\da-f]+|inf(inity)?|nan)\s*$|^\s+$/iu.test(text);
}
