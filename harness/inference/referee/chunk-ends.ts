import { textOfChunk } from '../forms/chunks.js';
import { styleOf } from '../model.js';
import type { Sample } from '../result.js';
import { lengthsOf, patternLike, unwrap, type Wrapping } from '../text/wrapping.js';
import type { Sampler } from './sampler.js';
import { cursorIn } from './text-samples.js';

const FAR_AHEAD = 100_000_000;
/** The end of a text is looked for among so many of the largest chunks. A walk of the usual length gets no further. */
const CHUNKS_SEARCHED = { offset: 128, cursor: 50 };
const FIRST_LEAP = 8;
const LONGEST_CLOSING = 300;

/** Learns what a tool says at the end of its text and past it, so that those words are not taken for text. */
export class ChunkEnds {
  readonly #size: number;

  constructor(
    private readonly sampler: Sampler,
    private wrapping: Wrapping,
    private readonly field: string[] | undefined,
    private readonly large: Sample,
  ) {
    this.#size = large.size ?? 1;
  }

  async learn(): Promise<Wrapping> {
    const style = styleOf(this.sampler.inputs);
    if (style === 'offset') await this.#learnEmptyResult();
    const last = style === 'offset' ? await this.#lastOffset() : await this.#lastCursor();
    const closing = last && (await this.#closingAt(last.position));
    return closing ? { ...this.wrapping, tails: [...this.wrapping.tails, patternLike(closing, [])] } : this.wrapping;
  }

  /** Past the end, some tools start over. */
  async #learnEmptyResult(): Promise<void> {
    const beyond = await this.sampler.page(FAR_AHEAD, this.#size);
    if (!beyond || this.#chunkOf(beyond) === this.#chunkOf(this.large)) return;
    const text = textOfChunk(this.field, beyond);
    if (text.length <= 2 * LONGEST_CLOSING) this.wrapping = { ...this.wrapping, empty: patternLike(text, []) };
  }

  async #lastOffset(): Promise<{ position: number } | undefined> {
    const offsetOf = (chunks: number): number => chunks * this.#size + (this.sampler.inputs.position?.origin ?? 0);
    // A chunk that is shorter than the first is the last, so the search can stop there.
    let [inside, past] = [0, Number.POSITIVE_INFINITY];
    while (past - inside > 1 && inside < CHUNKS_SEARCHED.offset) {
      const next = Number.isFinite(past) ? (inside + past) >> 1 : Math.max(FIRST_LEAP, 2 * inside);
      const chunk = await this.#chunkAt(offsetOf(next), this.#size);
      if (chunk !== '' && Math.max(...lengthsOf(chunk)) < this.#size) return { position: offsetOf(next) };
      [inside, past] = chunk === '' ? [inside, next] : [next, past];
    }
    return Number.isFinite(past) ? { position: offsetOf(inside) } : undefined;
  }

  async #lastCursor(): Promise<{ position: unknown } | undefined> {
    // Text in a field of its own has no closing words.
    if (this.field) return undefined;
    let position: unknown;
    for (let chunks = 0; chunks < CHUNKS_SEARCHED.cursor; chunks++) {
      const page = await this.sampler.page(position, this.#size);
      if (!page) return undefined;
      const next = cursorIn(this.sampler, page, unwrap(this.wrapping, page.text).frame);
      if (next === undefined) return { position };
      position = next;
    }
    return undefined;
  }

  /** The least size that gives all of the last result is the length of its chunk. What comes after that is no text. */
  async #closingAt(position: unknown): Promise<string | undefined> {
    const last = await this.#chunkAt(position, this.#size);
    const givesAll = async (size: number): Promise<boolean> => (await this.#chunkAt(position, size)) === last;
    const most = Math.min(this.#size, [...last].length - 1);
    const tooFew = Math.max(this.sampler.range.smallest - 1, most - LONGEST_CLOSING);
    if (most <= tooFew || !(await givesAll(most))) return undefined;
    // Closing words are mostly a paragraph of their own.
    const likely = [...last.matchAll(/\n(?=\n[^\n])/g)]
      .slice(-2)
      .flatMap(({ index }) => lengthsOf(last.slice(0, index)));
    const least = await firstWhere(
      givesAll,
      tooFew,
      most,
      likely.toReversed().flatMap((length) => [length, length - 1]),
    );
    const allButOne = least > 1 ? await this.#chunkAt(position, least - 1) : '';
    if (!last.startsWith(allButOne) || (least > 1 && allButOne === '')) return undefined;
    return [...last.slice(allButOne.length)].slice(1).join('');
  }

  async #chunkAt(position: unknown, size: number): Promise<string> {
    const page = await this.sampler.page(position, size);
    return page ? this.#chunkOf(page) : '';
  }

  #chunkOf(page: Sample): string {
    return unwrap(this.wrapping, textOfChunk(this.field, page)).chunk;
  }
}

/** By bisection, the least number that passes the test, given one that does not and one that does. The `likely` ones go first. */
async function firstWhere(
  test: (n: number) => Promise<boolean>,
  failing: number,
  passing: number,
  likely: number[],
): Promise<number> {
  if (passing - failing <= 1) return passing;
  const middle = likely.find((n) => n > failing && n < passing) ?? (failing + passing) >> 1;
  return (await test(middle)) ? firstWhere(test, failing, middle, likely) : firstWhere(test, middle, passing, likely);
}
