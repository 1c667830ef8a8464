import type { Page, Walk } from './operations.js';

/** It has seen all that it set out to see. */
export const isFinished = ({ ending }: Walk): boolean => ending.kind === 'end' || ending.kind === 'sample';

export const hasRepeats = ({ items }: Walk): boolean => items.distinct < items.length;

export const issuesCursors = ({ pages }: Walk): boolean => pages[0]?.next !== undefined;

export const idsOn = ({ items }: Walk, page: Page): string[] => items.slice(page.start, page.start + page.count);

export function pageAt({ pages }: Walk, index: number): Page {
  let [low, high] = [0, pages.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((pages[middle] as Page).start <= index) low = middle;
    else high = middle - 1;
  }
  return pages[low] as Page;
}

export const pageOf = (walk: Walk, id: string): Page => pageAt(walk, walk.items.indexOf(id));

/** The pages up to the last one with a new item, which in a finished walk is all of them. */
export function freshPages({ pages, ending }: Walk): Page[] {
  return 'lastNew' in ending ? pages.slice(0, ending.lastNew) : pages;
}

/** The first page of a loop's second round, and the page that it repeats. */
export function loopOf(walk: Walk): { again: Page; original: Page; id: string } | undefined {
  const again = walk.ending.kind === 'loop' && walk.pages.slice(walk.ending.lastNew).find((page) => page.count > 0);
  const id = again && walk.items.at(again.start);
  return again && typeof id === 'string' ? { again, original: pageOf(walk, id), id } : undefined;
}

export function repeatIndexes(walk: Walk, page: Page): number[] {
  if (page.repeats === 0) return [];
  return idsOn(walk, page).flatMap((id, offset) => (walk.items.indexOf(id) < page.start + offset ? [offset] : []));
}

/** The identities on a page that have come before. */
export const repeatedOn = (walk: Walk, page: Page): string[] =>
  repeatIndexes(walk, page).map((offset) => walk.items.at(page.start + offset) as string);

/** The same items in the same order, to the same ending. Where the pages break is free to differ. */
export function sameWalk(a: Walk, b: Walk): boolean {
  if (a.ending.kind !== b.ending.kind || a.items.firstDifference(b.items) !== -1) return false;
  return (a.ending.kind !== 'end' && a.ending.kind !== 'broken') || a.items.length === b.items.length;
}

export function idsOnlyIn(a: Walk, b: Walk): string[] {
  return sameWalk(a, b) ? [] : [...new Set(a.items.slice().filter((id) => !b.items.has(id)))];
}

export const sameSet = (a: Walk, b: Walk): boolean =>
  sameWalk(a, b) || (a.items.distinct === b.items.distinct && idsOnlyIn(a, b).length === 0);

/** How many items are in one of the walks and not in the other. */
export const distanceBetween = (a: Walk, b: Walk): number => idsOnlyIn(a, b).length + idsOnlyIn(b, a).length;

export const longestPage = ({ pages }: Walk): number => pages.reduce((most, { count }) => Math.max(most, count), 0);
