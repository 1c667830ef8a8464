import type { Span } from './escapes.js';

const ELLIPSIS = '…';
/** Shorter values, such as the `1` of DEBUG=1, cannot be told from ordinary text. */
export const SHORTEST = 4;

/** The cut can go through an escape too, and leave a stump of it between the piece and the ellipsis. */
const STUMP = { before: /^([\\%][\\%u\da-f]*)?$/i, after: /^[\\%u\da-f]*$/i };
const LONGEST_STUMP = 11;

const reversed = (text: string): string => text.split('').reverse().join('');

/** Clipping a long text can cut a secret in two. These are the halves that stand beside an ellipsis. */
export function cutEndsIn(text: string, secrets: Iterable<string>): Span[] {
  const spans: Span[] = [];
  const all = text.includes(ELLIPSIS) ? [...secrets] : [];
  for (let cut = text.indexOf(ELLIPSIS); cut !== -1; cut = text.indexOf(ELLIPSIS, cut + 1)) {
    for (const secret of all) {
      const reach = secret.length + LONGEST_STUMP;
      const before = text.slice(Math.max(0, cut - reach), cut);
      const head = pieceAtEnd(before, secret, STUMP.before);
      if (head > 0) spans.push([cut - head, cut]);
      const after = text.slice(cut + 1, cut + 1 + reach);
      const tail = after.includes(secret.slice(-SHORTEST))
        ? pieceAtEnd(reversed(after), reversed(secret), STUMP.after)
        : 0;
      if (tail > 0) spans.push([cut + 1, cut + 1 + tail]);
    }
  }
  return spans;
}

/** How many characters at the end of `text` are the start of `secret`, with any stump after it. */
function pieceAtEnd(text: string, secret: string, stump: RegExp): number {
  const opening = secret.slice(0, SHORTEST);
  for (let at = text.indexOf(opening); at !== -1; at = text.indexOf(opening, at + 1)) {
    let length = SHORTEST;
    while (length < secret.length && text[at + length] === secret[length]) length++;
    const rest = text.slice(at + length);
    if (length < secret.length && rest.length <= LONGEST_STUMP && stump.test(rest)) return text.length - at;
  }
  return 0;
}
