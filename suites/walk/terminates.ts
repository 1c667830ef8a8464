import { count, quote } from '../../harness/common/text.js';
import type { History } from '../../harness/history/history.js';
import type { Walk } from '../../harness/history/operations.js';
import { largestWalkIn } from '../../harness/history/sizes.js';
import { loopOf } from '../../harness/history/walk.js';
import { defineCheck, fail, inconclusive, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import { jump } from '../../harness/workloads/jump.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { POSITION_NOUNS, showPage } from '../exhibits.js';
import { callsOf } from '../losses.js';
import { needPages, neverStill } from '../needs.js';

export const terminates = defineCheck({
  id: 'walk/terminates',
  requirement: 'Following nextCursor reaches a last page.',
  verdicts:
    'Fails if the walk loops, judged by its items and not its cursors, or has --max-stall pages in a row with no new item. Warns if a tool ignores its position only under a value of an enum whose default page holds all. Inconclusive if the page budget ends while items are still new.',
  basis: basis('own', 'response', 'The specification gives nextCursor only when more results exist.'),
  impact: 'Clients that follow cursors loop until memory runs out, or throw at their page limit.',
  impactOnTools: 'A model keeps calling the tool and gets nothing new, until it gives up or its context is full.',
  advice: 'Resume after the place that the cursor marks, and leave nextCursor out when nothing follows.',
  needs: [survey, jump],
  judge(history) {
    const { walk, state } = needPages(history);
    const { ending, pages, items } = walk;
    const seen = `${count(pages.length, 'page')} and ${count(items.distinct, 'item')}`;
    if (ending.kind === 'end')
      return pass(`The walk ended after ${seen}.`, { uncovered: mayBeCapped(history, walk) ? CAPPED : undefined });
    if (ending.kind === 'sample') {
      const farAhead = history.requests.findLast(({ purpose }) => purpose === 'jump')?.answer;
      const showsEnd = farAhead?.kind === 'page' && farAhead.ids.length === 0 && farAhead.next === undefined;
      const { maxPages, isShortOfCalls } = history.list.effort;
      const flag = isShortOfCalls ? '--max-calls' : '--max-pages';
      const uncovered = `Faults beyond the first ${isShortOfCalls ? 'pages' : count(maxPages, 'page')} of a tool. To walk further, raise ${flag}.`;
      if (showsEnd)
        return pass(`The first ${seen} hold no loop, and a position far ahead is an empty last page.`, { uncovered });
      return skip(`The first ${seen} hold no loop. To reach the end, raise ${flag}.`, { uncovered });
    }
    if (ending.kind === 'budget') {
      return inconclusive(
        `The walk reached ${ending.limit} with ${count(items.distinct, 'item')} and no end in sight.`,
        {
          advice: 'If the list is really that long, raise --max-pages. If not, it makes up new items without end.',
          proof: [showPage(pages.at(-1), pages.at(-1)?.next)],
        },
      );
    }
    if (state === 'turbulent') return neverStill(history);
    if (ending.kind === 'broken') return skip(`The walk broke off at page ${pages.length + 1}.`);
    return (
      idlePosition(history, walk) ?? {
        ...(loop(history, walk) ?? stall(walk, ending.lastNew)),
        charges: () => [{ kind: 'stuck', walk: callsOf(walk) }],
      }
    );
  },
});

const CAPPED = 'A hidden cap on a result that ends at a round number. To find one, give a baseline.';

/** 50, 100, 200, 250, 500, 1,000 and so on. */
const mayBeCapped = ({ list, terms }: History, { items }: Walk): boolean =>
  list.kind === 'tool' && !terms.baseline && /^(10|20|25|5)0+$/.test(String(items.length));

/** The position moves under another value of an enum. Under this one it does nothing, and nobody needs it. */
function idlePosition(history: History, walk: Walk): Outcome | undefined {
  const whole = largestWalkIn(history)?.pages[0];
  const { tool, sizes } = history.list;
  const holdsAll =
    whole !== undefined &&
    sizes !== undefined &&
    whole.count <= sizes.usual &&
    whole.count < sizes.largest &&
    !whole.facts.hasMore;
  if (!tool?.changesChoice || loopOf(walk)?.again.number !== 2 || !holdsAll) return undefined;
  return warn(
    `The ${POSITION_NOUNS[history.list.position]} has no effect. A default page holds all ${count(whole.count, history.list.unit)}.`,
    {
      expected: 'later items, or a refusal',
      actual: 'the first page again',
      impact: 'None while a default page holds all. With more items, a model would get the first page again and again.',
      advice: 'Apply the position under this value too, or refuse it there.',
      proof: walk.pages.slice(0, 2).map((page) => showPage(page)),
      explains: ['tool/page-size', 'tool/totals', 'walk/no-duplicates', 'walk/no-gaps'],
    },
  );
}

function loop({ list }: History, walk: Walk): Outcome | undefined {
  const found = loopOf(walk);
  if (!found) return undefined;
  const { again, original, id } = found;
  const from = again.number - 1;
  const position = POSITION_NOUNS[list.position];
  const cause = position === 'cursor' ? `The cursor on page ${from}` : `The ${position} after page ${from}`;
  return fail(`${cause} leads back to page ${original.number}, so the walk never ends.`, {
    expected: `new items after page ${from}, or ${position === 'cursor' ? 'no cursor on it' : 'the end'}`,
    actual: `the ${position} ${quote(again.cursor)} gives ${quote(id)} again`,
    advice:
      from === 1
        ? `The ${position} has no effect. Read it from the request, and pass it on through any gateway or wrapper.`
        : undefined,
    proof: [
      showPage(original, id),
      showPage(walk.pages[from - 1], from === original.number ? id : again.cursor),
      showPage(again, id),
    ],
  });
}

function stall({ pages }: Walk, lastNew: number): Outcome {
  const last = pages.at(-1);
  return fail(
    `After page ${lastNew}, ${count(pages.length - lastNew, 'page')} in a row are empty and still have a cursor.`,
    {
      expected: 'a page without a cursor',
      actual: `page ${pages.length} is empty and has the cursor ${quote(last?.next)}`,
      advice: 'Leave the cursor out when no item follows. To know that, fetch one item more than the page holds.',
      proof: [pages[lastNew - 1], pages[lastNew], last].map((page) => showPage(page, page?.next)),
    },
  );
}
