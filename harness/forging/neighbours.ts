import { type Page, spread, type Walk } from '../history/walk.js';
import type { CursorFormat } from '../paging/cursors/format.js';

/** A position just beside one that the walk visited, where a lost item would show. */
export interface Neighbour {
  cursor: unknown;
  /** The index in the walk of the item before the place that it looks at, or -1. */
  after: number;
}

export function neighboursOf(format: CursorFormat, walk: Walk, mostBoundaries: number): Neighbour[] {
  const { encoding, issued, content } = format;
  const boundaries = spread(issued, mostBoundaries);
  const contentOf = (page: Page): string => encoding.decode(String(page.cursor));

  const byNumber = format.slots.slice(0, 2).flatMap((slot) => {
    const step = slot.rising ? 1 : -1;
    const shifted = (page: Page, by: number, after: number): Neighbour[] => {
      const value = slot.read(contentOf(page)) + by * step;
      return value < 0 ? [] : [{ cursor: encoding.encode(slot.write(contentOf(page), String(value))), after }];
    };
    const [first, last] = [issued[0] as Page, issued.at(-1) as Page];
    const end = walk.items.length - 1;
    const ends = last.number === walk.pages.length && walk.ending.kind === 'end' ? [1, last.count, last.count + 1] : [];
    return [
      ...boundaries.flatMap((page) => shifted(page, -1, page.start - 1)),
      ...[1, first.start, first.start + 1].flatMap((back) => shifted(first, -back, -1)),
      ...ends.flatMap((forward) => shifted(last, forward, end)),
    ];
  });

  // A key less its last character sorts just before that key. What all cursors end with is no part of a key.
  const contents = issued.map((page) => [...contentOf(page)]);
  const [sample = []] = contents;
  const fixedEnd = sample.findIndex((_, n) => contents.some((each) => each.at(-1 - n) !== sample.at(-1 - n)));
  const shorterKey = (page: Page): string => [...contentOf(page)].toSpliced(-1 - fixedEnd, 1).join('');
  const byKey = fixedEnd !== -1 && (content === 'text' || content === 'json') ? boundaries : [];
  const all = [
    ...byNumber,
    ...byKey.map((page) => ({ cursor: encoding.encode(shorterKey(page)), after: page.start - 1 })),
  ];
  const tried = new Set<unknown>([undefined, '', ...issued.map(({ cursor }) => cursor)]);
  return all.filter(({ cursor }) => !tried.has(cursor) && tried.add(cursor));
}

/** For a tool that pages by offset: one before each boundary. */
export function offsetNeighbours({ pages }: Walk): Neighbour[] {
  const later = pages.filter(({ cursor, start }) => typeof cursor === 'number' && start > 0);
  return spread(later, 3).map(({ cursor, start }) => ({ cursor: Number(cursor) - 1, after: start - 1 }));
}
