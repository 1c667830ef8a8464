import { smallest } from '../common/collections.js';
import type { History } from './history.js';
import type { Page, Walk } from './operations.js';
import { sameWalk } from './walk.js';
import { isWhole } from './windows.js';

/** The size that a walk asked for on one of its pages. Null or undefined if it left that to the tool. */
export const sizeAskedOn = ({ request }: Page): number | null | undefined => request.size;

export const largestWalkIn = ({ walks }: History): Walk | undefined =>
  walks.findLast(({ purpose }) => purpose === 'largest size');

export const oversizePageIn = ({ pages }: Walk): Page | undefined =>
  pages.find(
    (page) => !page.facts.isUnsized && page.count - (page.facts.countMargin ?? 0) > (sizeAskedOn(page) ?? page.count),
  );

export const heaviestOf = (pages: Page[]): Page | undefined => smallest(pages, ({ request }) => -request.bytes);

/** The heaviest page that a caller gets without choosing a size. */
export function largestDefaultPage({ walks, list: { sizes } }: History): Page | undefined {
  const isDefault = (walk: Walk): boolean =>
    sizes?.isWalkedAtDefault === false
      ? walk.sizes?.every((size) => size === null) === true
      : walk.purpose === 'survey';
  return heaviestOf(walks.filter(isDefault).flatMap(({ pages }) => heaviestOf(pages) ?? []));
}

/** The first index at which a walk departs from the reference, also by ending too soon. -1 if it does not. */
export function departureOf(walk: Walk, reference: Walk): number {
  if (sameWalk(walk, reference)) return -1;
  if (isUnordered(walk))
    return [firstLacking(walk, reference), firstLacking(reference, walk)].find((at) => at !== -1) ?? -1;
  const index = walk.items.firstDifference(reference.items);
  const [short, long] = walk.items.length < reference.items.length ? [walk, reference] : [reference, walk];
  return index === -1 && isWhole(short) && short.items.length < long.items.length ? short.items.length : index;
}

export const isUnordered = ({ pages }: Walk): boolean => pages[0]?.facts.isUnordered === true;

/** Whatever the order within pages, a walk that has come as far as a page of the `other` has all the items up to there. */
function firstLacking(walk: Walk, other: Walk): number {
  for (const { start, count } of other.pages) {
    const reaching = walk.pages.find((page) => page.start + page.count >= start + count);
    if (!reaching && !isWhole(walk)) break;
    const reach = reaching ? reaching.start + reaching.count : walk.items.length;
    const lacking = other.items
      .slice(start, start + count)
      .findIndex((id) => !walk.items.has(id) || walk.items.indexOf(id) >= reach);
    if (lacking !== -1) return start + lacking;
  }
  return -1;
}
