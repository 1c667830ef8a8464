import { smallest } from '../../harness/common/collections.js';
import { count, digits } from '../../harness/common/text.js';
import type { History } from '../../harness/history/history.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import type { Outcome } from '../../harness/runner/check.js';
import { fail, pass, warn } from '../../harness/runner/check.js';
import { showPage } from '../exhibits.js';

/** What a tool with no position says of the rest. `walk` is at its largest size, and the `short` ones at smaller. */
export function outOfReach({ list }: History, walk: Walk, short: Walk[]): Outcome | undefined {
  const pages = [walk, ...short].flatMap((each) => each.pages);
  const [widest] = pages;
  const offering = pages.find(({ facts }) => facts.isNextStated && facts.hasMore);
  if (offering)
    return fail('The result hands out a way on, and no tool takes it.', {
      expected: 'an argument that takes the cursor',
      actual: 'none in this tool, and no second tool for it',
      impact: 'A model is told that there is more, and cannot get it.',
      advice: 'Add an argument that takes the position, such as a cursor or an offset.',
      proof: [showPage(offering)],
      charges: () => [{ kind: 'stranded', call: offering.request }],
    });
  const shortest = smallest(pages, ({ count: held }) => held);
  if (
    widest &&
    shortest &&
    shortest.count < widest.count &&
    pages.every(({ facts, count: held }) => facts.total === held)
  )
    return countsOnlyThePage(shortest, widest);
  const { hasMore, total = 0 } = widest?.facts ?? {};
  if (!widest || !(hasMore ?? total > widest.count)) return undefined;
  if (list.tool?.isSearch) return pass('The search says that it has more than it gives, as a ranking may.');
  const rest = total > widest.count ? `${digits(total - widest.count)} of ${count(total, list.unit)}` : 'the rest';
  return warn(
    `The result says that there is more, and ${rest} cannot be read: the tool takes no position${list.sizes ? `, and size ${digits(list.sizes.largest)} does not reach them` : ' and no size'}.`,
    {
      expected: 'a way to the rest',
      actual: `${count(widest.count, list.unit)}, and no way on`,
      impact: 'A model is told that there is more, and cannot get it.',
      advice:
        'Add an argument that takes a position, such as a cursor or an offset, and say in the result how to go on.',
      proof: [showPage(widest, total || undefined)],
    },
  );
}

export const countsOnlyThePage = (page: Page, other: Page | undefined): Outcome =>
  warn(
    `The total only counts each page: it is ${page.facts.total} on page ${page.number}${page.request.size ? ` at size ${page.request.size}` : ''}.`,
    {
      expected: 'the total of the whole result',
      actual: `a total of ${digits(page.facts.total ?? 0)}`,
      impact: 'A model tells its user a wrong count, or takes part of the result for all of it.',
      advice: 'Count the whole filtered result before slicing it, or call the field "count".',
      proof: [
        showPage(page, page.facts.total),
        showPage(other, other?.facts.total, other?.number === 1 ? ' at a larger size' : ', the last'),
      ],
      explains: ['tool/cut'],
    },
  );
