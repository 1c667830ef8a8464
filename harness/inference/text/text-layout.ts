import type { Tool } from '../../schema/tool.js';
import { splitText, type TextShape } from '../forms/text.js';
import type { PagingInputs } from '../model.js';
import { isPattern } from '../patterns.js';
import type { Sample } from '../result.js';
import { bestCut, type Fit, ignoresSize, withHeadingByCount } from './best-cut.js';
import { bodyOf, type Frame, withLines } from './frame.js';
import { learnFrame } from './learn-frame.js';
import { hasWords, linesOf, numbersIn } from './lines.js';
import { positionNames } from './prose.js';
import { type Cut, FILE_LINES, hasGroups, startsOf } from './shapes.js';
import { areNumbersIds, type Extent, isField, isNumberedAnew, paragraphsOf } from './text-items.js';

/** The results that show a text's frame apart from its items. */
export interface TextSamples {
  /** First pages at several sizes. The last is the largest. */
  first: Sample[];
  /** The first page that `later` comes after. If the two overlap, they may end alike. */
  start: Sample;
  later?: Sample & { overlaps: boolean };
  third?: Sample;
  empty?: Sample;
}

export interface TextGuess {
  shape: TextShape;
  /** The cut gives as many items as were asked for, or as the text states. */
  isCounted: boolean;
  /** No count and no second page bears it out, so it serves only to find the position. */
  isTentative: boolean;
}

export const frameFrom = (tool: Tool, inputs: PagingInputs, samples: Omit<TextSamples, 'start'>): Frame =>
  learnFrame(
    {
      first: samples.first.map(linesOf),
      later: samples.later && linesOf(samples.later),
      overlaps: samples.later?.overlaps,
      third: samples.third && linesOf(samples.third),
      empty: samples.empty && linesOf(samples.empty),
    },
    { argumentNames: positionNames(tool, inputs), cursorPattern: inputs.position?.source?.pattern },
  );

/** Items as Markdown or plain lines. Undefined if no way of cutting the text fits. */
export function guessText(tool: Tool, inputs: PagingInputs, samples: TextSamples): TextGuess | undefined {
  const { first, later } = samples;
  const compared = frameFrom(tool, inputs, samples);
  const frame = later ? compared : withHeadingByCount(compared, first);
  const fit = bestCut(frame, first, { whole: !later || later.overlaps });
  if (!fit) return undefined;
  const followsSize = inputs.size !== undefined && !ignoresSize(first);
  const isTentative = !isBorneOut(fit, followsSize, samples);
  if (isTentative && followsSize) return undefined;

  const { cut } = fit;
  const extent = extentOf(cut, frame, samples);
  const longest = bodyOf(frame, linesOf(first.at(-1) as Sample));
  const isGrouped = hasGroups(longest, startsOf(cut, longest));
  const keepsText = isPattern(tool.paging.id ?? '');
  // Past the end, a note below the last page's lines is all that there is.
  const below = longest.slice((startsOf(cut, longest).at(-1) ?? 0) + 1).filter(hasWords);
  const note = cut.rule === 'longestBlock' && fit.fits > 0 && below.length === 1 ? below : [];
  const shape: TextShape = { cut, frame: withLines(frame, note), extent, isGrouped, keepsText };
  const lineCounter = cut.name === FILE_LINES ? lineCounterIn(shape, first) : undefined;
  return { shape: { ...shape, lineCounter }, isCounted: fit.fits > 0, isTentative };
}

/** Any text can be cut into lines, so such a cut needs a count that agrees, or a second page to show its frame. */
function isBorneOut({ cut, fits }: Fit, followsSize: boolean, { first, later }: TextSamples): boolean {
  if (fits > 0) return true;
  if (cut.kind !== 'marked') return later !== undefined && !followsSize;
  // Bullets that no size shortens, with no page after them, may be the fields of a single item.
  const lines = linesOf(first[0] as Sample);
  const mayBeFields = cut.name === 'bullets' && startsOf(cut, lines).every((n) => isField(lines[n] ?? ''));
  return later !== undefined || followsSize || !mayBeFields;
}

/** Only an item with another after it is sure to have no footer in it. */
function extentOf(cut: Cut, frame: Frame, { first, start, later }: TextSamples): Extent {
  const itemsIn = (sample: Sample | undefined): string[][][] => {
    const body = sample ? bodyOf(frame, linesOf(sample)) : [];
    return startsOf(cut, body).map((from, n, starts) => paragraphsOf(body, from, starts[n + 1] ?? body.length));
  };
  const inner = itemsIn(first.at(-1)).slice(0, -1);
  const isOneLine = inner.every((item) => item.flat().length === 1);
  const [early = [], late = []] = [start, later].map((sample) => itemsIn(sample).map((item) => item.flat()));
  return {
    paragraphs: isOneLine ? 0 : Math.min(...inner.map(({ length }) => length)),
    isNumberedAnew: isNumberedAnew(early, late),
    isNumberId: areNumbersIds(inner.map((item) => item.flat())) || undefined,
  };
}

/** The number in the frame that has counted the lines of every sample. */
function lineCounterIn(shape: TextShape, samples: Sample[]): number {
  const contents = samples.map((sample) => splitText(shape, sample));
  return numbersIn(contents[0]?.frame ?? '').findIndex((_, n) =>
    contents.every(({ frame, items }) => numbersIn(frame)[n] === items.length),
  );
}
