import { count, quote } from '../../harness/common/text.js';
import { isServed } from '../../harness/history/operations.js';
import { surveyOf } from '../../harness/history/survey.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, show, showPage } from '../exhibits.js';
import { needExploring, needPaging } from '../needs.js';

export const otherQuery = defineCheck({
  id: 'tool/other-query',
  on: ['tool'],
  requirement: "One query's cursor, sent with another query, is refused or is a position in that other query.",
  verdicts: 'Warns if it is served items that only the first query has. It runs only under --explore.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model that changes a filter or an id, and keeps its cursor, takes the old results for the new ones.',
  advice: 'Put the query, or a digest of it, into the cursor, and refuse the cursor with any other query.',
  needs: [survey],
  judge(history) {
    needExploring(history);
    const { walk } = needPaging(history);
    const tried = history.otherQueries.flatMap(({ history: other, change }) =>
      (other?.requests ?? [])
        .filter(({ purpose }) => purpose === 'borrowed')
        .map((request) => ({ other, change, request })),
    );
    if (tried.length === 0) return skip('The tool takes no cursor, or no other query with other items was found.');
    for (const { other, change, request } of tried) {
      const { walks = [], state } = (other && surveyOf(other)) ?? {};
      const lacks = (id: string): boolean => walk.items.has(id) && walks.every(({ items }) => !items.has(id));
      // The other query must lack the item both before and after it was served.
      const isProven = state === 'still' && walks.some(({ began }) => began >= request.ended);
      const id = isServed(request) && isProven ? request.answer.ids.find(lacks) : undefined;
      if (id === undefined) continue;
      const issuing = walk.pages.find(({ next }) => next === request.cursor);
      return warn(`Sent with ${change}, this query's cursor serves ${quote(id)}, which only this query has.`, {
        expected: `a refusal, or items of the query with ${change}`,
        actual: describeAnswer(request),
        proof: [showPage(issuing, request.cursor), show(`its cursor, with ${change}`, request, id)],
        needsOtherLists: true,
      });
    }
    return pass(
      `With ${count(tried.length, 'other query').replace(/ys$/, 'ies')}, the cursor is refused or gives that query's items.`,
    );
  },
});
