import { isNumbered } from '../../paged-list.js';
import { styleOf } from '../inputs.js';
import type { Probe, Sample, Samples } from '../probe.js';
import { pageCountIn, rangeIn } from './counts.js';
import { hasWords, linesOf } from './lines.js';
import { mentionsIn } from './mentions.js';
import { positionsAfter } from './next-position.js';
import { ownNames } from './prose.js';

/** Past the end of any list that a model would page through. */
const FAR_AHEAD = 100_000;

/** First pages at several sizes. The last is the largest. */
export async function firstPagesOf(probe: Probe, { small, usual, large }: Samples): Promise<Sample[]> {
  const { inputs, range } = probe;
  if (!inputs.size) return [usual, large];
  // At half the length, a cut that only happens to fit the first few items goes wrong.
  const linesAnItem = Math.max(1, lineCountOf(small) / (small.size ?? 1));
  const half = Math.ceil(lineCountOf(large) / linesAnItem / 2);
  const isBetween = half > (small.size ?? half) && half <= range.cap;
  const pages = [
    await probe.page(undefined, range.smallest),
    small,
    isBetween ? await probe.page(undefined, half) : undefined,
    lineCountOf(usual) < lineCountOf(large) ? usual : undefined,
    large,
  ];
  return pages.filter((page) => page !== undefined);
}

const lineCountOf = (page: Sample): number => linesOf(page).filter(hasWords).length;

export async function emptyPageOf(probe: Probe): Promise<Sample | undefined> {
  return isNumbered({ position: styleOf(probe.inputs) }) ? probe.page(FAR_AHEAD, probe.range.asked) : undefined;
}

/** A page that starts further on than `first`, which seems to hold so many items. One that `overlaps` may end like it. */
export async function laterPageOf(
  probe: Probe,
  first: Sample,
  held: number,
  empty: Sample | undefined,
): Promise<(Sample & { overlaps: boolean }) | undefined> {
  for (const [n, position] of positionsAfter(probe, first, held).entries()) {
    const page = await probe.page(position, probe.inputs.size && first.size);
    if (!page || isLike(page, empty) || !hasMovedOn(page, first, ownNames(probe.inputs))) continue;
    return { ...page, overlaps: n > 0 && styleOf(probe.inputs) === 'offset' };
  }
  return undefined;
}

/** The page after `later`, if a cursor shows that it is not the last, and so has the whole frame. */
export async function thirdPageOf(probe: Probe, later: Sample | undefined): Promise<Sample | undefined> {
  const cursorOn = (page: Sample | undefined): unknown =>
    page && styleOf(probe.inputs) === 'cursor' ? positionsAfter(probe, page, 0)[0] : undefined;
  const cursor = cursorOn(later);
  const third = cursor === undefined ? undefined : await probe.page(cursor, probe.inputs.size && later?.size);
  return cursorOn(third) === undefined ? undefined : third;
}

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '');

const isLike = (page: Sample, empty: Sample | undefined): boolean =>
  empty !== undefined && withoutNumbers(page.text) === withoutNumbers(empty.text) && lineCountOf(empty) <= 2;

/** A tool that ignores the position gives the same lines again, and those must not be taken for its frame. */
function hasMovedOn(page: Sample, first: Sample, own: string[]): boolean {
  const [lines, earlier] = [linesOf(page), linesOf(first)];
  const isItemLike = (line: string): boolean => hasWords(line) && !tellsPlace(line, own);
  return earlier.some((line) => isItemLike(line) && !lines.includes(line)) && lines.some(isItemLike);
}

const tellsPlace = (line: string, own: string[]): boolean =>
  mentionsIn(line, own).some(({ isLabelled }) => isLabelled) ||
  pageCountIn(line) !== undefined ||
  rangeIn(line) !== undefined;
