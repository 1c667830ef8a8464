import { styleOf } from '../inputs.js';
import type { Content, Layout } from '../layout.js';
import { allFields, Markers } from '../markers.js';
import { isPattern } from '../patterns.js';
import type { Probe, Sample, Samples } from '../probe.js';
import type { ToolResult } from '../result.js';
import type { LineSamples } from './frame.js';
import { Frame, hasWords, linesOf } from './frame.js';
import { ownNames, Prose } from './prose.js';
import { rangeIn, speaksOfPaging } from './sentences.js';
import type { Cut } from './shapes.js';
import { cutsFor, isTableRule } from './shapes.js';
import type { Extent } from './text-items.js';
import { cellsOf, isNumberedAnew, itemOf, linesOfItem, paragraphsOf } from './text-items.js';

/** Past the end of any list that a model would page through. */
const FAR_AHEAD = 100_000;
/** The most lines that are tried as a footer which only the last page has. */
const CLOSING_LINES = 2;

/** Items as Markdown or plain lines. Undefined if no way of cutting the text fits. */
export async function textLayout(probe: Probe, samples: Samples): Promise<Layout | undefined> {
  const { usual, small, large } = samples;
  if (large.text.trim() === '' || (large.data !== undefined && large.prose.trim() === '')) return undefined;
  const { inputs, range } = probe;
  const own = ownNames(inputs);
  // At half the length, a cut that only happens to fit the first few items goes wrong.
  const half = Math.ceil(
    linesOf(large).filter(hasWords).length /
      Math.max(2, (2 * linesOf(small).filter(hasWords).length) / (small.size ?? 1)),
  );
  const middle =
    inputs.size && half > (small.size ?? half) && half <= range.cap ? await probe.page(undefined, half) : undefined;
  const firstPages = [small, usual, large, ...(middle ? [middle] : [])];
  const lines: LineSamples = { small: linesOf(small), large: linesOf(large), others: firstPages.slice(1).map(linesOf) };

  const guess = bestCut(new Frame(lines, own), firstPages);
  const later = await pageAfter(probe, small, guess?.countIn(small));
  const isNumbered = inputs.position && inputs.position.style !== 'cursor';
  const empty = isNumbered && guess?.cut.kind !== 'marked' ? await probe.page(FAR_AHEAD, range.asked) : undefined;
  const frame = new Frame({ ...lines, later: later && linesOf(later), empty: empty && linesOf(empty) }, own);
  const best = bestCut(frame, firstPages);
  const isTelling =
    best &&
    (best.fits > 0 ||
      best.cut.kind === 'marked' ||
      (later && later.text !== small.text) ||
      speaksOfPaging(small.text, own));
  if (!best || !isTelling) return undefined;

  const layout = layoutFor(
    best.cut,
    frame,
    extentOf(best.cut, frame, samples, later),
    isPattern(probe.caller.paging.id ?? ''),
  );
  if (layout.isShapeless && best.fits > 0) await learnClosingLines(probe, large, layout, frame);
  return layout;
}

function pageAfter(probe: Probe, small: Sample, held = 1): Promise<Sample | undefined> | undefined {
  const { inputs, caller, origin = 1 } = probe;
  const prose = new Prose(caller.parameters, inputs);
  const content = { items: [], frame: small.text };
  prose.learn([content], origin);
  const markers = new Markers(inputs, caller.paging);
  markers.learn(allFields(small));
  const cursor = markers.read(small).next ?? prose.read(content).hint?.value;
  const position = { cursor, offset: origin + held, page: origin + 1, none: undefined }[styleOf(inputs)];
  return position === undefined ? undefined : probe.page(position, inputs.size && small.size);
}

interface Fit {
  cut: Cut;
  /** The samples in which it finds as many items as were asked for, or as the text states. */
  fits: number;
  countIn(sample: Sample): number;
}

function bestCut(frame: Frame, samples: Sample[]): Fit | undefined {
  const bodyOf = (sample: Sample): string[] => linesOf(sample).slice(...frame.bodyOf(linesOf(sample)));
  const bodies = new Map(samples.map((sample) => [sample, bodyOf(sample)]));
  const all = cutsFor([...bodies.values()]).map((cut): Fit => {
    const countIn = (sample: Sample): number => cut.starts(bodies.get(sample) ?? []).length;
    const isRight = (sample: Sample): boolean => {
      const range = rangeIn(sample.text);
      return countIn(sample) === sample.size || (range !== undefined && countIn(sample) === range.to - range.from + 1);
    };
    return { cut, countIn, fits: samples.filter(isRight).length };
  });
  const most = Math.max(...all.map(({ fits }) => fits));
  const longest = ({ countIn }: Fit): number => Math.max(...samples.map(countIn));
  const best = all.filter((fit) => fit.fits === most && longest(fit) > 0);
  const marked = best.filter(({ cut }) => cut.kind === 'marked');
  if (most > 0) return best.find(({ cut }) => cut.kind !== 'shapeless') ?? best[0];

  // With nothing to count by, the first mark that repeats starts the items, and the others are inside them.
  const opens = ({ cut }: Fit): boolean =>
    [...bodies.values()].every((body) => cut.starts(body)[0] === body.findIndex(hasWords));
  return (
    marked.find((fit) => longest(fit) > 1) ??
    marked.find(({ cut }) => cut.name !== 'sections') ??
    best.find((fit) => fit.cut.kind === 'labelled' && longest(fit) > 1 && opens(fit)) ??
    best.find((fit) => fit.cut.name === 'paragraphs' && longest(fit) > 2) ??
    best.find((fit) => fit.cut.kind === 'shapeless' && longest(fit) > 1)
  );
}

/** Only an item with another after it is sure to have no footer in it. */
function extentOf(cut: Cut, frame: Frame, { small, large }: Samples, later: Sample | undefined): Extent {
  const itemsIn = (sample: Sample | undefined): string[][][] => {
    const body = sample ? linesOf(sample).slice(...frame.bodyOf(linesOf(sample))) : [];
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
    const [from, to] = frame.bodyOf(lines);
    const body = lines.slice(from, to);
    const starts = isShapeless && frame.isMissingFrom(lines) ? [] : cut.starts(body);
    const blocks = starts.map((start, n) => linesOfItem(body, start, starts[n + 1] ?? body.length, extent));
    const rule = lines.findIndex(isTableRule);
    const columns = cut.name === 'table rows' ? (rule > 0 ? cellsOf(lines[rule - 1] as string) : []) : undefined;
    const end = body.indexOf(blocks.at(-1)?.at(-1) ?? '', starts.at(-1)) + 1;
    const around =
      starts.length === 0 ? lines : [...lines.slice(0, from + (starts[0] as number)), ...lines.slice(from + end)];
    return {
      items: blocks.map((block) => (asText ? block.join('\n') : itemOf(block, extent, columns))),
      frame: around.join('\n'),
    };
  }
  return { unit: 'item', description: `text, in ${cut.name}`, isShapeless, split };
}

/** A last line that is still there when the size should cut it off is no item. */
async function learnClosingLines(probe: Probe, large: Sample, layout: Layout, frame: Frame): Promise<void> {
  for (let tries = 0; tries < CLOSING_LINES; tries++) {
    const { length } = layout.split(large).items;
    if (!probe.inputs.size || length >= (large.size ?? 0) || length <= probe.range.smallest) return;
    const shorter = await probe.page(undefined, length - 1);
    if (!shorter || layout.split(shorter).items.length < length) return;
    const lines = linesOf(large);
    frame.add(lines.slice(...frame.bodyOf(lines)).findLast(hasWords) ?? '');
  }
}
