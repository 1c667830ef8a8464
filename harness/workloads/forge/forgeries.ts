import { isNumber } from '../../common/json.js';
import { formatOf, keyBeyondExtremes } from '../../history/cursors.js';
import type { Forgery } from '../../history/operations.js';
import { surveyOf } from '../../history/survey.js';
import { issuesCursors } from '../../history/walk.js';
import { GARBAGE_EXAMPLES, garbage, isGarbage, SORT_EXTREMES } from '../../paging/cursors/garbage.js';
import { isNumbered } from '../../paging/paged-list.js';
import type { Driver } from '../driver.js';
import { casesFor } from '../generate.js';
import { type Edit, edits, exampleEdits, forgeryOf, oddNumbers } from './edits.js';

/** Every cursor to forge for a list: the fixed `examples`, whose order never changes, and `more`. */
export interface Forgeries {
  examples: Forgery[];
  more: Forgery[];
  /** How each edited cursor came about, so that it can be shrunk. */
  edits: Map<Forgery, Edit>;
}

const WRONG_TYPES = [7, true, ['x'], { x: 1 }];
/** Among hundreds of tools, each cannot be sent the cursors of all. */
const MOST_FOREIGN = 7;

const ofKind =
  (kind: Forgery['kind']) =>
  (cursor: unknown): Forgery => ({ kind, cursor });

export function forgeriesFor(list: Driver, siblings: Driver[]): Forgeries {
  const { walk } = list.survey;
  const traits = list.history.list;
  const made = new Map<Forgery, Edit>();
  // A URI has no types, so any value there is text.
  const wrongTypes = traits.method === 'resources/read' ? [] : WRONG_TYPES;

  // Where the position is a number there is no garbage to send. A list method's cursor must be a string.
  // A key that is read from a text has lost its type.
  const next = walk.pages[0]?.next;
  const { areKeys = false, types = [] } = traits.tool?.positions ?? {};
  const takesNumbers = types.includes('integer') || types.includes('number');
  const isNumeric =
    isNumber(next) || (areKeys && /^\d+$/.test(String(next))) || (takesNumbers && !types.includes('string'));
  if (isNumbered(traits) || (traits.refusal.level === 'own' && isNumeric)) {
    const examples = ['not-a-number', ...wrongTypes.slice(1)].map(ofKind('wrong-type'));
    return { examples, more: isNumbered(traits) && issuesCursors(walk) ? oddNumbers(walk) : [], edits: made };
  }

  // An object or an array is a key, and the server alone knows which keys are no position.
  if (typeof next === 'object' && traits.tool)
    return {
      examples: ['x', 7, true].map(ofKind('wrong-type')),
      more: [{}, { x: 1 }, []].map(ofKind('unjudged')),
      edits: made,
    };

  const format = formatOf(walk);
  const examples = [
    ...GARBAGE_EXAMPLES.map((text) => ofKind(isGarbage(text, format) ? 'garbage' : 'unjudged')(text)),
    ...['', null, SORT_EXTREMES.high[1], ...keyBeyondExtremes(walk)].map(ofKind('unjudged')),
    ...wrongTypes.slice(Number(takesNumbers)).map(ofKind('wrong-type')),
  ];
  const generated = casesFor(list, 'garbage', garbage(format)).map(ofKind('garbage'));
  if (!format) return { examples, more: generated, edits: made };

  const seen = new Set<unknown>(['', ...walk.pages.map(({ next }) => next)]);
  const isFresh = ({ cursor }: Forgery): boolean => !seen.has(cursor) && Boolean(seen.add(cursor));
  const fixed = exampleEdits(format, walk, list.effort.editedCursors);
  for (const edit of [...fixed, ...casesFor(list, 'edits', edits(format, walk))]) {
    const forgery = forgeryOf(edit, format, walk);
    if (forgery && isFresh(forgery)) made.set(forgery, edit);
  }
  const foreign = foreignCursors(list, siblings).filter(isFresh).slice(0, MOST_FOREIGN);
  return { examples, more: [...made.keys(), ...foreign, ...generated], edits: made };
}

function foreignCursors(list: Driver, siblings: Driver[]): Forgery[] {
  return siblings.flatMap(({ history }): Forgery[] => {
    const cursor = surveyOf(history)?.walk.pages[0]?.next;
    const issuer = history.list.tool?.name ?? history.list.method;
    // One tool with other arguments may rightly take its own cursors.
    const isOwn = issuer === (list.history.list.tool?.name ?? list.history.list.method);
    // An id that the caller takes from an item may well be that of an item in another list too.
    const takesKeys = list.history.list.tool?.positions.areKeys;
    return !isOwn && !takesKeys && typeof cursor === 'string'
      ? [{ kind: 'edit', cursor, how: `that ${issuer} issued`, names: 'unknown' }]
      : [];
  });
}
