import type { Walk } from '../history/operations.js';
import { isOwnQuery } from '../history/orders.js';
import { hasRepeats, sameSet, sameWalk } from '../history/walk.js';
import { walkAlone } from './survey.js';
import { walk } from './walk.js';
import { onEachList } from './workload.js';

/** The pages that the walks in other orders may take together. */
const PAGE_BUDGET = 60;

/** Walks the list in each other order. One that gives other items is walked again, between two ordinary walks. */
export const orders = onEachList('orders', 'deepen', async (list) => {
  const { walk: usual, state } = list.survey;
  if (list.history.list.position === 'none') return;
  if (usual.ending.kind !== 'end' || state === 'turbulent' || state === 'unsteady') return;
  // A longer walk than the usual one, by this much, is not going to end.
  const maxPages = 2 * usual.pages.length + list.effort.maxStall;
  const affordable = Math.max(1, Math.floor(PAGE_BUDGET / usual.pages.length));
  // A schema may not state its default order. The walk that turns out to be in it has tried nothing.
  let hasMetDefault = false;
  for (const [n, variant] of list.history.list.orders.entries()) {
    if (n >= affordable + Number(hasMetDefault)) return;
    const walkInOrder = (): Promise<Walk> => walk(list, { purpose: 'order', variant, maxPages, isSample: true });
    const made = await walkInOrder();
    hasMetDefault ||= sameWalk(made, list.survey.walk);
    const agrees = made.ending.kind === 'end' && sameSet(made, list.survey.walk) && !hasRepeats(made);
    if (agrees || made.pages.length === 0) continue;
    const largest = list.history.list.sizes?.largest;
    const [first] = made.pages;
    // A sort that selects does so in one large page too. A cursor that is refused beside the sort may go alone.
    if (made.ending.kind === 'end' && largest)
      await walk(list, { purpose: 'large order', variant, sizes: [largest], maxPages, isSample: true });
    if (made.ending.kind === 'broken')
      await list.send({ purpose: 'beyond', cursor: first?.next, forgery: { kind: 'unjudged', cursor: first?.next } });
    if (isOwnQuery(list.history, made)) continue;
    await walkAlone(list);
    await walkInOrder();
    await walkAlone(list);
    if (list.survey.state === 'still' && !list.history.list.hasEqualItems) return;
  }
});
