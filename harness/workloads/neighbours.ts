import { spread } from '../common/collections.js';
import { formatOf, issuedFor, pagesByCursor } from '../history/cursors.js';
import type { Forgery, Page, Walk } from '../history/operations.js';
import type { CursorFormat } from '../paging/cursors/format.js';
import { keyIn } from '../paging/cursors/scope.js';
import type { Slot } from '../paging/cursors/slots.js';
import type { Effort } from '../paging/effort.js';
import type { ListTraits } from '../paging/paged-list.js';

const SLOTS_PROBED = 2;

const neighbour = (cursor: unknown, after: number): Forgery => ({ kind: 'neighbour', cursor, after, keepsScope: true });

/** The places just beside those that the walk visited, where a lost item would show. */
export function neighboursOf(walk: Walk, { position, effort }: Pick<ListTraits, 'position' | 'effort'>): Forgery[] {
  const format = formatOf(walk);
  const all = position === 'offset' ? byOffset(walk, effort) : format ? byCursor(walk, format, effort) : [];
  const tried = new Set<unknown>([undefined, '', ...walk.pages.map(({ cursor }) => cursor)]);
  return all.filter(({ cursor }) => !tried.has(cursor) && tried.add(cursor));
}

/**
 * How far to step back from each boundary that is worth a look: all at which the number moves further
 * than the page was long, since that is how an offset loses items, and a sample of the rest.
 */
function stepsBack(walk: Walk, pages: Page[], numberOf: (page: Page) => number, effort: Effort): [Page, number][] {
  const excessAt = (page: Page): number => {
    const previous = walk.pages[page.number - 2] as Page;
    const from = previous.number === 1 ? 0 : numberOf(previous);
    return Math.abs(numberOf(page) - from) - previous.count;
  };
  const odd = pages.filter((page) => excessAt(page) > 0);
  const usual = pages.filter((page) => !(excessAt(page) > 0));
  return [
    // More than a page's length is a sparse key, and a step that long would look past the boundary.
    ...spread(odd, effort.oddBoundaries).map((page): [Page, number] => [
      page,
      excessAt(page) <= page.count ? excessAt(page) : 1,
    ]),
    ...spread(usual, effort.sampledBoundaries).map((page): [Page, number] => [page, 1]),
  ];
}

function byOffset(walk: Walk, effort: Effort): Forgery[] {
  const later = walk.pages.filter(({ cursor, start }) => typeof cursor === 'number' && start > 0);
  return stepsBack(walk, later, ({ cursor }) => Number(cursor), effort).map(([{ cursor, start }, back]) =>
    neighbour(Number(cursor) - back, start - 1),
  );
}

function byCursor(walk: Walk, format: CursorFormat, effort: Effort): Forgery[] {
  const pages = pagesByCursor(walk);
  return [
    ...format.slots.slice(0, SLOTS_PROBED).flatMap((slot) => byNumber(walk, pages, format, slot, effort)),
    ...byKey(walk, spread(pages, effort.sampledBoundaries), format),
  ];
}

function byNumber(walk: Walk, pages: Page[], { encoding }: CursorFormat, slot: Slot, effort: Effort): Forgery[] {
  const contentOf = (page: Page): string => encoding.decode(String(page.cursor));
  const shifted = (page: Page, by: number, after: number): Forgery[] => {
    const value = slot.read(contentOf(page)) + (slot.rising ? by : -by);
    return value >= 0 ? [neighbour(encoding.encode(slot.write(contentOf(page), String(value))), after)] : [];
  };
  const [first, last] = [pages[0] as Page, pages.at(-1) as Page];
  const ends = last.number === walk.pages.length && walk.ending.kind === 'end' ? [1, last.count, last.count + 1] : [];
  return [
    ...stepsBack(walk, pages, (page) => slot.read(contentOf(page)), effort).flatMap(([page, back]) =>
      shifted(page, -back, page.start - 1),
    ),
    ...[1, first.start, first.start + 1].flatMap((back) => shifted(first, -back, -1)),
    ...ends.flatMap((forward) => shifted(last, forward, walk.items.length - 1)),
  ];
}

/** A key less its last character sorts just before that key. What all cursors end with is no part of a key. */
function byKey(walk: Walk, pages: Page[], format: CursorFormat): Forgery[] {
  const { encoding, issued, content: kind } = format;
  if (kind !== 'text' && kind !== 'json') return [];
  const contents = issued.map(({ cursor }) => [...encoding.decode(cursor)]);
  const [sample = []] = contents;
  const fixedEnd = sample.findIndex((_, n) => contents.some((each) => each.at(-1 - n) !== sample.at(-1 - n)));

  return pages.flatMap((page, n) => {
    const content = encoding.decode(String(page.cursor));
    const key = [...(keyIn(format, issuedFor(walk, page)) ?? '')];
    const withKeyOf = (length: number): string => content.replace(key.join(''), () => key.slice(0, length).join(''));
    const shorter = [
      ...(fixedEnd === -1 ? [] : [[...content].toSpliced(-1 - fixedEnd, 1).join('')]),
      // Half a key sorts before all its kin, which shows a compound key that is compared part by part.
      ...(key.length === 0 ? [] : [withKeyOf(-1), ...(n === 0 ? [withKeyOf(key.length >> 1)] : [])]),
    ];
    return shorter.map((each) => neighbour(encoding.encode(each), page.start - 1));
  });
}
