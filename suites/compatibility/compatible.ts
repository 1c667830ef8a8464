import { TYPESCRIPT_2 } from '../../harness/clients/profiles.js';
import { count, quote } from '../../harness/common/text.js';
import { sameWalk } from '../../harness/history/walk.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { needPaging } from '../needs.js';

export const compatible = defineCheck({
  id: 'clients/compatible',
  on: ['method'],
  requirement: `Paging avoids what is legal but breaks official clients: over ${TYPESCRIPT_2.cap} pages, "" as a cursor, a repeated cursor.`,
  verdicts: 'Warns on any of the three.',
  basis: basis('own', 'guidelines', 'The specification allows all three. The limits are those of the clients.'),
  impact: 'Some clients throw, and others stop early without a word.',
  advice: `Use pages large enough that there are at most ${TYPESCRIPT_2.cap}, and make each cursor a different, non-empty string.`,
  needs: [survey],
  judge(history) {
    const { walk } = needPaging(history);
    // Of a long list, only the first walk keeps the text of its pages.
    const { pages, ending, items } = history.walks.find((each) => sameWalk(each, walk)) ?? walk;
    if (ending.kind !== 'end') return skip('There is no whole walk to judge.');

    const empty = pages.find(({ next }) => next === '');
    if (empty) {
      return warn(`The cursor on page ${empty.number} is "", which the Go and Java SDKs take for the end.`, {
        expected: 'a non-empty cursor',
        actual: `those clients stop at ${empty.start + empty.count} of ${count(items.distinct, 'item')}`,
        impact: 'Clients built on those SDKs stop there without a word, and miss the rest of the list.',
        advice: 'Never issue an empty cursor. Encode the position, or put a prefix before it.',
        proof: [showPage(empty, 'nextCursor')],
      });
    }
    if (pages.length > TYPESCRIPT_2.cap && history.list.isCore) {
      const size = count(Math.ceil(items.length / TYPESCRIPT_2.cap), 'item');
      return warn(
        `The list has ${count(pages.length, 'page')}, and the TypeScript SDK 2 client throws after ${TYPESCRIPT_2.cap}.`,
        {
          expected: `pages of at least ${size}`,
          actual: `${count(pages[0]?.count ?? 0, 'item')} on the first`,
          impact: 'That client, and the Inspector with it, get an error and none of the list.',
          advice: `Put at least ${size} on a page.`,
          proof: [pages[0], pages[TYPESCRIPT_2.cap - 1]].map((page) => showPage(page, page?.next)),
        },
      );
    }
    const seen = new Set<unknown>();
    const repeat = pages.find(({ next }) => seen.has(next) || !seen.add(next));
    if (!repeat) return pass('Nothing here is known to break a client that follows cursors.');
    return warn(
      `The cursor ${quote(repeat.next)} comes again on page ${repeat.number}, which clients can take for a loop.`,
      {
        expected: 'another cursor on each page',
        actual: quote(repeat.next),
        impact: 'A client that guards against loops stops there or throws, and misses the rest of the list.',
        advice: 'Put the position into the cursor, so that each page has another.',
        proof: [pages.find(({ next }) => next === repeat.next), repeat].map((page) => showPage(page, repeat.next)),
      },
    );
  },
});
