import { evidenceOf } from '../../harness/history/walk.js';
import { defineCheck, fail, pass } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { extentOf, needPages } from '../needs.js';

export const pageShape = defineCheck({
  id: 'walk/page-shape',
  only: 'methods',
  requirement: 'A page has an array of identified items, and its cursor is a string under nextCursor.',
  verdicts:
    'Fails on a missing item array, an item without its identity, a nextCursor that is null or not a string, or a cursor under a key such as next_cursor.',
  basis: basis(
    'schema',
    'schema',
    'PaginatedResult has an optional string nextCursor, and each list result a required array.',
  ),
  impact: 'Clients that validate results throw. A cursor under another key goes unseen, so they stop at page 1.',
  advice: 'Spell the key nextCursor, give it a string, and leave it out on the last page. Send [] for no items.',
  async run(list) {
    const { walk } = await needPages(list);
    const page = walk.pages.find(({ flaws }) => flaws.length > 0);
    const flaw = page?.flaws[0];
    if (!flaw) return pass(`All is in place on ${extentOf(walk)}.`);
    return fail(`On page ${page.number}, ${flaw.actual}.`, {
      expected: flaw.expected,
      actual: flaw.actual,
      exchanges: evidenceOf(page),
    });
  },
});
