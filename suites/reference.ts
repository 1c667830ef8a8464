import type { Check } from '../harness/runner/check.js';
import { MODERN } from '../harness/wire/revisions.js';

const LEVELS = { MUST: 'MUST', SHOULD: 'SHOULD', schema: 'The schema', own: "This suite's rule" };
const SUBJECTS = { methods: 'List methods', tools: 'Tools', both: 'List methods and tools' };

/** A check in words, for `explain` and for docs/checks.md. */
export function describeCheck({ verdicts, only, era, basis, impact, advice }: Check): [string, string][] {
  return [
    ['Verdicts', verdicts],
    ['Runs on', `${SUBJECTS[only ?? 'both']}${era === 'modern' ? `, in ${MODERN}` : ''}.`],
    ['Basis', `${LEVELS[basis.level]}. ${basis.text}`],
    ['Impact', impact],
    ['Fix', advice],
  ];
}
