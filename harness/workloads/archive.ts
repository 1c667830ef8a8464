import { LIMITS } from '../common/limits.js';
import { isServed, type Request } from '../history/operations.js';

/** Keeps the history of one list small: equal pages share their identities, and few requests keep their text. */
export class Archive {
  readonly #pages = new Map<string | undefined, string[]>();
  /** The latest requests past the first ones. They lose their text as newer ones come. */
  readonly #recent = new Set<Request>();
  #sharedIds = 0;
  readonly #characters = { first: 0, recent: 0, kept: 0 };

  /** So many characters of the first replies are kept whole. */
  constructor(private readonly first: number = LIMITS.keptCharacters) {}

  /** The same identities, in the array of an earlier page if there is an equal one. */
  shared(ids: string[]): string[] {
    const earlier = this.#pages.get(ids[0]);
    if (earlier?.length === ids.length && earlier.every((id, n) => id === ids[n])) return earlier;
    this.#sharedIds += ids.length + 1;
    if (this.#sharedIds < LIMITS.sharedIdentities) this.#pages.set(ids[0], ids);
    return ids;
  }

  add(request: Request): void {
    if (this.#characters.first < this.first) {
      this.#characters.first += costOf(request);
      return;
    }
    this.#recent.add(request);
    this.#characters.recent += costOf(request);
    if (isServed(request) && request.answer.next === '') this.keep(request);
    for (const oldest of this.#recent) {
      // The page before the latest is kept whatever its size, as a finding may name both.
      if (this.#characters.recent <= LIMITS.keptCharacters || this.#recent.size <= 2) break;
      this.#release(oldest);
      oldest.text = undefined;
    }
  }

  /** Holds on to the text of a request that a finding is likely to name. */
  keep(request: Request): void {
    if (!this.#recent.has(request) || this.#characters.kept >= LIMITS.keptCharacters) return;
    this.#release(request);
    this.#characters.kept += costOf(request);
  }

  #release(request: Request): void {
    this.#recent.delete(request);
    this.#characters.recent -= costOf(request);
  }
}

/** The request and its bookkeeping weigh about this much beside the reply. */
const OVERHEAD = 300;

const costOf = ({ text }: Request): number => OVERHEAD + (text?.received.length ?? 0);
