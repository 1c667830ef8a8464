import { unescape as percentDecode } from 'node:querystring';
import { cutEndsIn, SHORTEST } from './cut-ends.js';
import { findThroughEscapes, type Span } from './escapes.js';
import type { FoundSecret } from './in-results.js';

export const MASK = '***';

/** From this length a value is masked even inside a longer word. */
const UNMISTAKABLE = 8;

/** The values that must not reach any output, in each spelling that a server may echo. */
export class Secrets {
  readonly #spellings = new Set<string>();
  /** Those that results have shown, and whether each is surely one. */
  readonly #found = new Map<string, boolean>();
  readonly #cursors = new Set<string>();
  #pattern: RegExp | undefined;

  add(...values: (string | undefined)[]): void {
    for (const value of values) {
      if (!value || value.length < SHORTEST || /^(true|false|null)$/i.test(value)) continue;
      for (const spelling of spellingsOf(value)) this.#spellings.add(spelling);
      this.#pattern = undefined;
    }
  }

  addFound(secrets: FoundSecret[]): void {
    for (const { value, isSure } of secrets) {
      if (value.length < SHORTEST || this.#found.get(value) || (!isSure && this.#cursors.has(value))) continue;
      this.#found.set(value, isSure);
      this.#pattern = undefined;
    }
  }

  /** A value that works as a position is no secret, though it looked like one. */
  addCursor(value: unknown): void {
    if (typeof value !== 'string' || this.#found.get(value) !== false) return;
    this.#found.delete(value);
    this.#cursors.add(value);
    this.#pattern = undefined;
  }

  /** The text is a secret or has one in it, so it must not be sent anywhere. */
  holds(text: string): boolean {
    const isFound = [text, ...text.split(/[\s:=@/]+/)].some((part) => this.#found.has(part));
    const isIn = (spelling: string): boolean =>
      spelling.length < UNMISTAKABLE ? text === spelling : text.includes(spelling);
    return isFound || [...this.#spellings].some(isIn);
  }

  isSurelyOne(text: string): boolean {
    return this.#found.get(text) === true;
  }

  mask(text: string): string {
    if (this.#spellings.size + this.#found.size === 0) return text;
    const spans = findThroughEscapes(text, (layer) => this.#spansIn(layer));
    let masked = '';
    let done = 0;
    for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }

  #spansIn(text: string): Span[] {
    this.#pattern ??= patternFor([...this.#spellings, ...this.#found.keys()]);
    const spans = [...cutEndsIn(text, this.#spellings), ...cutEndsIn(text, this.#found.keys())];
    // Not matchAll, which copies the pattern for each of a baseline's many strings.
    for (let match = this.#pattern.exec(text); match; match = this.#pattern.exec(text)) {
      spans.push([match.index, this.#pattern.lastIndex]);
    }
    return spans;
  }
}

/** Those that undoing escapes does not lead back from: a form's `+`, an encoder that leaves `%` alone, and base64. */
function spellingsOf(value: string): string[] {
  const plain = [value, value.replaceAll(' ', '+'), percentDecode(value)].filter(({ length }) => length >= SHORTEST);
  const lines = value.split(/\r?\n/).filter((line) => line.length >= UNMISTAKABLE);
  return value.length < UNMISTAKABLE ? plain : [...plain, ...lines, ...base64Cores(value)];
}

/** The part of a value's base64 that is the same wherever the value stands in the encoded text. */
function base64Cores(value: string): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const bytes = Buffer.concat([Buffer.alloc(shift), Buffer.from(value)]);
    const core = (encoding: BufferEncoding): string =>
      bytes.toString(encoding).slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return [core('base64'), core('base64url')];
  });
}

function patternFor(spellings: string[]): RegExp {
  const sources = spellings
    .sort((a, b) => b.length - a.length)
    .map((spelling) => {
      const literal = spelling.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
      return spelling.length >= UNMISTAKABLE ? literal : `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`;
    });
  return new RegExp(sources.join('|'), 'g');
}
