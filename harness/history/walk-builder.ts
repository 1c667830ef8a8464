import { LIMITS } from '../common/limits.js';
import { count, digits } from '../common/text.js';
import { ItemLog } from './item-log.js';
import { FiledPage, isLong } from './long-walks.js';
import { type Ending, isServed, type Page, type Request, type ServedRequest, type Walk } from './operations.js';

export interface WalkLimits {
  maxPages: number;
  maxStall: number;
  /** A page of old items that comes this often is a loop, whatever its cursors. */
  loopSightings?: number;
  /** Reaching `maxPages` is the plan, and not a spent budget. */
  isSample: boolean;
}

/** A stale page that comes this often is a loop, and waiting for the stall limit would add nothing. */
const LOOP_SIGHTINGS = { sameCursors: 3, anyCursors: 12 };

/** Derives a walk from its pages as they come, and says when it has ended. */
export class WalkBuilder {
  readonly pages: Page[] = [];
  readonly items: ItemLog;
  readonly #stalePages = new Map<string, number>();
  #latest: ServedRequest | undefined;
  #lastNew = 0;
  #characters = 0;

  constructor(
    private limits: WalkLimits,
    like?: Walk,
  ) {
    this.items = new ItemLog(like?.items);
  }

  /** The cursor of the next page. */
  get cursor(): unknown {
    return this.pages.at(-1)?.next;
  }

  /** The latest page is the first, has a flaw, repeats some of its items, or is the first to bring nothing new. */
  get isLatestTelling(): boolean {
    const { number = 0, flaws = [], repeats = 0 } = this.pages.at(-1) ?? {};
    return (
      number === 1 || flaws.length > 0 || number === this.#lastNew + 1 || (repeats > 0 && number === this.#lastNew)
    );
  }

  /** A cursor that the server did not properly issue proves nothing by failing. */
  ledNowhere(request: Request): boolean {
    const { nextIs, facts, ids = [] } = this.#latest?.answer ?? {};
    if (!nextIs) return false;
    if (!isServed(request)) return nextIs === 'misplaced' || request.answer.kind === 'refused';
    // Past its stated total, a tool may give its last page again.
    const isDone = nextIs === 'misplaced' || (facts?.total === this.items.distinct && this.items.distinct > ids.length);
    return request.answer.ids.every((id) => isDone && this.items.has(id));
  }

  /** Makes it a sample of at most so many pages. */
  endAfter(pages: number): void {
    this.limits = { ...this.limits, maxPages: Math.min(pages, this.limits.maxPages), isSample: true };
  }

  endBefore(beyond: Request, isWindow?: boolean): Ending {
    const last = this.pages.at(-1) as Page;
    last.next = undefined;
    last.flaws = last.flaws.filter((flaw) => !flaw.tentative);
    return { kind: 'end', beyond, isWindow };
  }

  /** Files a page. Gives the ending, if the walk has reached one. */
  add(request: ServedRequest): Ending | undefined {
    const { ids, next, flaws, facts } = request.answer;
    const { pages, items } = this;
    const page: Page = {
      number: pages.length + 1,
      cursor: request.cursor,
      next,
      start: items.length,
      count: ids.length,
      repeats: 0,
      flaws,
      facts,
      request,
    };
    for (const id of ids) {
      if (!items.push(id)) page.repeats++;
      this.#characters += id.length;
    }
    pages.push(page);
    if (isLong(this)) request.answer = new FiledPage(request.answer, items, page);
    this.#latest = request;
    if (next === undefined) return { kind: 'end' };
    this.#characters += typeof next === 'string' ? next.length : JSON.stringify(next).length;
    return this.#standstill(page, ids) ?? this.#limitReached(page);
  }

  #standstill(page: Page, ids: string[]): Ending | undefined {
    if (page.repeats < page.count) {
      this.#lastNew = page.number;
      this.#stalePages.clear();
      return undefined;
    }
    const lastNew = this.#lastNew;
    const content = [ids[0], ids.length];
    const isLoop =
      page.count > 0 &&
      (this.#sight([...content, page.cursor, page.next]) === LOOP_SIGHTINGS.sameCursors ||
        this.#sight(content) === (this.limits.loopSightings ?? LOOP_SIGHTINGS.anyCursors));
    if (isLoop) return { kind: 'loop', lastNew };
    return page.number - lastNew >= this.limits.maxStall
      ? { kind: this.#stalePages.size > 0 ? 'loop' : 'stall', lastNew }
      : undefined;
  }

  #sight(marks: unknown[]): number {
    const signature = JSON.stringify(marks);
    const sightings = (this.#stalePages.get(signature) ?? 0) + 1;
    this.#stalePages.set(signature, sightings);
    return sightings;
  }

  #limitReached({ number }: Page): Ending | undefined {
    const { maxPages, isSample } = this.limits;
    const budget = (limit: string): Ending => ({ kind: 'budget', limit });
    // A sample does not end in the middle of a stall, or it would hide a loop.
    if (number >= maxPages && isSample && this.#lastNew === number) return { kind: 'sample' };
    if (number >= maxPages && !isSample) return budget(`the budget of ${count(maxPages, 'page')} (--max-pages)`);
    if (this.items.length >= LIMITS.walkItems) return budget(`the limit of ${count(LIMITS.walkItems, 'item')}`);
    if (this.#characters < LIMITS.walkCharacters) return undefined;
    return budget(`the limit of ${digits(LIMITS.walkCharacters)} characters of identities and cursors`);
  }
}
