import { type Arbitrary, constant, constantFrom, nat, oneof, string } from 'fast-check';
import { range } from '../../common/collections.js';
import type { Hurdle, Script, ScriptedPage } from '../../history/scene.js';

/** Below the smallest cap on pages that clients are known to have, so that a cap is not taken for another fault. */
export const MOST_PAGES = 16;
const USUAL_SIZE = 4;
const LONG_PAGES = 100;

const HARD_CURSORS = [
  ' spaces around it ',
  'a+b/c==',
  '100%25&x=%zz#',
  'Ünïcödé-日本語-😀',
  '{"offset":10,"sort":"a\\b"}',
  '007',
  '9007199254740993',
  '0',
  '1e3',
  'null',
  'false',
  `${'8kB+'.repeat(2048)}.`,
];

type Step = Omit<ScriptedPage, 'cursor'> & { cursor?: string };

/** The steps in a row. One without a cursor gets a plain one, and the last gets none. */
export function scriptOf(name: string, steps: Step[], more: Partial<Script> = {}): Script {
  const pages = steps.map((step, n) => ({
    ...step,
    cursor: n === steps.length - 1 ? undefined : (step.cursor ?? `after${n + 1}`),
  }));
  return { name, pages, ...more };
}

const sized = (sizes: number[], hurdle: Hurdle = 'shape'): Step[] => sizes.map((size) => ({ size, hurdle }));
const usual = (pages: number, hurdle?: Hurdle): Step[] =>
  sized(
    range(pages).map(() => USUAL_SIZE),
    hurdle,
  );
const carrying = (cursors: string[]): Step[] =>
  cursors.map((cursor) => ({ size: USUAL_SIZE, cursor, hurdle: 'cursor' }));

export const withSizes = (sizes: number[]): Script => scriptOf('with pages of uneven sizes', sized([...sizes, 1]));
export const withCursors = (cursors: string[]): Script =>
  scriptOf('with unusual cursors', [...carrying([...new Set(cursors)]), ...usual(1)]);

/** These three hold the same number of items, so that what a client shows of them can be compared. */
export const PLAIN = scriptOf('of three plain pages', usual(3));
export const ONE_PAGE = scriptOf('of one page', sized([3 * USUAL_SIZE]));
export const UNEVEN = withSizes([4, 2, 0, 5, 0, 0]);

export const UNUSUAL_CURSORS = withCursors(HARD_CURSORS);
const EMPTY_CURSOR_STEP: Step = { size: USUAL_SIZE, cursor: '', hurdle: 'empty cursor' };
export const EMPTY_CURSOR = scriptOf('with "" as a cursor', [...usual(1), EMPTY_CURSOR_STEP, ...usual(1)]);
export const LONG = scriptOf(`of ${LONG_PAGES} pages`, usual(LONG_PAGES, 'length'));
export const LOOP = scriptOf('whose last page leads back to page 2', sized([1, 1, 1]), { sequel: 'loop' });
export const ENDLESS = scriptOf('that never ends', sized([1, 1]), { sequel: 'endless' });
export const GOES_STALE = scriptOf('whose cursors expire in mid-walk', usual(4), {
  failure: { page: 3, kind: 'stale' },
});
export const BREAKS = scriptOf('whose page 3 fails', usual(4), { failure: { page: 3, kind: 'broken' } });

/** For a client that a person starts. The hurdles that most clients take come first, since the first to stop it hides the rest. */
export const ALL_IN_A_ROW = scriptOf('with the hard cases in a row', [
  ...sized([4, 4, 2, 0, 5]),
  ...carrying(HARD_CURSORS),
  EMPTY_CURSOR_STEP,
  ...usual(LONG_PAGES - HARD_CURSORS.length - 6, 'length'),
]);

export const pageSizes = (): Arbitrary<number> => oneof(constant(0), nat(12));

export const cursors = (): Arbitrary<string> =>
  oneof(
    string({ minLength: 1, maxLength: 30, unit: 'grapheme-ascii' }),
    string({ minLength: 1, maxLength: 12, unit: 'grapheme' }),
    string({ minLength: 1, maxLength: 24, unit: constantFrom(...'0123456789-.e') }),
    string({ minLength: 1, maxLength: 12, unit: constantFrom(...' \t\n+/=%&?#"\'\\<>{}aZ') }),
  );
