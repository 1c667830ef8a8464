import { splitText, type TextShape } from '../forms/text.js';
import { statedOrigin } from '../guessers/position.js';
import { guessNext } from '../guessers/signs.js';
import { styleOf } from '../model.js';
import { givenPlace } from '../patterns.js';
import { wayOnIn } from '../read/signs.js';
import { allFields, type Sample, type Samples } from '../result.js';
import { bestCut } from '../text/best-cut.js';
import { pageCountIn, rangeIn } from '../text/counts.js';
import { bodyOf, withLines } from '../text/frame.js';
import { hasWords, linesOf } from '../text/lines.js';
import { mentionsIn } from '../text/mentions.js';
import { guessSentences, ownNames } from '../text/prose.js';
import { frameFrom, type TextSamples } from '../text/text-layout.js';
import type { Sampler } from './sampler.js';

/** Past the end of any list that a model would page through. */
const FAR_AHEAD = 100_000;
/** The most lines that are tried as a footer which only the last page has. */
const CLOSING_LINES = 2;

/** The pages that tell a text's frame from its items. */
export async function textSamplesOf(sampler: Sampler, samples: Samples): Promise<TextSamples> {
  const { tool, inputs, range } = sampler;
  const { small, large } = samples;
  const first = await firstPagesOf(sampler, samples);
  const isNumbered = inputs.position !== undefined && inputs.position.style !== 'cursor';
  const empty = isNumbered ? await sampler.page(FAR_AHEAD, range.asked) : undefined;
  const start = linesOf(small).length >= linesOf(large).length ? (first[0] as Sample) : small;
  const held = start.size ?? bestCut(frameFrom(tool, inputs, { first }), [small])?.counts[0] ?? 1;
  const later = await laterPageOf(sampler, start, held, empty);
  return { first, start, later, empty, third: await thirdPageOf(sampler, later) };
}

async function firstPagesOf(sampler: Sampler, { small, usual, large }: Samples): Promise<Sample[]> {
  const { inputs, range } = sampler;
  if (!inputs.size) return [usual, large];
  // At half the length, a cut that only happens to fit the first few items goes wrong.
  const linesAnItem = Math.max(1, lineCountOf(small) / (small.size ?? 1));
  const half = Math.ceil(lineCountOf(large) / linesAnItem / 2);
  const isBetween = half > (small.size ?? half) && half <= range.cap;
  const pages = [
    await sampler.page(undefined, range.smallest),
    small,
    isBetween ? await sampler.page(undefined, half) : undefined,
    lineCountOf(usual) < lineCountOf(large) ? usual : undefined,
    large,
  ];
  return pages.filter((page) => page !== undefined);
}

const lineCountOf = (page: Sample): number => linesOf(page).filter(hasWords).length;

/** A page that starts further on than `first`, which seems to hold so many items. */
async function laterPageOf(
  sampler: Sampler,
  first: Sample,
  held: number,
  empty?: Sample,
): Promise<TextSamples['later']> {
  for (const [n, position] of positionsAfter(sampler, first, held).entries()) {
    const page = await sampler.page(position, first.size);
    if (!page || isLike(page, empty) || !hasMovedOn(page, first, ownNames(sampler.inputs))) continue;
    return { ...page, overlaps: n > 0 && styleOf(sampler.inputs) === 'offset' };
  }
  return undefined;
}

export function positionsAfter(sampler: Sampler, page: Sample, held: number): unknown[] {
  const { position } = sampler.inputs;
  if (!position) return [];
  if (position.style === 'cursor') return [cursorIn(sampler, page, page.text)].filter((cursor) => cursor !== undefined);
  // If the first page is the whole list, an offset can still start in the middle of it.
  if (position.style === 'offset') return [position.origin + held, position.origin + 1];
  return statedOrigin(position) === undefined ? [1, 2] : [position.origin + 1];
}

/** The cursor of a page that cannot be taken apart yet: in a field, or in a sentence of the `frame`. */
export function cursorIn({ tool, inputs }: Sampler, page: Sample, frame: string): unknown {
  const place = tool.paging.next ? givenPlace(tool.paging.next) : undefined;
  const next = place ?? inputs.position?.source ?? guessNext(inputs, [allFields(page)])?.value;
  const content = { items: [], frame };
  const signs = { next, sentences: guessSentences(tool, inputs, [content]), statesNext: true, ignored: [] };
  return wayOnIn({ ...inputs, signs }, page, content).next;
}

/** The page after `later`, if a cursor shows that it is not the last, and so has the whole frame. */
async function thirdPageOf(sampler: Sampler, later: Sample | undefined): Promise<Sample | undefined> {
  const cursorOn = (page: Sample | undefined): unknown =>
    page && styleOf(sampler.inputs) === 'cursor' ? cursorIn(sampler, page, page.text) : undefined;
  const cursor = cursorOn(later);
  const third = cursor === undefined ? undefined : await sampler.page(cursor, later?.size);
  return cursorOn(third) === undefined ? undefined : third;
}

/** A last line that is still there when the size should cut it off is no item. */
export async function withClosingLines(
  sampler: Sampler,
  large: Sample,
  shape: TextShape,
  tries = CLOSING_LINES,
): Promise<TextShape> {
  const { length } = splitText(shape, large).items;
  if (tries === 0 || length >= (large.size ?? 0) || length <= sampler.range.smallest) return shape;
  const shorter = await sampler.page(undefined, length - 1);
  if (shorter?.size !== length - 1 || splitText(shape, shorter).items.length < length) return shape;
  const closing = bodyOf(shape.frame, linesOf(large)).findLast(hasWords) ?? '';
  return withClosingLines(sampler, large, { ...shape, frame: withLines(shape.frame, [closing]) }, tries - 1);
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
