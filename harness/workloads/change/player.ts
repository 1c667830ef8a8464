import { LIMITS } from '../../common/limits.js';
import type { DisturbedWalk, Walk, Write } from '../../history/operations.js';
import { issuesCursors, longestPage } from '../../history/walk.js';
import type { WalkBuilder } from '../../history/walk-builder.js';
import type { Driver } from '../driver.js';
import { walk } from '../walk.js';
import { insertsIn, type Schedule, type Victim } from './schedule.js';
import { settle } from './settle.js';
import { isDeleted, type Own, type Stock } from './stock.js';
import type { Watch } from './watch.js';

/** A walk goes on for so many pages after its last change. Whatever the change has moved shows by then. */
const PAGES_AFTER = 10;
/** With a size of our choice, the list has about so many pages. */
const PAGES_WANTED = 6;
const SMALLEST_PAGE = 3;

/** Plays schedules on one list, and keeps enough of our own items in it to delete. */
export class Player {
  /** The latest walk that showed all our writes. */
  #inventory: Walk;
  readonly #size: number | undefined;
  #pageLength: number;

  constructor(
    private readonly watch: Watch,
    private readonly stock: Stock,
    inventory: Walk,
  ) {
    const { sizes } = watch.list.history.list;
    const { walk } = watch.list.survey;
    const wanted = Math.max(SMALLEST_PAGE, Math.ceil(walk.items.length / PAGES_WANTED));
    this.#inventory = inventory;
    this.#size = sizes && Math.max(sizes.smallest, Math.min(sizes.usual, wanted));
    this.#pageLength = this.#size ?? (issuesCursors(walk) ? longestPage(walk) : 0);
  }

  /** Undefined if the cap on writes does not allow it. */
  async play(schedule: Schedule): Promise<DisturbedWalk | undefined> {
    const { watch, stock } = this;
    const { list } = watch;
    await this.#restock(schedule.length);
    if (!stock.affords(insertsIn(schedule))) return undefined;
    const before = this.#inventory;
    const steps = [...schedule];
    const made: { page: number; own: Own; write: Write; id?: string }[] = [];

    const betweenPages = async (soFar: WalkBuilder): Promise<Driver> => {
      // The control has a walk inside it too, in case that alone disturbs the server.
      if (schedule.length === 0 && soFar.pages.length === 1) await settle(stock, watch);
      for (let step = steps[0]; step && step !== 'read'; step = steps[0]) {
        list.settings.interruption.throwIfRequested();
        const victim = 'delete' in step ? this.#victim(step.delete, soFar, before) : undefined;
        if ('delete' in step && !victim) break;
        if (made.length > 0 && stock.lagMs === 0) await settle(stock, watch);
        const id = victim && this.#idOf(victim);
        const own = 'insert' in step ? await stock.insert(step.insert) : (victim as Own);
        if (victim) await stock.delete(victim);
        made.push({ page: soFar.pages.length, own, write: own.writes.at(-1) as Write, id });
        steps.shift();
        if (stock.lagMs > 0) await settle(stock, watch);
      }
      if (steps[0] === 'read') steps.shift();
      if (steps.length === 0) soFar.endAfter((made.at(-1)?.page ?? 0) + PAGES_AFTER);
      return list;
    };
    const sizes = this.#size === undefined ? undefined : [this.#size];
    const maxPages = before.items.length + PAGES_AFTER + list.effort.maxStall;
    const played = await walk(list, {
      purpose: 'disturbed',
      sizes,
      betweenPages,
      maxPages,
      isSample: true,
      mayBeRefused: () => made.length > 0,
    });
    if (made.length > 0 || schedule.length === 0) this.#inventory = await settle(stock, watch);

    const changes = made.map(({ page, own, write, id = this.#idOf(own) ?? own.token }) => ({
      kind: write.kind,
      page,
      id,
      write,
    }));
    const disturbed = { before, walk: played, after: this.#inventory, changes };
    list.history.disturbedWalks.push(disturbed);
    return disturbed;
  }

  #idOf({ token }: Own): string | undefined {
    return this.watch.holders(token)[0]?.id;
  }

  #victim(victim: Victim, { items }: WalkBuilder, before: Walk): Own | undefined {
    const candidates = this.stock.all.filter((own) => !isDeleted(own) && before.items.has(this.#idOf(own) ?? ''));
    const last = items.at(items.length - 1) ?? '';
    const next = before.items.at(before.items.indexOf(last) + 1);
    const fits = {
      passed: (id: string) => items.has(id) && (id !== last || this.#pageLength === 1),
      last: (id: string) => id === last,
      next: (id: string) => id === next && !items.has(id),
      ahead: (id: string) => id !== next && !items.has(id),
    }[victim];
    return candidates.find((own) => fits(this.#idOf(own) as string) && !this.stock.dangerTo(own));
  }

  /** A run of our items that is longer than a page has a page boundary in it, in any sort order that keeps them together. */
  async #restock(toSpare: number): Promise<void> {
    const { stock, watch } = this;
    const run = (): number => stock.all.filter((own) => own.place === 'first' && !isDeleted(own)).length;
    // A list of one page does not show how long a page is, so it is filled until it has a second.
    const wanted = (): number => (this.#pageLength > 0 ? this.#pageLength + 2 + toSpare : 2 * run() + SMALLEST_PAGE);
    while (stock.hooks.delete && run() < wanted() && stock.affords(1 + LIMITS.insertsThatStay)) {
      for (const target = wanted() + this.#pageLength; run() < target && stock.affords(1 + LIMITS.insertsThatStay); ) {
        watch.list.settings.interruption.throwIfRequested();
        await stock.insert('first');
        if (!(await stock.endsHold())) await settle(stock, watch);
      }
      this.#inventory = await settle(stock, watch);
      if (this.#pageLength === 0 && issuesCursors(this.#inventory)) this.#pageLength = longestPage(this.#inventory);
    }
  }
}
