import { neighbouringPairs } from '../../harness/common/collections.js';
import { provenFailures } from '../../harness/history/experiments.js';
import { type FailedRequest, isServed, type ServedRequest } from '../../harness/history/operations.js';
import { surveyOf } from '../../harness/history/survey.js';
import { defineCheck, fail, inconclusive, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { openings } from '../../harness/workloads/openings.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, show, showProven } from '../exhibits.js';

export const firstPage = defineCheck({
  id: 'walk/first-page',
  on: ['method'],
  requirement: 'A request without a cursor gets the first page: with no params, with {}, or with only _meta.',
  verdicts: 'Fails if one of the forms is refused, or gets other items. In 2026-07-28 there is only one form.',
  basis: basis('schema', 'schema', 'The cursor is optional, and before 2026-07-28 so is params.'),
  impact: 'Clients differ in the form that they send, so some of them cannot list at all.',
  advice: 'Read the cursor as params?.cursor, and allow _meta beside it.',
  needs: [survey, openings],
  judge(history) {
    const { walk, state } = surveyOf(history) ?? {};
    if (!walk) return skip('The list gave no first page.');
    if (walk.ending.kind === 'broken' && walk.pages.length === 0) return neverOpens(walk.ending.request);
    const { openings: forms } = history.list;
    if (forms.length === 0) return skip('Here a first request has only one form.');

    const charge = provenFailures(history, 'request').find(({ failure }) => failure.purpose === 'first request');
    if (charge) {
      const evidence = {
        expected: 'the first page',
        actual: describeAnswer(charge.failure),
        proof: showProven('the first request', charge),
      };
      return fail(`A first request with ${charge.failure.variant} fails.`, evidence);
    }
    const served = history.requests.filter(({ purpose }) => purpose === 'first request').filter(isServed);
    const unserved = forms.find((form) => !served.some(({ variant }) => variant === form));
    if (unserved)
      return inconclusive(`A first request with ${unserved} was never answered, and neither were others beside it.`);
    return (
      forms.flatMap((form) => otherItems(served, form, state === 'still') ?? [])[0] ??
      pass('All three forms get the first page.')
    );
  },
});

function neverOpens(request: FailedRequest): Outcome {
  const evidence = {
    expected: 'the first page',
    actual: describeAnswer(request),
    proof: [show('the first request', request)],
  };
  if (request.answer.kind !== 'refused')
    return inconclusive(`The first page could not be had: the server ${request.answer.message}.`, evidence);
  return fail('Every request for the first page fails.', {
    ...evidence,
    impact: 'No client can list at all.',
    advice:
      "The fault is not in how the cursor is read. Look for the cause of this error in the server's log, or stop declaring the capability.",
  });
}

/** Each time that a form was sent beside the usual one, only one of them got items; or in a still list, they had none in common. */
function otherItems(served: ServedRequest[], form: string, isStill: boolean): Outcome | undefined {
  const pairs = neighbouringPairs(served).filter(([own, usual]) => own.variant === form && usual.variant === undefined);
  const isBare = ({ answer }: ServedRequest): boolean => answer.ids.length === 0 && answer.next === undefined;
  const differ = ([own, usual]: [ServedRequest, ServedRequest]): boolean =>
    isBare(own) !== isBare(usual) ||
    (isStill &&
      own.answer.ids.length * usual.answer.ids.length > 0 &&
      !own.answer.ids.some((id) => usual.answer.ids.includes(id)));
  const [own, usual] = pairs[0] ?? [];
  if (!own || !usual || pairs.length < 2 || !pairs.every(differ)) return undefined;
  return fail(`A first request with ${form} gets other items than the usual one.`, {
    expected: describeAnswer(usual),
    actual: describeAnswer(own),
    advice: 'Take a missing cursor for the start of the list, whatever else the params hold or lack.',
    proof: [show('the usual first request', usual, usual.answer.ids[0]), show(`with ${form}`, own, own.answer.ids[0])],
  });
}
