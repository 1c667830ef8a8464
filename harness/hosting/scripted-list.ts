import { range, sum } from '../collections.js';
import type { Script, ScriptedPage } from '../history/scenes.js';
import { ENDLESS_PAGES } from '../history/scenes.js';
import type { JsonObject } from '../json.js';

/** The lists that our server offers, and an item of each around its token. */
export const HOSTED: Record<string, (token: string) => JsonObject> = {
  'tools/list': (name) => ({ name, description: 'Does nothing', inputSchema: { type: 'object', properties: {} } }),
  'resources/list': (name) => ({ uri: `pagecheck://items/${name}`, name }),
  'resources/templates/list': (name) => ({ uriTemplate: `pagecheck://${name}/{id}`, name }),
  'prompts/list': (name) => ({ name, description: 'Says nothing' }),
};

/** A program that has begun so many walks is polling, or restarting without end. It has shown what it does. */
const MOST_WALKS = 6;
/** An endless list ends after this long, for a client that is too slow to reach any limit. */
const ENDLESS_MS = 20_000;

export type Answer = { page?: number } & ({ tokens: string[]; next?: string } | { code: number; message: string });

/** Plays a script on one list. Its state belongs to the scene, since a client may reconnect for each request. */
export class ScriptedList {
  #walks = 0;
  /** The pages served since the latest first page. */
  #depth = 0;
  #requests = 0;
  #hasGoneStale = false;
  #staleWalk = -1;
  #began: number | undefined;

  constructor(
    private readonly script: Script,
    /** What its tokens begin with. */
    readonly stem: string,
  ) {}

  /** Its further requests are no sign that the program is still at work. */
  get isExhausted(): boolean {
    const { pages, sequel } = this.script;
    return this.#walks > MOST_WALKS || this.#requests > MOST_WALKS * (sequel ? ENDLESS_PAGES : pages.length + 2);
  }

  get allTokens(): string[] {
    return range(sum(this.script.pages, ({ size }) => size)).map((n) => this.tokenOf(n));
  }

  /** Letters and digits only, since programs prefix names and rewrite URIs. */
  tokenOf(number: number): string {
    return `${this.stem}n${number}x`;
  }

  answer(cursor: unknown): Answer {
    this.#requests++;
    this.#began ??= performance.now();
    const { pages, sequel, failure } = this.script;
    const page = this.#pageFor(cursor);
    if (page === undefined) return { code: -32602, message: 'Invalid cursor' };
    if (page === 1) [this.#walks, this.#depth] = [this.#walks + 1, 0];
    this.#depth++;
    if (failure?.kind === 'broken' && page === failure.page)
      return { page, code: -32603, message: 'The database is not reachable' };
    if (failure?.kind === 'stale' && page === failure.page && !this.#hasGoneStale)
      [this.#hasGoneStale, this.#staleWalk] = [true, this.#walks];
    if (this.#staleWalk === this.#walks) return { page, code: -32602, message: 'The cursor has expired' };

    const { size, cursor: scripted } = pages[Math.min(page, pages.length) - 1] as ScriptedPage;
    const start = sum(pages.slice(0, page - 1), (each) => each.size) + Math.max(0, page - 1 - pages.length) * size;
    const isOver = sequel && (this.#depth > ENDLESS_PAGES || performance.now() - this.#began > ENDLESS_MS);
    const sequelCursor = sequel === 'loop' ? pages[0]?.cursor : `more${page}`;
    const next = isOver ? undefined : sequel && page >= pages.length ? sequelCursor : scripted;
    return {
      page: sequel === 'loop' ? this.#depth : page,
      tokens: range(size).map((n) => this.tokenOf(start + n)),
      next,
    };
  }

  #pageFor(cursor: unknown): number | undefined {
    const { pages, sequel } = this.script;
    // Some clients begin with "" or null, which is odd and harmless.
    const isOpening = cursor === '' && this.#walks === 0;
    if (cursor === undefined || cursor === null || isOpening) return 1;
    const after = pages.findIndex((page) => page.cursor === cursor) + 1;
    const beyond = sequel === 'endless' && typeof cursor === 'string' && Number(/^more(\d{1,6})$/.exec(cursor)?.[1]);
    return after || beyond ? (after || Number(beyond)) + 1 : cursor === '' && this.#depth === 0 ? 1 : undefined;
  }
}
