import { count } from '../../harness/common/text.js';
import { defineCheck, fail, inconclusive, pass, skip } from '../../harness/runner/check.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { needPages } from '../needs.js';

export const kept = defineCheck({
  id: 'plan/kept',
  on: ['tool'],
  requirement: 'A tool that the plan marks with "pages": true is there, and pages.',
  verdicts: 'Fails if the tool is gone or takes no position. Inconclusive if it has only one page now.',
  basis: basis('own', 'tools', 'The plan in your settings says so.'),
  impact: 'A model that could read all of this result gets one reply, and the other checks would pass on that.',
  advice: 'Bring the paging back. If it was meant to go, take "pages" out of the plan.',
  needs: [survey],
  judge(history) {
    const { tool, position } = history.list;
    if (!tool || !history.terms.settings.plan?.[tool.name]?.pages) return skip('No plan says that it pages.');
    const expected = 'a tool that pages, as the plan says';
    if (tool.definition === undefined) return fail('The tool is gone.', { expected, actual: 'no tool of that name' });
    const { walk } = needPages(history);
    if (walk.pages.length > 1 || walk.ending.kind !== 'end') return pass('It pages, as the plan says.');
    const evidence = {
      expected,
      actual: `one reply of ${count(walk.items.length, history.list.unit)}`,
      proof: [showPage(walk.pages[0])],
    };
    if (position === 'none') return fail('The tool no longer pages: it takes no position.', evidence);
    return inconclusive('The tool has only one page now, so nothing shows that it still pages.', {
      ...evidence,
      advice: 'Give it more data, or a query that has more in the plan\'s "args".',
      explainedBy: ['tool/cut', 'tool/totals', 'tool/page-size'],
    });
  },
});
