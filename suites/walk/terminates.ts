import { evidenceOf, loopOf } from '../../harness/history/walk.js';
import { defineCheck, fail, inconclusive, pass, skip } from '../../harness/runner/check.js';
import type { Subject } from '../../harness/runner/subject.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needPages, neverStill } from '../needs.js';

const FAR_AHEAD = 1_000_000;

export const terminates = defineCheck({
  id: 'walk/terminates',
  requirement: 'Following nextCursor reaches a last page.',
  verdicts:
    'Fails if the walk loops, judged by its items and not its cursors, or has --max-stall pages in a row with no new item. Inconclusive if the page budget ends while items are still new.',
  basis: basis('own', 'response', 'The specification gives nextCursor only when more results exist.'),
  impact: 'Clients that follow cursors loop until memory runs out, or throw at their page limit.',
  advice: 'Resume after the place that the cursor marks, and leave nextCursor out when nothing follows.',
  async run(list) {
    const { walk, state } = await needPages(list);
    const { ending, pages, items } = walk;
    const seen = `${count(pages.length, 'page')} and ${count(items.distinct, 'item')}`;
    if (ending.kind === 'end') return pass(`The walk ended after ${seen}.`);
    if (ending.kind === 'sample' && (await endsFarAhead(list)))
      return pass(`The first ${seen} hold no loop, and a position far ahead is an empty last page.`);
    if (ending.kind === 'sample') return skip(`The first ${seen} hold no loop. To reach the end, raise --max-pages.`);
    if (ending.kind === 'budget')
      return inconclusive(
        `The walk reached ${ending.limit} with ${count(items.distinct, 'item')} and no end in sight.`,
      );
    if (state === 'restless') return neverStill(list);
    if (ending.kind === 'broken') return skip(`The walk broke off at page ${pages.length + 1}.`);

    const lastNew = pages[ending.lastNew - 1];
    const loop = loopOf(walk);
    if (!loop) {
      return fail(
        `After page ${ending.lastNew}, ${count(pages.length - ending.lastNew, 'page')} in a row are empty and still have a cursor.`,
        {
          expected: 'a page without a cursor',
          actual: `page ${pages.length} is empty and has the cursor ${quote(pages.at(-1)?.next)}`,
          exchanges: evidenceOf(lastNew, pages[ending.lastNew], pages.at(-1)),
        },
      );
    }
    const { again, original, id } = loop;
    const from = again.number - 1;
    return fail(`The cursor on page ${from} leads back to page ${original.number}, so the walk never ends.`, {
      expected: `new items after page ${from}, or no cursor on it`,
      actual: `the cursor ${quote(again.cursor)} gives ${quote(id)} again`,
      exchanges: evidenceOf(original, pages[from - 1], again),
    });
  },
});

/** A result too long to walk can still show its end, if we may choose the position. */
async function endsFarAhead(list: Subject): Promise<boolean> {
  if (list.tool?.style !== 'offset' && list.tool?.style !== 'page') return false;
  const total = (await list.history()).walk.pages[0]?.facts.total ?? 0;
  const answer = await list.fetch(Math.max(FAR_AHEAD, total + 1));
  return answer.kind === 'page' && answer.ids.length === 0 && answer.next === undefined;
}
