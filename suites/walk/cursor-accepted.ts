import { count, opening, quote } from '../../harness/common/text.js';
import { saysMore } from '../../harness/history/cuts.js';
import { provenFailures } from '../../harness/history/experiments.js';
import type { History } from '../../harness/history/history.js';
import type { FailedRequest, Walk } from '../../harness/history/operations.js';
import { isFailed, isServed } from '../../harness/history/operations.js';
import { largestWalkIn } from '../../harness/history/sizes.js';
import { breaksRule, isNumbered } from '../../harness/paging/paged-list.js';
import { defineCheck, type Evidence, fail, inconclusive, type Outcome, pass } from '../../harness/runner/check.js';
import { largestSize } from '../../harness/workloads/resize.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, POSITION_NOUNS, show, showPage, showProven } from '../exhibits.js';
import { callsOf } from '../losses.js';
import { needPages, needPaging, neverStill } from '../needs.js';

const VERBS = { refused: 'refuses', down: 'dies on', timeout: 'never answers', lost: 'drops the connection on' };

export const cursorAccepted = defineCheck({
  id: 'walk/cursor-accepted',
  requirement: 'The server takes a cursor that it has just issued.',
  verdicts:
    'Fails if the server refuses such a cursor, dies on it or never answers it, or if a tool answers every page 2 with a sentence or a refusal, though it has more. Inconclusive if a gateway blocks the request, or the server needs a client capability for it.',
  basis: basis('SHOULD', 'guidelines', 'Servers should provide stable cursors.'),
  impact: 'Listing fails midway, and most clients then discard the pages that they already have.',
  impactOnTools: 'A model cannot get past that page, so it answers from part of the result.',
  advice:
    'Make the decoder take all that the encoder writes: check length limits, padding, and keys that differ between replicas.',
  needs: [survey, largestSize],
  judge(history) {
    const unserved = secondPageUnserved(history, needPages(history).walk);
    if (unserved) return unserved;
    const { walk, state, hasVersions } = needPaging(history);
    const { ending, pages } = walk;
    if (ending.kind !== 'broken')
      return hasVersions
        ? pass('The list changes back and forth, and each version takes the cursors that it issued.')
        : (atTimes(history) ?? pass(`The server took all ${count(pages.length - 1, 'cursor')} that it issued.`));
    const charge = provenFailures(history, 'request').find(({ experiment }) => experiment === ending.experiment);
    if (!charge)
      return inconclusive(`Page ${pages.length + 1} could not be had: the server ${ending.request.answer.message}.`);
    if (state === 'turbulent') return neverStill(history);

    const { cursor, answer } = charge.failure;
    const evidence: Evidence = {
      expected: `page ${pages.length + 1} for the cursor ${quote(cursor)}`,
      actual: describeAnswer(charge.failure),
      proof: [showPage(pages.at(-1), cursor), ...showProven(`page ${pages.length + 1}`, charge)],
      explainedBy: pages.at(-1)?.flaws.some(breaksRule) ? ['walk/page-shape'] : [],
    };
    if (answer.kind === 'blocked' || answer.kind === 'unreadable')
      return inconclusive(`Page ${pages.length + 1} could not be had: the server ${answer.message}.`, evidence);
    const advice = answer.isProper
      ? undefined
      : `The server fails while it builds page ${pages.length + 1}. Look in its log, and at the items that belong there.`;
    const what = isNumbered(history.list)
      ? `the ${POSITION_NOUNS[history.list.position]} that follows page`
      : 'the cursor that it issued on page';
    return fail(`The server ${VERBS[answer.kind]} ${what} ${pages.length}.`, {
      charges: () => [
        answer.kind === 'refused'
          ? { kind: 'refused', walk: callsOf(walk), call: charge.failure }
          : { kind: 'broken', call: charge.failure },
      ],
      ...evidence,
      advice,
    });
  },
});

/** Each walk got through on a retry, but fresh cursors fail far more often than first requests do. */
function atTimes(history: History): Outcome | undefined {
  const [charge] = provenFailures(history, 'any cursor');
  if (charge?.failure.answer.kind !== 'refused') return undefined;
  const suspects = charge.experiment.rounds.flatMap((round) => round.suspects);
  return fail(
    `The server refused ${suspects.filter(isFailed).length} of ${count(suspects.length, 'cursor')} that it had just issued, and served every first page.`,
    {
      expected: 'page 2',
      actual: describeAnswer(charge.failure),
      advice:
        'If several instances serve this address, give them all the same cursor key, and keep no cursors in memory.',
      proof: showProven('page 2', charge),
      charges: () =>
        history.requests
          .filter(isServed)
          .filter(({ answer }) => answer.next === charge.failure.cursor)
          .slice(-1)
          .map((first) => ({ kind: 'refused', walk: [first], call: charge.failure })),
    },
  );
}

/** A tool's page 2 is no page at all, though a sign or a larger page shows more. */
function secondPageUnserved(history: History, walk: Walk): Outcome | undefined {
  const [first, second] = callsOf(walk);
  if (!history.list.tool || !first || !second || !isServed(first) || walk.items.length > first.answer.ids.length)
    return undefined;
  const words = isServed(second) ? second.answer.facts.notice : (second as FailedRequest).answer.text;
  const hasMore = saysMore(first) || (largestWalkIn(history)?.items.length ?? 0) > walk.items.length;
  const hasMoved = history.requests.some((each) => isServed(each) && each.start && each.answer.ids.length > 0);
  if (!words || !hasMore || hasMoved || walk.ending.kind === 'broken') return undefined;
  return fail(`Page 2 has no items, though the tool has more. It says ${quote(opening(words, 90))}.`, {
    expected: 'page 2',
    actual: quote(opening(words, 90)),
    advice: 'The tool fails on every page but the first. Look in its log, and report an error with isError: true.',
    proof: [show('page 1', first), show('page 2', second, words)],
    charges: () => [{ kind: 'refused', walk: [first], call: second }],
    explains: ['tool/totals', 'tool/page-size', 'walk/no-gaps'],
  });
}
