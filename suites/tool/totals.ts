import { evidenceOf, type Page, sameWalk, type Walk } from '../../harness/history/walk.js';
import { defineCheck, fail, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import type { Subject } from '../../harness/runner/subject.js';
import { count, digits, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needFinishedWalk, neverStill } from '../needs.js';

export const totals = defineCheck({
  id: 'tool/totals',
  only: 'tools',
  requirement: 'A stated total or has-more flag agrees with what the walk delivers.',
  verdicts: 'Fails if it contradicts the walk. Warns if the total is only the length of each page.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model stops too early, keeps asking for more, or tells its user a wrong count.',
  advice: 'Count the whole filtered result before slicing it, and give a way to continue whenever more remains.',
  async run(list) {
    const { walk } = await needFinishedWalk(list);
    if (walk.pages.every(({ facts }) => facts.total === undefined && facts.hasMore === undefined)) {
      return skip('The tool states no total and no has-more flag.');
    }
    const finding = wrongTotal(walk) ?? (await wrongFlag(list, walk));
    if (!finding)
      return pass(
        `What the tool states agrees with ${walk.ending.kind === 'end' ? 'the' : 'the first'} ${count(walk.items.length, 'item')}.`,
      );
    await list.alone();
    return sameWalk(walk, await list.walk({ like: walk })) ? finding : neverStill(list);
  },
});

function wrongTotal({ pages, items, ending }: Walk): Outcome | undefined {
  const stating = pages.filter(({ facts }) => facts.total !== undefined);
  // A total that is counted along with the rows is 0 on a page without any.
  const isWrong = ({ facts: { total = 0 }, count: held }: Page): boolean =>
    (held > 0 || total > 0) && (ending.kind === 'end' ? total !== items.length : total < items.length);
  const page = stating.find(isWrong);
  if (!page) return undefined;

  const evidence = {
    expected: `a total of ${ending.kind === 'end' ? '' : 'at least '}${digits(items.length)}`,
    actual: `a total of ${page.facts.total}`,
    exchanges: evidenceOf(page, pages.at(-1)),
  };
  if (stating.every(({ facts, count: held }) => facts.total === held)) {
    return warn(`The total only counts each page: it is ${page.facts.total} on page ${page.number}.`, evidence);
  }
  const message = `Page ${page.number} states a total of ${page.facts.total}, but the walk delivers ${count(items.length, 'item')}.`;
  return fail(message, { ...evidence, explainedBy: ['walk/no-duplicates'] });
}

async function wrongFlag(list: Subject, { pages, items, ending }: Walk): Promise<Outcome | undefined> {
  const last = pages.at(-1);
  if (!last || ending.kind !== 'end') return undefined;
  if (last.facts.hasMore) {
    const actual =
      last.count === 0 && list.tool?.style === 'offset'
        ? 'an empty page that says there is more'
        : 'no way to continue';
    return fail(`Page ${last.number} says that there is more, but the walk cannot go on.`, {
      expected: 'more items, or no such claim',
      actual,
      exchanges: evidenceOf(last),
    });
  }
  if (last.facts.hasMore === undefined || last.facts.beyond === undefined) return undefined;
  const answer = await list.fetch(last.facts.beyond);
  const unseen = answer.kind === 'page' ? answer.ids.find((id) => !items.has(id)) : undefined;
  if (unseen === undefined) return undefined;
  return fail(`Page ${last.number} says that there is no more, but ${quote(unseen)} follows it.`, {
    expected: 'a has-more flag of true',
    actual: 'false',
    exchanges: [...evidenceOf(last), answer.exchange],
  });
}
