import { canonicalJson } from '../common/json.js';
import type { Flaw, PageFacts, ServedPage } from '../paging/paged-list.js';
import type { History } from './history.js';
import type { ItemLog } from './item-log.js';
import type { Page, Request, Walk } from './operations.js';

/** From here on a walk is long: its pages leave their identities to its log, and it may be thinned out. */
export const LONG = { pages: 2000, items: 50_000 };

export const isLong = ({ pages, items }: Pick<Walk, 'pages' | 'items'>): boolean =>
  pages.length > LONG.pages || items.length > LONG.items;

/** A page of a long walk. */
export class FiledPage implements ServedPage {
  readonly kind = 'page';
  readonly next: unknown;
  readonly nextIs: ServedPage['nextIs'];
  readonly flaws: Flaw[];
  readonly facts: PageFacts;

  constructor(
    served: ServedPage,
    private readonly log: ItemLog,
    private readonly page: Page,
  ) {
    ({ next: this.next, nextIs: this.nextIs, flaws: this.flaws, facts: this.facts } = served);
  }

  get ids(): string[] {
    return this.log.slice(this.page.start, this.page.start + this.page.count);
  }
}

/** Of so many pages in a row, one keeps its request. That is enough for the picture of their latency. */
const THINNING = 100;

/**
 * A walk that has spent its budget is compared with no other, so it need not keep its millions of items.
 * Its long part keeps the requests that a finding may name, and the others stand in for each other.
 */
export function thinOut(history: History, { pages, items }: Walk): void {
  const dropped = new Set<Request>();
  let [kept, heaviest] = [pages[0] as Page, 0];
  for (const page of pages) {
    const isPlain =
      page.flaws.length === 0 && page.repeats === 0 && page.request.bytes <= heaviest && !page.request.text;
    heaviest = Math.max(heaviest, page.request.bytes);
    const isEarly = page.number <= LONG.pages && page.start <= LONG.items;
    if (isEarly || !isPlain || page.number % THINNING === 0 || canonicalJson(page.facts) !== canonicalJson(kept.facts))
      kept = page;
    else {
      dropped.add(page.request);
      Object.assign(page, { request: kept.request, facts: kept.facts, flaws: kept.flaws });
    }
  }
  items.keepOnly(LONG.items);
  const others = history.requests.splice(0).filter((request) => !dropped.has(request));
  for (const request of others) history.requests.push(request);
  history.forgottenRequests += dropped.size;
}
