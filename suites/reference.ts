import type { Check } from '../harness/runner/check.js';
import { MODERN } from '../harness/wire/revisions.js';

const LEVELS = { MUST: 'MUST', SHOULD: 'SHOULD', schema: 'The schema', own: "This suite's rule" };
const SUBJECTS = { method: 'list methods', tool: 'tools' };

/** A check in words, for `explain` and for docs/checks.md. */
export function describeCheck({
  verdicts,
  on = ['method', 'tool'],
  role,
  era,
  basis,
  impact,
  advice,
}: Check): [string, string][] {
  const subjects = role ? `${role}s` : on.map((kind) => SUBJECTS[kind]).join(' and ');
  return [
    ['Verdicts', verdicts],
    ['Runs on', `${subjects[0]?.toUpperCase()}${subjects.slice(1)}${era === 'modern' ? `, in ${MODERN}` : ''}.`],
    ['Basis', `${LEVELS[basis.level]}. ${basis.text}`],
    ['Impact', impact],
    ['Fix', advice],
  ];
}
