import { quote } from '../../harness/common/text.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import { defineCheck, fail, pass, skip } from '../../harness/runner/check.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { needPaging, surveyWalks } from '../needs.js';

const scopeOf = (page: Page): unknown => page.facts.cacheScope;

export const sameScope = defineCheck({
  id: 'cache/same-scope',
  on: ['method'],
  era: 'modern',
  requirement: 'All pages of a list have the same cacheScope.',
  verdicts: 'Fails if one page is public and another private.',
  basis: basis('MUST', 'caching', 'Servers must apply the same cacheScope to all pages of a list request.'),
  impact: "A shared cache may hand part of one user's list to another.",
  advice: 'Decide the scope once for the list, not from the items of each page.',
  needs: [survey],
  judge(history) {
    const { walk } = needPaging(history);
    const stating = ({ pages }: Walk): Page[] =>
      pages.filter((page) => scopeOf(page) === 'public' || scopeOf(page) === 'private');
    const mixed = surveyWalks(history).find((each) => new Set(stating(each).map(scopeOf)).size > 1);
    const [first, ...others] = stating(mixed ?? walk);
    if (!first || others.length === 0) return skip('Fewer than two pages state a scope.');
    const odd = others.find((page) => scopeOf(page) !== scopeOf(first));
    if (!odd) return pass(`Every page is ${quote(scopeOf(first))}.`);
    return fail(`Page ${first.number} is ${quote(scopeOf(first))}, but page ${odd.number} is ${quote(scopeOf(odd))}.`, {
      expected: quote(scopeOf(first)),
      actual: quote(scopeOf(odd)),
      proof: [first, odd].map((page) => showPage(page, scopeOf(page))),
    });
  },
});
