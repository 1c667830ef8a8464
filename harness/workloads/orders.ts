import { lostFrom } from '../history/gaps.js';
import type { Walk, WalkPurpose } from '../history/operations.js';
import { isOwnQuery, lossInOrder } from '../history/orders.js';
import { hasRepeats, idsOnlyIn, isFinished, longestPage, sameSet, sameWalk } from '../history/walk.js';
import type { Sizes } from '../paging/paged-list.js';
import type { Driver } from './driver.js';
import { allowedOnly, SHORT_PAGE } from './size-sequences.js';
import { walkAlone } from './survey.js';
import { walk } from './walk.js';
import { onEachList } from './workload.js';

/** The pages that the walks in other orders may take together. */
const PAGE_BUDGET = 60;

/** Walks the whole list in each other order. One that gives other items is held between two ordinary walks. */
const wholeOrders = onEachList('whole orders', 'read', walkOrders);

/** Holds two short pages in the first other order against one large page in it. With no size, only whole walks can be compared. */
export const orders = onEachList(
  'orders',
  'deepen',
  async (list) => {
    const { sizes, position, orders: all } = list.history.list;
    if (position === 'none' || list.survey.state !== 'still' || !isFinished(list.survey.walk)) return;
    if (!sizes) return walkOrders(list);
    if (all[0]) await sampleOrder(list, all[0], sizes);
  },
  [wholeOrders],
);

async function sampleOrder(list: Driver, variant: string, sizes: Sizes): Promise<void> {
  const sample = (purpose: WalkPurpose, size: number, maxPages: number): Promise<Walk> =>
    walk(list, {
      purpose,
      variant,
      sizes: allowedOnly(sizes, [size]),
      maxPages,
      maxStall: 1,
      isSample: true,
      neverRetries: true,
    });
  const large = await sample('large order', sizes.largest, 1);
  if (large.items.length <= SHORT_PAGE || large.items.at(0) === list.survey.walk.items.at(0)) return;
  if (lostFrom(large, await sample('short order', SHORT_PAGE, 2)).length === 0) return;
  await sample('short order', SHORT_PAGE, 3);
  await sample('large order', sizes.largest, 1);
}

async function walkOrders(list: Driver): Promise<void> {
  const { history } = list;
  const { walk: usual, state } = list.survey;
  const { sizes, position, hasEqualItems } = history.list;
  if (position === 'none' || usual.ending.kind !== 'end' || state === 'turbulent' || state === 'unsteady') return;
  if (lossInOrder(history) || history.walks.some(({ purpose }) => purpose === 'order')) return;
  // A longer walk than the usual one, by this much, is not going to end.
  const maxPages = 2 * usual.pages.length + list.effort.maxStall;
  const affordable = Math.max(1, Math.floor(PAGE_BUDGET / usual.pages.length));
  // A schema may not state its default order. The walk that turns out to be in it has tried nothing.
  let hasMetDefault = false;
  for (const [n, variant] of history.list.orders.entries()) {
    if (n >= affordable + Number(hasMetDefault)) return;
    const walkInOrder = (): Promise<Walk> => walk(list, { purpose: 'order', variant, maxPages, isSample: true });
    const made = await walkInOrder();
    hasMetDefault ||= sameWalk(made, list.survey.walk);
    const agrees = made.ending.kind === 'end' && sameSet(made, list.survey.walk) && !hasRepeats(made);
    if (agrees || made.pages.length === 0) continue;
    // A sort that selects does so at another size too. A cursor that is refused beside the sort may go alone.
    const size = sizes && (longestPage(usual) < sizes.largest ? sizes.largest : Math.ceil(0.7 * sizes.largest));
    const { next: cursor } = made.pages[0] ?? {};
    if (made.ending.kind === 'end' && sizes)
      await walk(list, {
        purpose: 'large order',
        variant,
        sizes: allowedOnly(sizes, [size ?? null]),
        maxPages,
        isSample: true,
      });
    if (made.ending.kind === 'broken')
      await list.send({ purpose: 'beyond', cursor, forgery: { kind: 'unjudged', cursor } });
    if (isOwnQuery(history, made)) continue;
    await walkAlone(list);
    if (list.survey.state !== 'still' || idsOnlyIn(made, list.survey.walk).length > 0) {
      await walkInOrder();
      await walkAlone(list);
    }
    if (list.survey.state === 'still' && !hasEqualItems) return;
  }
}
