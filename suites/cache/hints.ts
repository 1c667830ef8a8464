import { quote } from '../../harness/common/text.js';
import { badHintOn } from '../../harness/history/cache-hints.js';
import { defineCheck, fail, pass, skip } from '../../harness/runner/check.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { extentOf, needPages, surveyWalks } from '../needs.js';

export const hints = defineCheck({
  id: 'cache/hints',
  on: ['method'],
  era: 'modern',
  requirement: 'Every page has resultType, a ttlMs that is an integer of 0 or more, and cacheScope.',
  verdicts: 'Fails if any page lacks one, or has a bad value.',
  basis: basis('MUST', 'caching', 'List results must include caching hints, and each page is cached on its own.'),
  impact: 'Strict clients refuse the page, and others cannot cache the list.',
  advice: 'Add the three fields where every page is built, not only the first.',
  needs: [survey],
  judge(history) {
    if (!history.list.isCacheable) return skip('The results of this method need no cache hints.');
    const { walk } = needPages(history);
    for (const page of surveyWalks(history).flatMap(({ pages }) => pages)) {
      const hint = badHintOn(page);
      if (!hint) continue;
      const value = page.facts[hint.key];
      return fail(`Page ${page.number} has ${value === undefined ? 'no' : 'a bad'} ${hint.key}.`, {
        expected: `${hint.key}: ${hint.expected}`,
        actual: quote(value),
        advice: value === undefined ? undefined : `Make ${hint.key} ${hint.expected}.`,
        proof: [showPage(page, hint.key)],
      });
    }
    return pass(`The hints are on ${extentOf(walk)}.`);
  },
});
