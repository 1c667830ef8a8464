import type { PageBlock, WalkPicture } from '../report.js';
import { freshPages, idsOn, loopOf, type Page, pageOf, repeatIndexes, type Walk } from './walk.js';

/** Items that a check has shown to be lost, and where they belong. */
export interface Gap {
  page: number;
  side: 'before' | 'inside' | 'after';
  count: number;
}

/** At most this many pages are drawn singly, so that the picture fits a phone. */
const SINGLE_PAGES = 6;
const DRAWN_ITEMS = 30;
const STALLED_PAGES_DRAWN = 2;
const LATENCY_POINTS = 60;
const ENDINGS = { end: 'end', loop: 'loop', stall: 'stall', broken: 'broken', budget: 'cut', sample: 'cut' } as const;

/** The latency is that of `timed`, a walk that had no other walk of the list beside it. */
export function pictureOf(walk: Walk, gaps: Gap[], timed: Walk): WalkPicture {
  const fresh = freshPages(walk);
  const pages = walk.ending.kind === 'stall' ? walk.pages.slice(0, fresh.length + STALLED_PAGES_DRAWN) : fresh;
  const loopsTo = loopOf(walk)?.original.number;

  const repeating = pages.filter((page) => page.repeats > 0).slice(0, SINGLE_PAGES);
  const troubled = [
    ...(pages.length > fresh.length ? [fresh.length, fresh.length + 1] : []),
    ...gaps.map(({ page }) => page).sort((a, b) => a - b),
    ...repeating.map(({ number }) => number),
  ];
  const byInterest = [1, pages.length, loopsTo ?? 1, ...troubled, 2, 3, 4, 5];
  const singles = [...new Set(byInterest)]
    .filter((number) => number >= 1 && number <= pages.length)
    .slice(0, SINGLE_PAGES);

  const starts = [...new Set(singles.flatMap((number) => [number, number + 1]))]
    .filter((number) => number <= pages.length)
    .sort((a, b) => a - b);
  const blocks = starts.map((start, n) =>
    blockOf(walk, pages.slice(start - 1, (starts[n + 1] ?? pages.length + 1) - 1), gaps),
  );
  return { ending: ENDINGS[walk.ending.kind], blocks, loopsTo, latency: latencyOf(freshPages(timed)) };
}

function blockOf(walk: Walk, pages: Page[], gaps: Gap[]): PageBlock {
  const [first, last] = [pages[0] as Page, pages.at(-1) as Page];
  const inside = gaps.filter(({ page }) => page >= first.number && page <= last.number);
  const lost = (page: Page, side: Gap['side']): number =>
    sum(
      inside.filter((gap) => gap.page === page.number && gap.side === side),
      (gap) => gap.count,
    );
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
    lostBefore,
    lostInside: sum(inside, (gap) => gap.count) - lostBefore - lostAfter,
    lostAfter,
  };
}

function latencyOf(pages: Page[]): WalkPicture['latency'] {
  const span = Math.max(1, Math.ceil(pages.length / LATENCY_POINTS));
  return Array.from({ length: Math.ceil(pages.length / span) }, (_, n) => {
    const part = pages.slice(n * span, (n + 1) * span);
    return { page: n * span + 1, ms: Math.round((sum(part, (page) => page.ms) / part.length) * 10) / 10 };
  });
}

const sum = <T>(values: T[], amount: (value: T) => number): number =>
  values.reduce((total, value) => total + amount(value), 0);
