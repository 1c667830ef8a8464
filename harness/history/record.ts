import { setImmediate } from 'node:timers/promises';
import { LIMITS } from '../limits.js';
import type { Answer, PageAnswer } from '../paging/paged-list.js';
import { count, digits } from '../text.js';
import { ItemLog } from './item-log.js';
import type { Ending, Page, Walk } from './walk.js';

export interface WalkPlan {
  maxPages: number;
  maxStall: number;
  /** Reaching `maxPages` is the plan, and not a spent budget. */
  sampled: boolean;
  /** A walk that this one probably repeats. */
  like?: Walk;
  /** Gets what was recorded, if the walk is cut off by an error or an interrupt. */
  onCutOff?: (partial: Walk) => void;
  /** Sees the items, which a walk does not keep. */
  onPage?: (page: PageAnswer, number: number) => void;
}

/** A stale page that comes this often is a loop, and waiting for the stall limit would add nothing. */
const LOOP_SIGHTINGS = { sameCursors: 3, anyCursors: 12 };

/** From this size, filing a page takes long enough that the server should be working on the next. */
const LARGE_PAGE = 200;

type Fetch = (cursor: unknown) => Promise<Answer>;

export async function recordWalk(fetch: Fetch, plan: WalkPlan): Promise<Walk> {
  let ahead: Promise<Answer> | undefined;
  let fetched = 0;
  const fetchAhead: Fetch = async (cursor) => {
    const answer = await (ahead ?? fetch(cursor));
    const goesOn = ++fetched < plan.maxPages && answer.kind === 'page' && answer.next !== undefined;
    ahead = goesOn && answer.ids.length >= LARGE_PAGE ? fetch(answer.next) : undefined;
    // Lets the request go out. Its failure is met by whoever awaits it next.
    if (ahead) await Promise.race([setImmediate(), ahead.catch(() => {})]);
    return answer;
  };
  return follow(fetchAhead, plan).finally(() => ahead);
}

async function follow(fetch: Fetch, plan: WalkPlan): Promise<Walk> {
  const pages: Page[] = [];
  const items = new ItemLog(plan.like?.items);
  const ended = (ending: Ending): Walk => ({ pages, items, ending });
  const stalePages = new Map<string, number>();
  const sight = (marks: unknown[]): number => {
    const signature = JSON.stringify(marks);
    const sightings = (stalePages.get(signature) ?? 0) + 1;
    stalePages.set(signature, sightings);
    return sightings;
  };
  let previous: PageAnswer | undefined;
  let lastNew = 0;
  let characters = 0;
  let faultyPages = 0;

  for (;;) {
    const cursor = previous?.next;
    const answer = await fetch(cursor).catch((error) => {
      plan.onCutOff?.(ended({ kind: 'budget', limit: 'the end of the run' }));
      throw error;
    });
    if (previous && ledNowhere(previous, answer, items)) {
      const last = pages.at(-1) as Page;
      last.next = undefined;
      last.flaws = last.flaws.filter((flaw) => !flaw.tentative);
      return ended({ kind: 'end' });
    }
    if (answer.kind !== 'page') return ended({ kind: 'broken', cursor, failure: answer });

    const { ids, next, flaws, facts, exchange } = answer;
    const page: Page = {
      number: pages.length + 1,
      cursor,
      next,
      start: items.length,
      count: ids.length,
      repeats: 0,
      ms: exchange.ms,
      flaws,
      facts,
    };
    for (const id of ids) {
      if (!items.push(id)) page.repeats++;
      characters += id.length;
    }
    if (next !== undefined) characters += typeof next === 'string' ? next.length : JSON.stringify(next).length;
    const faulty = (page.repeats > 0 || flaws.length > 0) && ++faultyPages <= LIMITS.evidencePages;
    if (page.number <= LIMITS.evidencePages || faulty || next === undefined) page.exchange = exchange;
    pages.push(page);
    plan.onPage?.(answer, page.number);
    if (next === undefined) return ended({ kind: 'end' });

    if (page.repeats < page.count) {
      lastNew = page.number;
      stalePages.clear();
    } else if (page.count > 0) {
      const content = [ids[0], ids.length];
      const looped = sight([...content, cursor, next]) === LOOP_SIGHTINGS.sameCursors;
      if (looped || sight(content) === LOOP_SIGHTINGS.anyCursors) return ended({ kind: 'loop', lastNew });
    }
    if (page.number - lastNew >= plan.maxStall) return ended({ kind: stalePages.size > 0 ? 'loop' : 'stall', lastNew });

    // A sample does not end in the middle of a stall, or it would hide a loop.
    if (page.number >= plan.maxPages && plan.sampled && lastNew === page.number) return ended({ kind: 'sample' });
    const limit = limitReached(plan, page.number, items.length, characters);
    if (limit) return ended({ kind: 'budget', limit });
    previous = answer;
  }
}

/** A cursor that the server did not properly issue proves nothing by failing. */
function ledNowhere({ nextIs, facts, ids }: PageAnswer, answer: Answer, items: ItemLog): boolean {
  if (!nextIs) return false;
  if (answer.kind !== 'page') return nextIs === 'misplaced' || answer.kind === 'refused';
  // Past its stated total, a tool may give its last page again.
  const isDone = nextIs === 'misplaced' || (facts.total === items.distinct && items.distinct > ids.length);
  return answer.ids.every((id) => isDone && items.has(id));
}

function limitReached(plan: WalkPlan, pages: number, items: number, characters: number): string | undefined {
  if (pages >= plan.maxPages && !plan.sampled) return `the budget of ${count(plan.maxPages, 'page')} (--max-pages)`;
  if (items >= LIMITS.walkItems) return `the limit of ${count(LIMITS.walkItems, 'item')}`;
  if (characters < LIMITS.walkCharacters) return undefined;
  return `the limit of ${digits(LIMITS.walkCharacters)} characters of identities and cursors`;
}
