import type { Content, Layout } from '../layout.js';
import { isPattern } from '../patterns.js';
import type { Probe, Sample, Samples } from '../probe.js';
import type { ToolResult } from '../result.js';
import type { Fit } from './best-cut.js';
import { bestCut, ignoresSize, learnHeadingByCount } from './best-cut.js';
import { withBlankPages } from './file-lines.js';
import type { Frame } from './frame.js';
import { learnFrame } from './learn-frame.js';
import { hasWords, linesOf } from './lines.js';
import { positionNames } from './prose.js';
import type { Cut } from './shapes.js';
import { FILE_LINES, isTableRule } from './shapes.js';
import type { Extent } from './text-items.js';
import { cellsOf, isField, isNumberedAnew, itemOf, linesOfItem, paragraphsOf } from './text-items.js';
import { emptyPageOf, firstPagesOf, laterPageOf, thirdPageOf } from './text-samples.js';

/** The most lines that are tried as a footer which only the last page has. */
const CLOSING_LINES = 2;

/** Items as Markdown or plain lines. Undefined if no way of cutting the text fits. */
export async function textLayout(probe: Probe, samples: Samples): Promise<Layout | undefined> {
  const { small, large } = samples;
  const isOnlyJson = large.data !== undefined && large.prose.trim() === '';
  if (large.text.trim() === '' || isOnlyJson) return undefined;

  const firstPages = await firstPagesOf(probe, samples);
  const first = firstPages.map(linesOf);
  const names = positionNames(probe);
  const empty = await emptyPageOf(probe);
  const held = small.size ?? bestCut(learnFrame({ first }, names), [small])?.counts[0] ?? 1;
  const start = isWhole(small, large) ? (firstPages[0] as Sample) : small;
  const later = await laterPageOf(probe, start, start.size ?? held, empty);
  const third = await thirdPageOf(probe, later);

  const frame = learnFrame(
    {
      first,
      third: third && linesOf(third),
      later: later && linesOf(later),
      overlaps: later?.overlaps,
      empty: empty && linesOf(empty),
    },
    names,
  );
  if (!later) learnHeadingByCount(frame, firstPages);
  const fit = bestCut(frame, firstPages, { whole: !later || later.overlaps });
  if (!fit) return undefined;
  const isGuess = !isBorneOut(fit, probe, firstPages, later);
  const sizeCountsOtherThings = probe.inputs.size !== undefined && !ignoresSize(firstPages);
  if (isGuess && (probe.inputs.position || sizeCountsOtherThings)) return undefined;

  const extent = extentOf(fit.cut, frame, { ...samples, small: start }, later);
  const layout = layoutFor(fit.cut, frame, extent, isPattern(probe.caller.paging.id ?? ''));
  if (layout.isShapeless && fit.fits > 0) await learnClosingLines(probe, large, layout, frame);
  return fit.cut.name === FILE_LINES ? withBlankPages(layout, firstPages) : { ...layout, isGuess };
}

const isWhole = (small: Sample, large: Sample): boolean => linesOf(small).length >= linesOf(large).length;

/** Any text can be cut into lines, so such a cut needs a count that agrees, or a second page to show its frame. */
function isBorneOut({ cut, fits }: Fit, { inputs }: Probe, firstPages: Sample[], later?: Sample): boolean {
  if (fits > 0) return true;
  const followsSize = inputs.size !== undefined && !ignoresSize(firstPages);
  if (cut.kind !== 'marked') return later !== undefined && !followsSize;
  // Bullets that no size shortens, with no page after them, may be the fields of a single item.
  return later !== undefined || followsSize || cut.name !== 'bullets' || !mayBeFields(cut, firstPages);
}

function mayBeFields(cut: Cut, firstPages: Sample[]): boolean {
  const lines = linesOf(firstPages[0] as Sample);
  return cut.starts(lines).every((n) => isField(lines[n] ?? ''));
}

/** Only an item with another after it is sure to have no footer in it. */
function extentOf(cut: Cut, frame: Frame, { small, large }: Samples, later: Sample | undefined): Extent {
  const itemsIn = (sample: Sample | undefined): string[][][] => {
    const body = sample ? frame.bodyOf(linesOf(sample)) : [];
    return cut.starts(body).map((from, n, starts) => paragraphsOf(body, from, starts[n + 1] ?? body.length));
  };
  const inner = itemsIn(large).slice(0, -1);
  const isOneLine = inner.every((item) => item.flat().length === 1);
  const [first = [], second = []] = [small, later].map((sample) => itemsIn(sample).map((item) => item.flat()));
  return {
    paragraphs: isOneLine ? 0 : Math.min(...inner.map(({ length }) => length)),
    isNumberedAnew: isNumberedAnew(first, second),
  };
}

/** With `asText`, the items stay as they were written, for the user's pattern to find an id in. */
function layoutFor(cut: Cut, frame: Frame, extent: Extent, asText: boolean): Layout {
  const isShapeless = cut.kind === 'shapeless';
  function split(result: ToolResult): Content {
    const lines = linesOf(result);
    const [from, to] = frame.boundsIn(lines);
    const body = lines.slice(from, to);
    const starts = isShapeless && frame.isMissingFrom(lines) ? [] : cut.starts(body);
    const [firstStart] = starts;
    if (firstStart === undefined) return { items: [], frame: result.text };

    const blocks = starts.map((start, n) => linesOfItem(body, start, starts[n + 1] ?? body.length, extent));
    const columns = cut.name === 'table rows' ? columnsIn(lines) : undefined;
    const end = body.indexOf(blocks.at(-1)?.at(-1) ?? '', starts.at(-1)) + 1;
    return {
      items: blocks.map((block) => (asText ? block.join('\n') : itemOf(block, extent, columns))),
      frame: lines.toSpliced(from + firstStart, end - firstStart).join('\n'),
    };
  }
  return { unit: 'item', description: `text, in ${cut.name}`, isShapeless, split };
}

function columnsIn(lines: string[]): string[] {
  const head = lines[lines.findIndex(isTableRule) - 1];
  return head === undefined ? [] : cellsOf(head);
}

/** A last line that is still there when the size should cut it off is no item. */
async function learnClosingLines(probe: Probe, large: Sample, layout: Layout, frame: Frame): Promise<void> {
  if (!probe.inputs.size) return;
  for (let tries = 0; tries < CLOSING_LINES; tries++) {
    const { length } = layout.split(large).items;
    if (length >= (large.size ?? 0) || length <= probe.range.smallest) return;
    const shorter = await probe.page(undefined, length - 1);
    if (!shorter || layout.split(shorter).items.length < length) return;
    frame.add(frame.bodyOf(linesOf(large)).findLast(hasWords) ?? '');
  }
}
