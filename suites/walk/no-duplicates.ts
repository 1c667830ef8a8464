import { evidenceOf, idsOn, pageOf, repeatIndexes } from '../../harness/history/walk.js';
import { defineCheck, fail, pass, skip } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { extentOf, needFinishedWalk, needPages } from '../needs.js';

export const noDuplicates = defineCheck({
  id: 'walk/no-duplicates',
  requirement: 'A walk of an unchanged list delivers each item once.',
  verdicts: 'Fails if an identity comes twice in a list that held still.',
  basis: basis('own', 'model', 'Names and URIs identify items, and a cursor marks one position among them.'),
  impact: 'Clients list items twice, and model APIs refuse a request that has two tools of one name.',
  advice: 'Sort by a unique key, and resume strictly after the last item sent.',
  async run(list) {
    if (list.tool?.hasTwins)
      return skip('The items have no id, and some are equal. Name one with --tool-paging id=FIELD.');
    const { walk: only } = await needPages(list);
    // One page is one moment, so it can be judged even if the list never holds still.
    const walk = only.pages.length === 1 && only.ending.kind === 'end' ? only : (await needFinishedWalk(list)).walk;
    const second = walk.pages.find((page) => page.repeats > 0);
    if (!second) return pass(`No item comes twice in ${extentOf(walk)}.`);

    const id = idsOn(walk, second)[repeatIndexes(walk, second)[0] ?? 0] as string;
    const first = pageOf(walk, id);
    const place = first === second ? `twice on page ${first.number}` : `on pages ${first.number} and ${second.number}`;
    return fail(`${quote(id)} is ${place}.`, {
      expected: 'each item once',
      actual: `${count(walk.items.length - walk.items.distinct, 'repeat')} among ${count(walk.items.length, 'item')}`,
      exchanges: evidenceOf(first, second),
      explainedBy: second.flaws.some(({ kind }) => kind === 'no-identity') ? ['walk/page-shape'] : [],
    });
  },
});
