import type { Content, Layout } from '../model.js';
import type { ToolResult } from '../result.js';
import { boundsIn, type Frame, isMissingFrom } from '../text/frame.js';
import { linesOf, numbersIn } from '../text/lines.js';
import { type Cut, startsOf } from '../text/shapes.js';
import { columnsIn, type Extent, itemOf, linesOfItem } from '../text/text-items.js';

export interface TextShape {
  cut: Cut;
  frame: Frame;
  extent: Extent;
  /** The items stay as they were written, for the user's pattern to find an id in. */
  keepsText: boolean;
  /** The items stand under several headings. */
  isGrouped: boolean;
  /** For the lines of a file: which number in the frame counts them, or -1. */
  lineCounter?: number;
}

/** Items as Markdown or plain lines. */
export const textForm = (shape: TextShape): Layout => ({
  remark: `text, in ${shape.cut.name}`,
  isUnordered: shape.isGrouped,
  hasEqualItems: shape.lineCounter !== undefined,
  isForDisplay: shape.lineCounter === undefined,
  takesAnyLine: shape.cut.kind === 'shapeless',
  split: (result) => splitText(shape, result),
  linesOfItems: (result) =>
    splitText({ ...shape, keepsText: true }, result).items.map((item) => String(item).split('\n')),
});

export function splitText(shape: TextShape, result: ToolResult): Content {
  const { cut, frame, extent, isGrouped, keepsText, lineCounter } = shape;
  const lines = linesOf(result);
  const [from, to] = boundsIn(frame, lines);
  const body = lines.slice(from, to);
  const starts = cut.kind === 'shapeless' && !isGrouped && isMissingFrom(frame, lines) ? [] : startsOf(cut, body);
  const [firstStart] = starts;
  if (firstStart === undefined || isNotice(body.slice(0, firstStart))) return { items: [], frame: result.text };

  const blocks = starts.map((start, n) => linesOfItem(body, start, starts[n + 1] ?? body.length, extent));
  const columns = cut.name === 'table rows' ? columnsIn(lines) : undefined;
  const end = body.indexOf(blocks.at(-1)?.at(-1) ?? '', starts.at(-1)) + 1;
  const around = lines.toSpliced(from + firstStart, end - firstStart).join('\n');
  // A page of one blank line looks just like a page past the end of a file. Only a count can tell them apart.
  const isBlank = lineCounter !== undefined && result.text.trim() === around.trim();
  const kept = isBlank ? blocks.slice(0, numbersIn(around)[lineCounter] ?? 0) : blocks;
  return { items: kept.map((block) => (keepsText ? block.join('\n') : itemOf(block, extent, columns))), frame: around };
}

/** What follows "No contacts found" is advice. The frame of a page with items is not in its body. */
const isNotice = (opening: string[]): boolean =>
  /^\W*(no|nothing)\b.{0,60}\b(found|results?|match\w*)\b/i.test(opening.join(' '));
