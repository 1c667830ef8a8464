import type { FailedRequest, Walk } from '../history/operations.js';
import { isServed } from '../history/operations.js';
import { longestPage } from '../history/walk.js';
import type { WalkBuilder } from '../history/walk-builder.js';
import { endsAtWindow, isWhole } from '../history/windows.js';
import { isNumbered } from '../paging/paged-list.js';
import type { Driver, PlannedRequest } from './driver.js';

/** At a `window` the list may go on, and nobody can read further. */
export type RefusedEnd = 'end' | 'window';

/**
 * What the refusal of a position that we computed means, where it is the tool's way to end: it comes again after a
 * control, and a page further on is refused at the smallest size too. Undefined for any other failure.
 */
export async function refusedEnd(
  list: Driver,
  { pages, items }: WalkBuilder,
  planned: PlannedRequest,
  { answer }: FailedRequest,
): Promise<RefusedEnd | undefined> {
  const { list: traits, requests, walks } = list.history;
  const last = pages.at(-1);
  if (!last || !isNumbered(traits) || last.facts.isNextStated || answer.kind !== 'refused') return undefined;
  const reach = Math.max(last.count, planned.size ?? 0);
  const isNear = (other: Walk): boolean =>
    Math.abs(other.items.length - items.length) <= Math.max(reach, longestPage(other));
  if (walks.some((other) => endsAtWindow(other) && isNear(other))) return 'window';
  const { hasMore, total } = last.facts;
  const mayGoOn =
    (total === undefined || total > items.length) && (hasMore ?? pages.every(({ count }) => count <= last.count));
  const hasMoved = requests
    .filter(isServed)
    .some(
      ({ cursor, forgery, answer: { ids } }) =>
        Number(cursor) > (traits.tool?.positions.first ?? 0) && !forgery && ids.length > 0,
    );
  // A tool that says there is more owes its page 2, and all that its total counts.
  if (hasMore && !(mayGoOn && hasMoved)) return undefined;
  if (!mayGoOn && walks.some((other) => isWhole(other) && other.items.length === items.length)) return 'end';
  const isRefused = async (cursor: unknown, size: PlannedRequest['size']): Promise<boolean> =>
    (await list.send({ ...planned, purpose: 'beyond', cursor, size, forgery: { kind: 'unjudged', cursor } })).answer
      .kind === 'refused';
  if (!isServed(await list.send({ purpose: 'control' })) || !(await isRefused(planned.cursor, planned.size)))
    return undefined;
  if (!mayGoOn || !hasMoved) return 'end';
  const [step, size] = traits.position === 'page' ? [1, planned.size] : [reach, traits.sizes?.smallest];
  return (await isRefused(Number(planned.cursor) + step, size)) ? 'window' : undefined;
}
