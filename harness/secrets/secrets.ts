export const MASK = '***';

/** Shorter values, such as the `1` of DEBUG=1, cannot be told from ordinary text. */
const SHORTEST = 4;
/** From this length a value is masked even inside a longer word. */
const UNMISTAKABLE = 8;
const ELLIPSIS = '…';

/** The values that must not reach any output, in each spelling that a server may echo. */
export class Secrets {
  readonly #spellings = new Set<string>();
  #pattern: RegExp | undefined;

  add(...values: (string | undefined)[]): void {
    for (const value of values) {
      if (!value || value.length < SHORTEST || /^(true|false|null)$/i.test(value)) continue;
      for (const spelling of spellingsOf(value)) this.#spellings.add(spelling);
      this.#pattern = undefined;
    }
  }

  mask(text: string): string {
    if (this.#spellings.size === 0) return text;
    this.#pattern ??= patternFor([...this.#spellings]);
    const masked = text.replace(this.#pattern, MASK);
    return masked.includes(ELLIPSIS) ? this.#maskCutEnds(masked) : masked;
  }

  /** Clipping a long text can cut a secret in two, and leave either half beside the ellipsis. */
  #maskCutEnds(text: string): string {
    const parts = text.split(ELLIPSIS);
    const masked = parts.map((part, index) => {
      const head = index > 0 ? this.#longestPiece((secret, n) => part.startsWith(secret.slice(-n)), part) : 0;
      const tail =
        index < parts.length - 1 ? this.#longestPiece((secret, n) => part.endsWith(secret.slice(0, n)), part) : 0;
      return `${head ? MASK : ''}${part.slice(head, Math.max(head, part.length - tail))}${tail ? MASK : ''}`;
    });
    return masked.join(ELLIPSIS);
  }

  #longestPiece(fits: (secret: string, length: number) => boolean, part: string): number {
    let longest = 0;
    for (const secret of this.#spellings) {
      for (let length = Math.min(secret.length, part.length); length > longest && length >= SHORTEST; length--) {
        if (fits(secret, length)) longest = length;
      }
    }
    return longest;
  }
}

function spellingsOf(value: string): string[] {
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  const percent = new URLSearchParams({ v: value }).toString().slice(2);
  const plain = [value, escaped(value), escaped(escaped(value)), percent, percent.replaceAll('+', '%20')];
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
