import { styleOf } from '../inputs.js';
import { allFields, Markers } from '../markers.js';
import { captured, isPattern, patternOf } from '../patterns.js';
import type { Probe } from '../probe.js';
import type { ToolResult } from '../result.js';
import { Prose } from './prose.js';

/** Positions that may come after a first page of so many items. They are needed before a page can be taken apart. */
export function positionsAfter(probe: Probe, page: ToolResult, held: number): unknown[] {
  const { inputs, origin } = probe;
  switch (styleOf(inputs)) {
    case 'cursor':
      return [cursorIn(probe, page, page.text)].filter((cursor) => cursor !== undefined);
    case 'offset':
      // If the first page is the whole list, an offset can still start in the middle of it.
      return [held, 1].map((skipped) => (origin ?? 0) + skipped);
    case 'page':
      return origin === undefined ? [1, 2] : [origin + 1];
    case 'none':
      return [];
  }
}

/** By the user's pattern, in a field, or in a sentence of the `frame`. */
export function cursorIn({ caller, inputs }: Probe, page: ToolResult, frame: string): unknown {
  const { next = '' } = caller.paging;
  if (isPattern(next)) return captured(patternOf(next), page.text);
  const markers = new Markers(inputs, caller.paging);
  markers.learn(allFields(page));
  const prose = new Prose(caller.parameters, inputs);
  const content = { items: [], frame };
  prose.learn([content], 0);
  return markers.read(page).next ?? prose.read(content).hint?.value;
}
