import { evidenceOf } from '../../harness/history/walk.js';
import { defineCheck, fail, pass } from '../../harness/runner/check.js';
import { quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { extentOf, needPages } from '../needs.js';

const HINTS = [
  { key: 'resultType', expected: '"complete"', isValid: (value: unknown) => value === 'complete' },
  {
    key: 'ttlMs',
    expected: 'a number of 0 or more',
    isValid: (value: unknown) => typeof value === 'number' && value >= 0,
  },
  {
    key: 'cacheScope',
    expected: '"public" or "private"',
    isValid: (value: unknown) => value === 'public' || value === 'private',
  },
] as const;

export const hints = defineCheck({
  id: 'cache/hints',
  only: 'methods',
  era: 'modern',
  requirement: 'Every page has resultType, a ttlMs of 0 or more, and cacheScope.',
  verdicts: 'Fails if any page lacks one, or has a bad value.',
  basis: basis('MUST', 'caching', 'List results must include caching hints, and each page is cached on its own.'),
  impact: 'Strict clients refuse the page, and others cannot cache the list.',
  advice: 'Add the three fields where every page is built, not only the first.',
  async run(list) {
    const { walk } = await needPages(list);
    for (const page of walk.pages) {
      const hint = HINTS.find(({ key, isValid }) => !isValid(page.facts.cache?.[key]));
      if (!hint) continue;
      const value = page.facts.cache?.[hint.key];
      const evidence = { expected: `${hint.key}: ${hint.expected}`, actual: quote(value), exchanges: evidenceOf(page) };
      return fail(`Page ${page.number} has ${value === undefined ? 'no' : 'a bad'} ${hint.key}.`, evidence);
    }
    return pass(`The hints are on ${extentOf(walk)}.`);
  },
});
