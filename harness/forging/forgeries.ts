import { generate } from '../generate.js';
import { issuesCursors, type Walk } from '../history/walk.js';
import type { CursorFormat } from '../paging/cursors/format.js';
import { GARBAGE_EXAMPLES, garbage, isGarbage } from '../paging/cursors/garbage.js';
import type { Subject } from '../runner/subject.js';
import { type Edit, edits, exampleEdits, numberEdits } from './edits.js';

export interface Forgery {
  /** An `unjudged` cursor has no agreed answer: the server only has to survive it. */
  kind: 'garbage' | 'unjudged' | 'wrong-type' | 'edit';
  cursor: unknown;
  edit?: Edit;
}

const WRONG_TYPES = [7, true, ['x'], { x: 1 }];

/** Every cursor to forge for a list: the fixed `examples`, whose order never changes, and `more`. */
export function forgeriesFor(
  list: Subject,
  walk: Walk,
  format: CursorFormat | undefined,
): { examples: Forgery[]; more: Forgery[] } {
  const ofKind =
    (kind: Forgery['kind']) =>
    (cursor: unknown): Forgery => ({ kind, cursor });
  const asForgery = (edit: Edit): Forgery => ({ kind: 'edit', cursor: edit.cursor, edit });

  // A tool's position may be a number, and then there is no garbage to send.
  const counts = list.tool?.style === 'offset' || list.tool?.style === 'page';
  if (counts || (list.tool && typeof walk.pages[0]?.next === 'number')) {
    const examples = ['not-a-number', ...WRONG_TYPES.slice(1)].map(ofKind('wrong-type'));
    return { examples, more: counts && issuesCursors(walk) ? numberEdits(walk).map(asForgery) : [] };
  }

  const examples = [
    ...GARBAGE_EXAMPLES.map((text) => ofKind(isGarbage(text, format) ? 'garbage' : 'unjudged')(text)),
    ...['', null].map(ofKind('unjudged')),
    ...WRONG_TYPES.map(ofKind('wrong-type')),
  ];
  const generated = generate(garbage(format), list.settings).map(ofKind('garbage'));
  if (!format) return { examples, more: generated };

  const foreign = list
    .cursorsOfOtherLists()
    .map(({ cursor, method }): Edit => ({ cursor, how: `that ${method} issued`, names: 'unknown' }));
  const tampered = [
    ...exampleEdits(format, walk, list.tool ? 1 : 2),
    ...foreign,
    ...generate(edits(format, walk), list.settings),
  ];
  const seen = new Set<unknown>(['', ...walk.pages.map(({ next }) => next)]);
  const fresh = tampered.filter(
    (edit): edit is Edit => edit !== undefined && !seen.has(edit.cursor) && Boolean(seen.add(edit.cursor)),
  );
  return { examples, more: [...fresh.map(asForgery), ...generated] };
}
