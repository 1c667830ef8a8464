import { groupsOf, neighbouringPairs } from '../common/collections.js';
import type { History } from './history.js';
import { isServed, type ServedRequest, type Walk } from './operations.js';
import { isFinished, pageAt } from './walk.js';
import { isWhole } from './windows.js';

/** Where a lost item belongs. */
export interface Gap {
  page: number;
  side: 'before' | 'inside' | 'after';
}

/** An item that a request was served, and that no whole walk has. */
export interface Sighting {
  id: string;
  gap: Gap;
  request: ServedRequest;
}

/** The place of a lost item, given the index in the walk of the item that it should follow (-1 for none). */
function gapAfter(walk: Walk, index: number): Gap {
  if (index < 0) return { page: 1, side: 'before' };
  const page = pageAt(walk, index);
  return { page: page.number, side: index === page.start + page.count - 1 ? 'after' : 'inside' };
}

/** Where each item of `order` that the walk lacks belongs. `indexOf` finds an item in the walk. */
export function placeLost<Item>(
  walk: Walk,
  order: Iterable<Item>,
  indexOf: (item: Item) => number,
  indexBefore = -1,
): { id: Item; gap: Gap }[] {
  const lost: { id: Item; gap: Gap }[] = [];
  let predecessor = indexBefore;
  for (const id of order) {
    const index = indexOf(id);
    if (index === -1) lost.push({ id, gap: gapAfter(walk, predecessor) });
    else predecessor = index;
  }
  return lost;
}

export function describeGap({ pages }: Walk, { page, side }: Gap): string {
  if (side === 'before') return 'before the first page';
  if (side === 'inside') return `inside page ${page}`;
  return page >= pages.length ? `after the last page (${page})` : `between pages ${page} and ${page + 1}`;
}

const wholeWalksIn = ({ walks }: History): Walk[] =>
  walks.filter((walk) => (walk.purpose === 'survey' || walk.purpose === 'probe') && isFinished(walk));

/** Every reply counts, if it is to the same caller and arguments, and its cursor can differ only in the place. */
export function sightingsIn(history: History, walk: Walk): Sighting[] {
  const walks = wholeWalksIn(history);
  const isComparable = ({ actor, purpose, forgery, size, variant }: ServedRequest): boolean =>
    actor === 'main' &&
    size === undefined &&
    variant === undefined &&
    (purpose === 'scenario' || purpose === 'jump' || forgery?.keepsScope === true);
  return history.requests
    .filter(isServed)
    .filter(isComparable)
    .flatMap((request) => unknownItems(walk, request).map((lost) => ({ ...lost, request })))
    .filter(({ id }) => walks.every(({ items }) => !items.has(id)));
}

function unknownItems(walk: Walk, { answer, forgery, start = 0 }: ServedRequest): { id: string; gap: Gap }[] {
  const isKnown = (id: string): boolean => walk.items.has(id);
  if (answer.ids.every(isKnown)) return [];
  // Beyond the end of a sample, an unknown item is just one that we did not get to.
  const ids =
    walk.ending.kind === 'end' ? answer.ids : answer.ids.slice(0, Math.max(0, answer.ids.findLastIndex(isKnown)));
  const firstKnown = ids.find(isKnown);
  const before =
    firstKnown === undefined
      ? (forgery?.after ?? (forgery?.original?.start ?? start) - 1)
      : walk.items.indexOf(firstKnown) - 1;
  return placeLost(walk, ids, (id) => walk.items.indexOf(id), before);
}

/** An item is lost, and not just new, if it was served both before and after a whole walk that lacks it. */
export function provenLosses(history: History, sightings: Sighting[]): (Sighting & { walk: Walk })[] {
  const walks = wholeWalksIn(history);
  return groupsOf(sightings, ({ id }) => id).flatMap((seen) => {
    const [first, last] = [seen[0], seen.at(-1) as Sighting];
    const walk = walks.findLast(({ began, ended }) => began >= first.request.ended && ended <= last.request.began);
    return walk ? [{ ...last, walk }] : [];
  });
}

/** The items of `model` that a walk lacks. One that was not followed to its end shows that only if it keeps the order. */
export function lostFrom(model: Walk, walk: Walk): { id: string; gap: Gap }[] {
  const order = [...new Set(model.items.slice())];
  const indexes = order.map((id) => walk.items.indexOf(id));
  const isInOrder = neighbouringPairs(indexes.filter((index) => index !== -1)).every(([a, b]) => a < b);
  const reached = isInOrder ? indexes.findLastIndex((index) => index !== -1) + 1 : 0;
  return placeLost(walk, isWhole(walk) ? order : order.slice(0, reached), (id) => walk.items.indexOf(id));
}
