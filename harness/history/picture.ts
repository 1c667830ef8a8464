import { sum } from '../common/collections.js';
import type { PageBlock, WalkPicture } from '../report/report.js';
import type { Gap } from './gaps.js';
import type { Page, Walk } from './operations.js';
import { freshPages, idsOn, loopOf, pageOf, repeatIndexes } from './walk.js';

/** What the checks have found out about the pages, each as page numbers. */
export interface Marks {
  gaps?: Gap[];
  /** More items may be lost than these. */
  isLowerBound?: boolean;
  /** The page of each item that differs from the baseline. */
  changed?: number[];
  /** The pages after which a loss would have gone unseen. */
  unprobed?: number[];
  /** What was done to the list after a page, such as "1 deleted". */
  changes?: { page: number; what: string }[];
}

/** At most this many pages are drawn singly, so that the picture fits a phone. */
const SINGLE_PAGES = 6;
const DRAWN_ITEMS = 30;
const STALLED_PAGES_DRAWN = 2;
const LATENCY_POINTS = 60;
const ENDINGS = { end: 'end', loop: 'loop', stall: 'stall', broken: 'broken', budget: 'cut', sample: 'cut' } as const;

/** The latency is that of `timed`, a walk that had no other walk of the list beside it. */
export function pictureOf(walk: Walk, marks: Marks, timed: Walk): WalkPicture {
  const { gaps = [], changed = [], changes = [] } = marks;
  const fresh = freshPages(walk);
  const pages = walk.ending.kind === 'stall' ? walk.pages.slice(0, fresh.length + STALLED_PAGES_DRAWN) : fresh;
  const loopsTo = loopOf(walk)?.original.number;

  const repeating = pages.filter((page) => page.repeats > 0).slice(0, SINGLE_PAGES);
  const troubled = [
    ...(pages.length > fresh.length ? [fresh.length, fresh.length + 1] : []),
    ...gaps.map(({ page }) => page).sort((a, b) => a - b),
    ...repeating.map(({ number }) => number),
    ...pages
      .filter(cursorFlawOf)
      .slice(0, 1)
      .map(({ number }) => number),
    ...changed.slice(0, 1),
  ];
  const byInterest = [1, pages.length, loopsTo ?? 1, ...troubled, 2, 3, 4, 5];
  const singles = [...new Set(byInterest)]
    .filter((number) => number >= 1 && number <= pages.length)
    .slice(0, SINGLE_PAGES);

  // A change is drawn between two blocks, so it must not fall inside one.
  const afterChanges = changes.map(({ page }) => page + 1);
  const starts = [...new Set([...singles.flatMap((number) => [number, number + 1]), ...afterChanges])]
    .filter((number) => number <= pages.length)
    .sort((a, b) => a - b);
  const blocks = starts.map((start, n) =>
    blockOf(walk, pages.slice(start - 1, (starts[n + 1] ?? pages.length + 1) - 1), marks),
  );
  return {
    ending: ENDINGS[walk.ending.kind],
    blocks,
    isLowerBound: marks.isLowerBound || undefined,
    loopsTo,
    latency: latencyOf(freshPages(timed)),
  };
}

const CURSOR_FLAWS = {
  'null-cursor': 'nextCursor is null',
  'cursor-type': 'cursor is not a string',
  'misplaced-cursor': 'cursor under a wrong key',
};

const cursorFlawOf = ({ flaws }: Page): string | undefined =>
  flaws.map(({ kind }) => (CURSOR_FLAWS as Record<string, string>)[kind]).find(Boolean);

function blockOf(
  walk: Walk,
  pages: Page[],
  { gaps = [], changed = [], unprobed = [], changes = [] }: Marks,
): PageBlock {
  const [first, last] = [pages[0] as Page, pages.at(-1) as Page];
  const isWithin = (page: number): boolean => page >= first.number && page <= last.number;
  const inside = gaps.filter(({ page }) => isWithin(page));
  const lost = (page: Page, side: Gap['side']): number =>
    inside.filter((gap) => gap.page === page.number && gap.side === side).length;
  const [lostBefore, lostAfter] = [lost(first, 'before'), lost(last, 'after')];

  const repeating = pages.find((page) => page.repeats > 0);
  const places = repeating ? repeatIndexes(walk, repeating) : [];
  const repeated = repeating && idsOn(walk, repeating)[places[0] ?? 0];
  return {
    firstPage: first.number,
    lastPage: last.number,
    items: sum(pages, (page) => page.count),
    repeats: sum(pages, (page) => page.repeats),
    repeatsAt: first === last && first.count <= DRAWN_ITEMS ? places : undefined,
    repeatsPage: repeated === undefined ? undefined : pageOf(walk, repeated).number,
    changed: changed.filter(isWithin).length || undefined,
    cursorFlaw: cursorFlawOf(last),
    changeAfter:
      changes
        .filter(({ page }) => page === last.number)
        .map(({ what }) => what)
        .join(', ') || undefined,
    unprobed: unprobed.filter(isWithin).length || undefined,
    lostBefore,
    lostInside: inside.length - lostBefore - lostAfter,
    lostAfter,
  };
}

function latencyOf(pages: Page[]): WalkPicture['latency'] {
  const span = Math.max(1, Math.ceil(pages.length / LATENCY_POINTS));
  return Array.from({ length: Math.ceil(pages.length / span) }, (_, n) => {
    const part = pages.slice(n * span, (n + 1) * span);
    return {
      page: n * span + 1,
      ms: Math.round((sum(part, ({ request }) => request.ended - request.began) / part.length) * 10) / 10,
    };
  });
}
