import { count } from '../../harness/common/text.js';
import { largestDefaultPage } from '../../harness/history/sizes.js';
import { defineCheck, fail, inconclusive, pass, skip } from '../../harness/runner/check.js';
import { defaultSize } from '../../harness/workloads/default-size.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { needPages } from '../needs.js';

export const pageBytes = defineCheck({
  id: 'walk/page-bytes',
  requirement: 'No page of the default size takes more than --max-page-bytes.',
  verdicts: 'Fails if the JSON-RPC reply of such a page is larger. Skipped without --max-page-bytes.',
  basis: basis(
    'own',
    'model',
    'The specification leaves the page size to the server. The limit is the one that you gave.',
  ),
  impact: "Clients cut a large result short or refuse it, and what gets through fills the model's context.",
  advice:
    'Lower the default page size, end a page early when it reaches a budget of bytes, or list summaries and let a second call fetch the rest.',
  needs: [survey, defaultSize],
  judge(history) {
    const { maxPageBytes } = history.terms.settings;
    if (maxPageBytes === undefined) return skip('No limit was given with --max-page-bytes.');
    needPages(history);
    const page = largestDefaultPage(history);
    if (!page) return inconclusive('No page of the default size was served.');
    const bytes = count(page.request.bytes, 'byte');
    if (page.request.bytes <= maxPageBytes) return pass(`The largest page takes ${bytes}.`);
    return fail(`Page ${page.number} takes ${bytes}.`, {
      expected: `at most ${count(maxPageBytes, 'byte')}`,
      actual: `${bytes} for ${count(page.count, history.list.unit)}`,
      proof: [showPage(page)],
    });
  },
});
