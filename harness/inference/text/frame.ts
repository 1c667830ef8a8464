import { captured, patternOf } from '../patterns.js';
import { hasWords } from './lines.js';
import { mentionsIn } from './mentions.js';

/** No heading or footer has more lines than this, and none of its lines is longer than that. */
export const MOST_LINES = 12;
const LONGEST_LINE = 10_000;

/** The lines that stand before and after the items, whatever their numbers and their cursor. */
export interface Frame {
  templates: string[];
  /** The names under which a sentence may tell a position, and the pattern of a cursor that it tells under none. */
  argumentNames: string[];
  cursorPattern?: string;
  /** Every page with items has begun with one of these lines. */
  isHeaded: boolean;
  /** The items stand between code fences. Otherwise a fence may be a line of a file. */
  isFenced: boolean;
}

export function templateOf({ argumentNames, cursorPattern }: Frame, line: string): string {
  // A table's head is padded to the widest cell of its page.
  let text = line.slice(0, LONGEST_LINE).replace(/(?<=\S) {2,}/g, ' ');
  const told = mentionsIn(text, argumentNames).filter(({ name, isLabelled }) => isLabelled || !/^page$/i.test(name));
  const cursors = [cursorPattern && captured(patternOf(cursorPattern), text), ...told.map(({ value }) => value)];
  for (const cursor of cursors) if (cursor) text = text.replace(cursor, '0');
  return inSingular(text.replace(/[\w=+/-]{20,}|\b(true|false)\b|-?\d[\d,]*(\.\d+)?/g, '0'));
}

const inSingular = (text: string): string => text.replace(/\bare\b/g, 'is').replace(/s\b/g, '');

const isInFrame = (frame: Frame, line: string): boolean => frame.templates.includes(templateOf(frame, line));

export const withLines = (frame: Frame, lines: string[]): Frame => ({
  ...frame,
  templates: [...frame.templates, ...lines.map((line) => templateOf(frame, line))],
});

/** Pages with items all begin alike, and this one does not. */
export const isMissingFrom = (frame: Frame, lines: string[]): boolean =>
  frame.isHeaded && !lines.slice(0, 2 * MOST_LINES).some((line) => isInFrame(frame, line));

/** The indexes between which the items lie, with the blank lines beside them. */
export function boundsIn(frame: Frame, lines: string[]): [from: number, to: number] {
  const from = depthIn(frame, lines);
  // After the closing fence, the last page may have a line that no sample had.
  const closing = frame.isFenced ? lines.slice(-MOST_LINES).reverse().indexOf('```') + 1 : 0;
  return [from, Math.max(from, lines.length - Math.max(closing, depthIn(frame, lines.slice(from).reverse())))];
}

export const bodyOf = (frame: Frame, lines: string[]): string[] => lines.slice(...boundsIn(frame, lines));

function depthIn(frame: Frame, edge: string[]): number {
  const firstOther = edge.findIndex((line) => hasWords(line) && !isInFrame(frame, line) && !pointsBack(frame, line));
  const framing = firstOther === -1 ? edge : edge.slice(0, firstOther);
  return framing.findLastIndex((line) => hasWords(line) || (frame.isFenced && line.startsWith('```'))) + 1;
}

/** No first page has such a line, so the samples may not have shown it. */
const pointsBack = ({ argumentNames }: Frame, line: string): boolean =>
  mentionsIn(line, argumentNames).some(
    ({ name, direction, isLabelled }) => isLabelled && direction === 'prev' && argumentNames.includes(name),
  );
