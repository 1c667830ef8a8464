import { range, smallest } from '../../common/collections.js';
import type { Sample } from '../result.js';
import { partIn, rangeIn, totalsIn } from './counts.js';
import { bodyOf, boundsIn, type Frame, withLines } from './frame.js';
import { hasWords, linesOf } from './lines.js';
import { type Cut, cutsFor, FILE_LINES, startsOf } from './shapes.js';

export interface Fit {
  cut: Cut;
  /** The items that it finds in each sample. */
  counts: number[];
  /** The samples in which that is as many as were asked for, or as the text states. */
  fits: number;
}

/** What a sample says of the number of its items. The longest holds fewer than its size if the list is short. */
interface Expected {
  size?: number;
  stated: number[];
  isLongest: boolean;
}

/** The most lines that are tried as a heading which no other page has shown. */
const MOST_HEADING_LINES = 4;

/** The way of cutting these first pages into items that agrees best with their sizes, or with a total if they are `whole`. */
export function bestCut(frame: Frame, samples: Sample[], { whole = false } = {}): Fit | undefined {
  const bodies = samples.map((sample) => bodyOf(frame, linesOf(sample)));
  const isSized = !ignoresSize(samples);
  const lengths = bodies.map((body) => body.filter(hasWords).length);
  // The 3 of "3 of 40" counts the page if it changes with the size.
  const parts = samples.map((sample) => partIn(frameTextOf(sample, frame)));
  const countsPage = new Set(parts.filter(Boolean)).size > 1;
  const expected = samples.map(
    (sample, n): Expected => ({
      size: isSized ? sample.size : undefined,
      stated: countsStatedIn(sample, frame, whole || (countsPage && parts[n] !== undefined)),
      isLongest: lengths[n] === Math.max(...lengths),
    }),
  );
  const all = cutsFor(bodies).map((cut): Fit => {
    const counts = bodies.map((body) => startsOf(cut, body).length);
    return { cut, counts, fits: fitsOf(counts, expected) };
  });
  const most = Math.max(...all.map(({ fits }) => fits));
  const fitting = all.filter((fit) => fit.fits === most && longest(fit) > 0);
  if (most === 0) return fitting.find((fit) => isOneShort(fit, expected)) ?? likeliestByShape(fitting, bodies);
  const growing = fitting.filter((fit) => explainsGrowth(fit, expected));
  const best = growing.length > 0 ? growing : fitting;
  // A file may have its first blank line, or its first line of another shape, after the samples end.
  const isFile = samples.every((sample) => /\blines?\b/i.test(frameTextOf(sample, frame)));
  const hasSizes = samples.some(({ size }) => size !== undefined);
  return best.find(({ cut }) => isFile && cut.name === FILE_LINES) ?? likeliestByCount(best, hasSizes);
}

export const ignoresSize = (samples: Sample[]): boolean =>
  samples.some(({ size }) => size !== samples[0]?.size) && samples.every(({ text }) => text === samples[0]?.text);

function fitsOf(counts: number[], expected: Expected[]): number {
  const isExact = ({ size, stated }: Expected, n: number): boolean => [size, ...stated].includes(counts[n]);
  const isWholeList = ({ size = 0, isLongest }: Expected, n: number): boolean => isLongest && (counts[n] ?? 0) < size;
  // Any text is one item, so a cut that fits only a page of one does so by chance.
  const isTested = expected.some((each, n) => isExact(each, n) && (counts[n] ?? 0) > 1);
  const isPair = counts[0] === 1 && expected.slice(1).every(({ isLongest }, n) => isLongest && counts[n + 1] === 2);
  return isTested || isPair ? expected.filter((each, n) => isExact(each, n) || isWholeList(each, n)).length : 0;
}

/** What the longest page has beyond a full one is more items. The two lines of one paragraph also fit a size of 2. */
const explainsGrowth = (fit: Fit, expected: Expected[]): boolean =>
  expected.every(({ size, isLongest }, n) => isLongest || fit.counts[n] !== size || (size ?? 0) < longest(fit));

/** A faulty tool may give an item too few at every size. Without a mark, that item may as well be one that we took for frame. */
const isOneShort = ({ cut, counts }: Fit, expected: Expected[]): boolean =>
  cut.kind === 'marked' && new Set(counts.filter((count, n) => count > 0 && count + 1 === expected[n]?.size)).size > 1;

/** With no other page to compare, the first lines are a heading if the counts come right without them. */
export function withHeadingByCount(frame: Frame, samples: Sample[]): Frame {
  const body = bodyOf(frame, linesOf(samples[0] as Sample));
  const opening = body.filter(hasWords).slice(0, -1).slice(0, MOST_HEADING_LINES);
  const frames = range(opening.length + 1).map((lines) => withLines(frame, opening.slice(0, lines)));
  const scored = frames.map((each) => ({ each, fits: bestCut(each, samples, { whole: true })?.fits ?? 0 }));
  return smallest(scored, ({ fits }) => -fits)?.each ?? frame;
}

function frameTextOf(sample: Sample, frame: Frame): string {
  const lines = linesOf(sample);
  const [from, to] = boundsIn(frame, lines);
  return lines.toSpliced(from, to - from).join('\n');
}

function countsStatedIn(sample: Sample, frame: Frame, isWhole: boolean): number[] {
  const around = frameTextOf(sample, frame);
  const span = rangeIn(around);
  // A page that says "3 of 4" holds 3, whatever a cut into 4 might fit.
  const part = partIn(around);
  const counts = part === undefined ? totalsIn(around) : [Number(part)];
  const totals = isWhole ? counts.filter((total) => total !== undefined) : [];
  return [...(span ? [span.to - span.from + 1] : []), ...totals.filter((total) => total <= (sample.size ?? total))];
}

const longest = ({ counts }: Fit): number => Math.max(...counts);

function likeliestByCount(best: Fit[], hasSizes: boolean): Fit | undefined {
  const named = (name: string): Fit | undefined => best.find(({ cut }) => cut.name === name);
  const shaped = best.find(({ cut }) => cut.kind !== 'shapeless');
  // Lines that merely begin with the same word may be followed by one that does not.
  if (shaped) return shaped.cut.kind === 'worded' ? (named('lines') ?? shaped) : shaped;
  // Two paragraphs of two lines also fit as the two lines of the first, and only another size tells them apart.
  return hasSizes ? best[0] : (named('paragraphs') ?? best[0]);
}

/** With nothing to count by, the first mark that repeats starts the items, and the others are inside them. */
function likeliestByShape(best: Fit[], bodies: string[][]): Fit | undefined {
  const opensEachPage = ({ cut }: Fit): boolean =>
    bodies.every((body) => startsOf(cut, body)[0] === body.findIndex(hasWords));
  const marked = best.filter(({ cut }) => cut.kind === 'marked');
  const repeating = best.filter((fit) => longest(fit) > 1);
  return (
    repeating.find(({ cut }) => cut.kind === 'marked') ??
    marked.find(({ cut }) => cut.name !== 'sections') ??
    repeating.find((fit) => fit.cut.kind === 'labelled' && opensEachPage(fit)) ??
    repeating.find((fit) => fit.cut.name === 'paragraphs' && longest(fit) > 2) ??
    repeating.find(({ cut }) => cut.kind === 'shapeless')
  );
}
