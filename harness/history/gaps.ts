import type { Gap } from './picture.js';
import { pageAt, type Walk } from './walk.js';

/** The place of a lost item, given the index in the walk of the item that it should follow (-1 for none). */
function gapAfter(walk: Walk, index: number): Gap {
  if (index < 0) return { page: 1, side: 'before', count: 1 };
  const page = pageAt(walk, index);
  return { page: page.number, side: index === page.start + page.count - 1 ? 'after' : 'inside', count: 1 };
}

/** Where each item of `order` that the walk lacks belongs. `indexOf` finds an item in the walk. */
export function placeLost(
  walk: Walk,
  order: Iterable<string>,
  indexOf: (id: string) => number = (id) => walk.items.indexOf(id),
  indexBefore = -1,
): { id: string; gap: Gap }[] {
  const lost: { id: string; gap: Gap }[] = [];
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
