import { range, sum } from '../../common/collections.js';
import type { JsonObject } from '../../common/json.js';
import type { Script, ScriptedPage } from '../../history/scene.js';
import { ENDLESS_PAGES } from '../../history/scenes.js';

/** The lists that our server offers, and an item of each around its token. */
export const HOSTED: Record<string, (token: string) => JsonObject> = {
  'tools/list': (name) => ({ name, description: 'Does nothing', inputSchema: { type: 'object', properties: {} } }),
  'resources/list': (name) => ({ uri: `pagecheck://items/${name}`, name }),
  'resources/templates/list': (name) => ({ uriTemplate: `pagecheck://${name}/{id}`, name }),
  'prompts/list': (name) => ({ name, description: 'Says nothing' }),
};

/** A program that has begun so many walks is polling, or restarting without end. It has shown what it does. */
const MOST_WALKS = 6;
/** In a list without an end, a cursor names its walk, so that walks side by side are not counted as one long one. */
const SEQUEL_CURSOR = /^walk(\d{1,6})after(\d{1,6})$/;

const INVALID = { code: -32602, message: 'Invalid cursor' };
const EXPIRED = { code: -32602, message: 'The cursor has expired' };
const BROKEN = { code: -32603, message: 'The database is not reachable' };

type Refusal = { code: number; message: string };

/** `page` counts from the start of the walk, also in a loop. A cursor that we never issued has none. */
export type Answer = { page?: number } & ({ tokens: string[]; next?: string } | Refusal);

interface Place {
  page: number;
  walk: number;
}

/** Plays a script on one list. Its state belongs to the scene, since a client may reconnect for each request. */
export class ScriptedList {
  #walks = 0;
  #requests = 0;
  /** The pages served in each walk of a loop. */
  readonly #depths = new Map<number, number>();
  #staleWalk: number | undefined;
  #opensWithEmptyCursor: boolean | undefined;
  #latestCursor: string | undefined;

  constructor(
    private readonly script: Script,
    /** What its tokens begin with. */
    private readonly stem: string,
  ) {}

  /** How many pages there are for a program that never gives up. */
  get length(): number {
    return this.script.sequel ? ENDLESS_PAGES + 1 : this.script.pages.length;
  }

  /** Asking for the same pages again is no longer a sign that the program is still at work. */
  get isExhausted(): boolean {
    return this.#walks > MOST_WALKS || this.#requests > MOST_WALKS * (this.length + 2);
  }

  get allTokens(): string[] {
    return this.script.pages.flatMap((_, n) => this.#tokensOn(n + 1));
  }

  answer(cursor: unknown): Answer {
    this.#requests++;
    this.#opensWithEmptyCursor ??= cursor === '';
    const place = this.#isOpening(cursor) ? { page: 1, walk: ++this.#walks } : this.#placeAfter(cursor);
    if (!place) return INVALID;
    const refusal = this.#failureAt(place.page);
    if (refusal) return { page: place.page, ...refusal };
    if (this.script.sequel) return this.#sequelPage(place);
    this.#latestCursor = this.script.pages[place.page - 1]?.cursor;
    return { page: place.page, tokens: this.#tokensOn(place.page), next: this.#latestCursor };
  }

  /** Some programs begin each walk with "" or null, which is odd and harmless. */
  #isOpening(cursor: unknown): boolean {
    if (cursor === '') return this.#opensWithEmptyCursor === true && this.#latestCursor !== '';
    return cursor === undefined || cursor === null;
  }

  #placeAfter(cursor: unknown): Place | undefined {
    if (this.script.sequel) {
      const [, walk, after] = (typeof cursor === 'string' && SEQUEL_CURSOR.exec(cursor)) || [];
      return walk ? { page: Number(after) + 1, walk: Number(walk) } : undefined;
    }
    const after = this.script.pages.findIndex((page) => page.cursor === cursor) + 1;
    return after > 0 ? { page: after + 1, walk: this.#walks } : undefined;
  }

  #failureAt(page: number): Refusal | undefined {
    const { failure } = this.script;
    if (failure?.kind === 'broken') return page === failure.page ? BROKEN : undefined;
    if (page === failure?.page) this.#staleWalk ??= this.#walks;
    return this.#staleWalk === this.#walks ? EXPIRED : undefined;
  }

  #sequelPage({ page, walk }: Place): Answer {
    const isLoop = this.script.sequel === 'loop';
    const depth = isLoop ? (this.#depths.get(walk) ?? 0) + 1 : page;
    this.#depths.set(walk, depth);
    const after = isLoop && page >= this.script.pages.length ? 1 : page;
    const next = depth < this.length ? `walk${walk}after${after}` : undefined;
    return { page: depth, tokens: this.#tokensOn(page), next };
  }

  /** Letters and digits only, since programs prefix names and rewrite URIs. Pages past the script are like its last. */
  #tokensOn(page: number): string[] {
    const { pages } = this.script;
    const { size } = pages[Math.min(page, pages.length) - 1] as ScriptedPage;
    const pagesPastScript = Math.max(0, page - 1 - pages.length);
    const start = sum(pages.slice(0, page - 1), (each) => each.size) + pagesPastScript * size;
    return range(size).map((n) => `${this.stem}n${start + n}x`);
  }
}
