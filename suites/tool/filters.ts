import { count, quote } from '../../harness/common/text.js';
import { filtersShownBy, firstPageOf, lapseIn } from '../../harness/history/filters.js';
import { hiddenBy } from '../../harness/history/hidden-cap.js';
import type { History } from '../../harness/history/history.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import { largestWalkIn } from '../../harness/history/sizes.js';
import { pageAt, pageOf } from '../../harness/history/walk.js';
import { isWindowed } from '../../harness/history/windows.js';
import { queryOf } from '../../harness/inference/read/links.js';
import { isNumbered } from '../../harness/paging/paged-list.js';
import { defineCheck, fail, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import { normalise } from '../../harness/schema/names.js';
import { filters } from '../../harness/workloads/filters.js';
import { largestSize } from '../../harness/workloads/resize.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { callsOf, naming } from '../losses.js';
import { needExploring, needPages } from '../needs.js';

export const toolFilters = defineCheck({
  id: 'tool/filters',
  on: ['tool'],
  requirement: 'A filter holds on every page, and a query has all the items that a narrower one gives.',
  verdicts:
    'Fails if a filter stops holding where page 1 ends, at two sizes, or if a next link by offset or page number drops it. Warns if a walk ends at a round number and lacks items that a narrower query gives. It runs only under --explore.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'From page 2 on, a model gets results that it has filtered out, and takes them for matches.',
  advice:
    'Apply every filter to every page: carry it in the cursor or the link, or read it from the arguments each time.',
  needs: [survey, largestSize, filters],
  judge(history) {
    needExploring(history);
    const { walk } = needPages(history);
    const finding = lapsedFilter(history) ?? droppedFromLink(history) ?? hiddenCap(history, walk);
    if (finding) return finding;
    const { length } = history.otherQueries;
    if (length === 0 && !history.list.tool?.args) return skip('No filter was tried.');
    return pass(
      `No filter lapses after page 1${length > 0 ? `, here or in ${count(length, 'variation')} of the query` : ''}.`,
    );
  },
});

/** Ranked results fade at one place whatever the size. A dropped filter fails earlier where page 1 is shorter. */
function lapsedFilter(history: History): Outcome | undefined {
  const [short, long] = history.walks.filter(({ purpose }) => purpose === 'filtered');
  if (!short || !long) return undefined;
  const filter = filtersShownBy(history, firstPageOf(long)).find((each) => {
    const index = lapseIn(short, each);
    return index !== -1 && index < firstPageOf(long).length && lapseIn(long, each) !== -1;
  });
  if (!filter) return undefined;
  const index = lapseIn(short, filter);
  const [id, page] = [short.items.at(index), pageAt(short, index)];
  return fail(
    `The filter ${filter.name} holds only on page 1, whether that has ${short.pages[0]?.count} items or ${long.pages[0]?.count}.`,
    {
      expected: `only items that match ${filter.name}`,
      actual: `${quote(id)} on page ${page.number}, which does not`,
      proof: [
        showPage(short.pages[0], short.pages[0]?.next),
        showPage(page, id),
        showPage(long.pages[0], undefined, ' at the larger size'),
      ],
      charges: () => [
        {
          kind: 'unfiltered',
          item: id as string,
          walk: callsOf(short).slice(0, page.number),
          longerPage: (long.pages[0] as Page).request,
        },
      ],
      explains: ['tool/page-size', 'tool/totals', 'tool/orders', 'walk/no-duplicates', 'walk/no-gaps'],
    },
  );
}

/** A cursor may hold the filter, but an offset cannot. A link may spell it otherwise, so both name and value must be gone. */
function droppedFromLink(history: History): Outcome | undefined {
  const reference = largestWalkIn(history);
  const page = needPages(history).walk.pages.find(({ facts }) => facts.link);
  const link = page?.facts.link;
  if (!isNumbered(history.list) || !reference || !link) return undefined;
  const query = queryOf(link);
  const spelled = `${link} ${query.map(({ value }) => value).join(' ')}`.toLowerCase();
  const filter = filtersShownBy(history, reference.contents ?? []).find(
    ({ key, value }) =>
      typeof value === 'string' &&
      !history.list.tool?.impliedArguments.includes(key) &&
      !query.some(({ path }) => normalise(path.join()).includes(normalise(key))) &&
      !spelled.includes(value.toLowerCase().slice(0, 10)),
  );
  return (
    filter &&
    fail(`The next link on page ${page.number} drops the filter ${filter.name}.`, {
      expected: `a link that has ${filter.key}`,
      actual: quote(link),
      impact: 'Whoever follows the link gets the unfiltered list from page 2 on.',
      proof: [showPage(page, link)],
      charges: () => [{ kind: 'unfiltered link', call: page.request, link, value: String(filter.value) }],
    })
  );
}

function hiddenCap(history: History, walk: Walk): Outcome | undefined {
  if (isWindowed(history, walk)) return undefined;
  for (const other of history.otherQueries) {
    const { ids = [], narrow } = hiddenBy(history, other) ?? {};
    const isRepeated =
      narrow && history.walks.some(({ purpose, began }) => purpose === 'survey' && began >= narrow.ended);
    if (!isRepeated || ids[0] === undefined) continue;
    return warn(
      `The walk ends after exactly ${count(walk.items.length, 'item')}, but the narrower query with ${other.change} has ${quote(ids[0])} too.`,
      {
        expected: `${quote(ids[0])} in the walk`,
        actual: `the walk lacks at least ${count(ids.length, 'item')}`,
        impact: 'A model takes the first results for all of them, and nothing says that there are more.',
        advice:
          'Page in the query to the source, and not over a capped result. If the cap must stay, say so where the result ends.',
        items: naming('lost', ids, true),
        proof: [
          showPage(walk.pages.at(-1), undefined, ', the last'),
          showPage(pageOf(narrow, ids[0]), ids[0], ` with ${other.change}`),
        ],
        explainedBy: ['tool/cut', 'tool/totals', 'tool/page-size', 'walk/no-gaps'],
      },
    );
  }
  return undefined;
}
