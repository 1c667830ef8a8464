import { baselineFor } from '../../harness/baselines/baseline.js';
import { canonicalJson } from '../../harness/common/json.js';
import { count, digits, quote, quoteSome } from '../../harness/common/text.js';
import { agreesWhollyWith, type Comparison, compareWalk } from '../../harness/history/comparison.js';
import type { History } from '../../harness/history/history.js';
import type { Walk } from '../../harness/history/operations.js';
import { pageAt } from '../../harness/history/walk.js';
import type { Difference } from '../../harness/report/report.js';
import { defineCheck, fail, inconclusive, pass, skip } from '../../harness/runner/check.js';
import { MASK } from '../../harness/secrets/secrets.js';
import { compare } from '../../harness/workloads/compare.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { needFinishedWalk } from '../needs.js';
import { differenceOf, lessVolatile } from './difference.js';
import { proofOf } from './proof.js';

export const agrees = defineCheck({
  id: 'baseline/agrees',
  requirement: 'The pages together hold exactly the items of the unpaginated list.',
  verdicts:
    'Fails on missing, extra or changed items. Another order is only noted, and fields that change by themselves are left out. Skipped without a baseline.',
  basis: basis('own', 'model', 'Paging divides a result set; it does not change it.'),
  impact: 'Clients work from a wrong list, and nothing reports an error.',
  advice: 'Cut every page from one sorted list, with one code path, and pass cursors on through any gateway.',
  given: { name: 'The baseline', isGiven: ({ baseline }) => baseline !== undefined },
  needs: [survey, compare],
  judge(history) {
    const { baseline: all } = history.terms;
    if (!all)
      return skip('No baseline. Give one with --baseline, --baseline-env, --baseline-command or --baseline-url.');
    const baseline = baselineFor(history.terms, history.list);
    if (!baseline) return skip(`The list is not in ${all.source}, so the --baseline options do not cover it.`);
    const { walk: usual, state } = needFinishedWalk(history);
    if (usual.ending.kind === 'sample')
      return inconclusive('Only the first part of the result was walked. Raise --max-pages.');
    const walks = history.walks.filter(({ purpose, ending }) => purpose === 'compare' && ending.kind === 'end');
    const walk = walks.at(-1);
    if (!walk) return inconclusive('The walk that was to be compared did not reach its end.');

    const { volatile, ...comparison } = lessVolatile(compareWalk(history, walk, baseline), walks.at(-2));
    if (agreesWhollyWith(comparison)) {
      if (all.isTarget && walk.pages.length > 1 && baseline.pages === walk.pages.length) {
        return skip(
          'With --baseline-env the list pages just as before, so it was only compared with itself. Is the variable right?',
        );
      }
      const order = comparison.isReordered ? ' Their order differs.' : '';
      const leftOut = volatile.length > 0 ? ` Left out, as they change by themselves: ${quoteSome(volatile)}.` : '';
      return pass(`The ${count(baseline.items.length, 'item')} agree with ${all.source}.${order}${leftOut}`);
    }

    const difference = differenceOf(comparison, walk);
    if (lacksSecret(comparison, history.terms.mask)) {
      return inconclusive(
        'The baseline holds masked secrets. Give the --env and --header values that it was saved with.',
        { difference },
      );
    }
    if (state !== 'unsteady' && isByChange(history, comparison)) {
      return inconclusive('The list changed during the run, so it cannot be held against the baseline.', {
        difference,
      });
    }
    const { missing, extra, changed } = difference.counts;
    return fail(witness(difference), {
      expected: `the ${count(baseline.items.length, 'item')} of ${all.source}`,
      actual: `${count(walk.items.distinct, 'item')}: ${digits(missing)} missing, ${digits(extra)} extra, ${digits(changed)} changed`,
      advice: adviceOn(comparison, walk),
      impact: impactOf(difference),
      proof: proofOf(history, comparison, walk, baseline),
      marks: {
        gaps: comparison.missing.map(({ gap }) => gap),
        changed: [...new Set(comparison.changed.map(({ index }) => index))].map((index) => pageAt(walk, index).number),
      },
      difference,
    });
  },
});

/** The baseline has a mask where the server's item has none, so this run does not know that secret. */
function lacksSecret({ missing, extra, changed }: Comparison, mask: (text: string) => string): boolean {
  const hasMask = (value: unknown): boolean => mask(canonicalJson(value)).includes(MASK);
  const inIds = missing.some(({ id }) => id.includes(MASK)) && extra.some(({ id }) => !hasMask(id));
  return (
    inIds ||
    changed.some(
      ({ expected, actual }) => canonicalJson(expected).includes(MASK) && actual !== undefined && !hasMask(actual),
    )
  );
}

/** A difference that a change to the list accounts for is no paging fault: some walk has had it the other way. */
function isByChange({ walks }: History, { missing, extra, changed }: Comparison): boolean {
  const whole = walks.filter(
    ({ purpose, ending }) => (purpose === 'survey' || purpose === 'compare') && ending.kind === 'end',
  );
  return (
    changed.length === 0 &&
    missing.every(({ id }) => whole.some(({ items }) => items.has(id)) && whole.some(({ items }) => !items.has(id))) &&
    extra.every(({ id }) => whole.some(({ items }) => !items.has(id)))
  );
}

function adviceOn({ missing, extra }: Comparison, { pages }: Walk): string | undefined {
  if (missing.length + extra.length === 0)
    return 'Build the items of every page with the same code and the same query as those of the whole list.';
  const isCutOff = extra.length === 0 && missing.every(({ gap }) => gap.page === pages.length && gap.side === 'after');
  return isCutOff
    ? 'The walk ends too soon. Look for a cap on the whole result, and give a cursor for as long as any item is left.'
    : undefined;
}

function witness({ missing: [missing], extra: [extra], changed, counts }: Difference): string {
  const others = counts.missing > 1 ? ` In all, ${count(counts.missing, 'item')} are missing.` : '';
  if (missing) return `${quote(missing.id)} is missing: it belongs ${missing.where}.${others}`;
  if (extra) return `${quote(extra.id)} on page ${extra.page} is not in the baseline.`;
  const fields = changed.filter(({ id }) => id === changed[0]?.id).map(({ field }) => field);
  return `${quote(changed[0]?.id)} on page ${changed[0]?.page} differs from the baseline in ${quoteSome(fields)}.`;
}

function impactOf({ counts: { missing, extra } }: Difference): string {
  if (missing > 0) return `Nobody who pages gets the ${count(missing, 'missing item')}, and nothing reports an error.`;
  if (extra > 0) return 'Whoever pages gets items that the whole list does not have, such as deleted or private ones.';
  return 'Whoever pages gets every item, but some with wrong or missing fields, and nothing reports an error.';
}
