import type { TextLayout } from '../model.js';
import type { Content } from '../read/split.js';
import type { ToolResult } from '../result.js';
import { boundsIn, isMissingFrom } from './frame.js';
import { linesOf } from './lines.js';
import { isTableRule, startsOf } from './shapes.js';
import { cellsOf, itemOf, linesOfItem } from './text-items.js';

export const numbersIn = (frame: string): number[] => (frame.match(/\d{1,15}/g) ?? []).map(Number);

export function splitText(layout: TextLayout, result: ToolResult): Content {
  const { cut, frame, extent, isGrouped, keepsText, lineCounter } = layout;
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

export function columnsIn(lines: string[]): string[] {
  const head = lines[lines.findIndex(isTableRule) - 1];
  return head === undefined ? [] : cellsOf(head);
}
