import { spread } from '../common/collections.js';
import { type CursorFormat, inferFormat, isCounter } from '../paging/cursors/format.js';
import { SORT_EXTREMES } from '../paging/cursors/garbage.js';
import type { Issued } from '../paging/cursors/issued.js';
import type { Page, Walk } from './operations.js';
import { freshPages } from './walk.js';

/** Enough to tell a counter from a signature. More would only slow a long list down. */
const CURSORS_STUDIED = 24;

const formats = new WeakMap<Walk, CursorFormat | undefined>();

/** What the cursors of a walk are made of. Undefined if it has none that can be studied. */
export function formatOf(walk: Walk): CursorFormat | undefined {
  if (!formats.has(walk)) {
    formats.set(walk, inferFormat(spread(pagesByCursor(walk), CURSORS_STUDIED).map((page) => issuedFor(walk, page))));
  }
  return formats.get(walk);
}

export const pagesByCursor = (walk: Walk): Page[] =>
  freshPages(walk).filter(({ cursor }) => typeof cursor === 'string' && cursor !== '');

export function issuedFor({ items }: Walk, { cursor, number, start, count }: Page): Issued {
  return { cursor: String(cursor), number, start, count, neighbours: items.slice(Math.max(0, start - 1), start + 1) };
}

export function mayBePlainKey(walk: Walk): boolean {
  const format = formatOf(walk);
  return (format?.encoding.name ?? 'plain') === 'plain' && !format?.slots.some(isCounter);
}

/** Keys such as Korean names have all garbage on one side. A text just after a late key then shows whether they are compared. */
export function keyBeyondExtremes(walk: Walk): string[] {
  const key = pagesByCursor(walk).at(-1)?.cursor ?? walk.items.at(walk.items.length - 1);
  if (typeof key !== 'string' || !mayBePlainKey(walk)) return [];
  return key > SORT_EXTREMES.low && key < SORT_EXTREMES.high[1] ? [] : [`${key}!`];
}
