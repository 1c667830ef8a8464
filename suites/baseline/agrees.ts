import { baselineFor } from '../../harness/baselines/baseline.js';
import { type Comparison, compareWithBaseline } from '../../harness/baselines/compare.js';
import { evidenceOf, sameSet } from '../../harness/history/walk.js';
import type { Difference } from '../../harness/report.js';
import { defineCheck, fail, inconclusive, pass, skip } from '../../harness/runner/check.js';
import { MASK } from '../../harness/secrets/secrets.js';
import { count, digits, quote, quoteSome } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needFinishedWalk } from '../needs.js';

export const agrees = defineCheck({
  id: 'baseline/agrees',
  requirement: 'The pages together hold exactly the items of the unpaginated list.',
  verdicts:
    'Fails on missing, extra or changed items. Another order is only noted, and fields that change by themselves are left out. Skipped without a baseline.',
  basis: basis('own', 'model', 'Paging divides a result set; it does not change it.'),
  impact: 'Clients work from a wrong list, and nothing reports an error.',
  advice: 'Cut every page from one sorted list, with one code path, and pass cursors on through any gateway.',
  async run(list) {
    if (!list.baseline)
      return skip('No baseline. Give one with --baseline, --baseline-env, --baseline-command or --baseline-url.');
    const baseline = baselineFor(list.baseline, list, list.serverName, list.revision);
    if (!baseline)
      return skip(`The list is not in ${list.baseline.source}, so the --baseline options do not cover it.`);
    const { walk, state } = await needFinishedWalk(list);
    if (walk.ending.kind === 'sample')
      return inconclusive('Only the first part of the result was walked. Raise --max-pages.');

    const agree = ({ difference: { counts } }: Comparison): boolean =>
      counts.missing + counts.extra + counts.changed === 0;
    let comparison = await compareWithBaseline(list, baseline, walk);
    if (!agree(comparison) && !sameSet(comparison.walk, walk)) {
      await list.alone();
      comparison = await compareWithBaseline(list, baseline, walk);
    }
    const { difference, gaps, reordered, volatile } = comparison;
    if (agree(comparison)) {
      if (list.baseline.isTarget && walk.pages.length > 1 && baseline.pages === walk.pages.length) {
        return skip(
          'With --baseline-env the list pages just as before, so it was only compared with itself. Is the variable right?',
        );
      }
      const remarks = [
        reordered && ' Their order differs.',
        volatile.length > 0 && ` Left out, as they change by themselves: ${quoteSome(volatile)}.`,
      ];
      return pass(
        `The ${count(baseline.items.length, 'item')} agree with ${list.baseline.source}.${remarks.filter(Boolean).join('')}`,
      );
    }

    if (differsByMasking(difference)) {
      return inconclusive(
        'The baseline holds masked secrets. Give the --env and --header values that it was saved with.',
        { difference },
      );
    }
    // A difference that a change to the list accounts for is no paging fault.
    const earlier = [list.firstWalk ?? walk, walk];
    const byChange =
      difference.missing.every(({ id }) => earlier.some(({ items }) => items.has(id))) &&
      difference.extra.every(({ id }) => earlier.some(({ items }) => !items.has(id)));
    if (byChange && difference.counts.changed === 0 && state !== 'flickering') {
      return inconclusive('The list changed during the run, so it cannot be held against the baseline.', {
        difference,
      });
    }
    const { missing, extra, changed } = difference.counts;
    const page = gaps[0]?.page ?? difference.extra[0]?.page ?? difference.changed[0]?.page ?? 1;
    return fail(witness(difference), {
      expected: `the ${count(baseline.items.length, 'item')} of ${list.baseline.source}`,
      actual: `${count(comparison.walk.items.distinct, 'item')}: ${digits(missing)} missing, ${digits(extra)} extra, ${digits(changed)} changed`,
      exchanges: evidenceOf(comparison.walk.pages[page - 1], gaps[0] && comparison.walk.pages[page]),
      difference,
      gaps,
    });
  },
});

/** The baseline has a mask where the server's item has none, so this run does not know that secret. */
function differsByMasking({ missing, extra, changed }: Difference): boolean {
  const hasMask = (text: string): boolean => text.includes(MASK);
  const inIds = missing.some(({ id }) => hasMask(id)) && extra.some(({ id }) => !hasMask(id));
  return inIds || changed.some(({ expected, actual }) => hasMask(expected) && !hasMask(actual) && actual !== 'absent');
}

function witness({ missing: [missing], extra: [extra], changed: [changed] }: Difference): string {
  if (missing) return `${quote(missing.id)} is missing: it belongs ${missing.where}.`;
  if (extra) return `${quote(extra.id)} on page ${extra.page} is not in the baseline.`;
  return `${quote(changed?.id)} on page ${changed?.page} differs from the baseline in ${quote(changed?.field)}.`;
}
