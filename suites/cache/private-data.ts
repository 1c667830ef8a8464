import { spread } from '../../harness/common/collections.js';
import { quote } from '../../harness/common/text.js';
import type { View } from '../../harness/history/callers.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import { pageAt } from '../../harness/history/walk.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { callers } from '../../harness/workloads/callers.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { nameOf, needViews } from '../scope/views.js';

export const privateData = defineCheck({
  id: 'cache/private-data',
  on: ['method'],
  era: 'modern',
  requirement: 'A list that differs from caller to caller is not marked public.',
  verdicts:
    'Warns if two callers see different items, and a page has the cacheScope "public". Skipped without --other-header or --other-env.',
  basis: basis(
    'own',
    'caching',
    'The specification lets a cache serve a public result to any user, and only advises private for a list that varies by user.',
  ),
  impact: "A shared cache, such as a gateway, hands one user's list to another.",
  advice: 'Send cacheScope "private" on every page of a list that depends on the caller.',
  needs: [survey, callers],
  judge(history) {
    const { views } = needViews(history);
    if (views[1].walks.length === 0) return skip('The second caller could not list.');
    const owner = views.find(({ own }) => own.size > 0);
    if (!owner) return skip('No item is known that only one of the callers sees, so this check could show nothing.');

    const [walk] = owner.walks as [Walk];
    const index = Math.min(...spread([...owner.own.values()], 1));
    const other = views.find((view) => view !== owner) as View;
    const isPublic = ({ facts }: Page): boolean => facts.cacheScope === 'public';
    const marked = [owner, other].find(({ walks }) => walks[0]?.pages.some(isPublic));
    const page = marked?.walks[0]?.pages.find(isPublic);
    // What a caller with nothing of its own sees is the part that anyone may see.
    if (!marked || !page || marked.own.size === 0)
      return pass('The callers see different items, and no page of their own is public.');
    const id = walk.items.at(index);
    return warn(
      `Only ${nameOf(owner)} sees ${quote(id)}, and page ${page.number} of ${nameOf(marked)} is marked "public".`,
      {
        expected: 'cacheScope: "private"',
        actual: 'cacheScope: "public"',
        proof: [
          showPage(page, 'public', ` of ${nameOf(marked)}`),
          showPage(pageAt(walk, index), id, ` of ${nameOf(owner)}`),
          showPage(other.walks[0]?.pages[0], undefined, ` of ${nameOf(other)}`),
        ],
        explainedBy: ['cache/same-scope'],
      },
    );
  },
});
