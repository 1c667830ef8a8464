import type { Exposure } from '../../history/damage.js';
import type { Forgery } from '../../history/forgery.js';
import type { Request } from '../../history/operations.js';
import type { Walk } from '../../history/walk.js';
import type { Driver, Order } from '../driver.js';
import { walk } from '../walk.js';

export const orderFor = (forgery: Forgery, timeoutMs?: number): Order => ({
  purpose: 'forgery',
  cursor: forgery.cursor,
  forgery,
  timeoutMs,
});

/** The first pages of the list, to compare before and after forging. */
export function checkup(list: Driver, pages = list.effort.checkupPages): Promise<Walk> {
  const like = list.survey.walk;
  // A list that fails on its own cursors says nothing by failing on them later.
  const maxPages = like.ending.kind === 'broken' ? 1 : pages;
  return walk(list, { purpose: 'checkup', like, maxPages, isSample: true, mayFindOutage: true });
}

/** Records some requests, with a look at the list after them. */
export async function expose(
  list: Driver,
  role: Exposure['role'],
  before: Walk,
  sent: Request[],
  pages?: number,
): Promise<Exposure> {
  const exposure = { role, before, sent, after: await checkup(list, pages) };
  list.history.exposures.push(exposure);
  return exposure;
}
