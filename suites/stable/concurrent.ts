import { isGrave } from '../../harness/history/experiments.js';
import { defineCheck, fail, skip, warn } from '../../harness/runner/check.js';
import { interleave } from '../../harness/workloads/interleave/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import {
  evidenceOfFailure,
  evidenceOfWrongPage,
  failureFrom,
  needModel,
  passIfCovered,
  wrongPagesIn,
} from './scenarios.js';

export const concurrent = defineCheck({
  id: 'stable/concurrent',
  requirement: 'Walks that interleave or overlap do not disturb each other.',
  verdicts:
    'Fails if a request that is right alone goes wrong beside others. Warns if it is only refused. The finding is the shortest sequence of steps that shows it.',
  basis: basis('SHOULD', 'guidelines', 'Servers should provide stable cursors.'),
  impact: "Clients that list at the same time get each other's pages, so items go missing only under load.",
  advice: 'Keep the position in variables of the request. Share nothing that a list request changes.',
  needs: [survey, interleave],
  judge(history) {
    const model = needModel(history);
    const { byOthers: wrong, byReplay } = wrongPagesIn(history, model);
    if (byReplay) return skip('Has the same cause as stable/replay.');
    if (wrong)
      return fail(
        `Beside other requests, ${wrong.turn.name} gets the wrong items.`,
        evidenceOfWrongPage(history, model, wrong),
      );

    const charge = failureFrom(history, model, 'interleaved', 'overlap');
    if (!charge) {
      const remark = history.terms.settings.concurrency === 1 ? ' With --concurrency 1, none overlapped.' : '';
      return passIfCovered(history, model, ({ isReplay }) => !isReplay, 'interleaved request', remark);
    }
    const evidence = evidenceOfFailure('the request that fails', charge);
    const company = charge.experiment.cause === 'overlap' ? 'overlaps others' : 'takes turns with another walk';
    if (isGrave(charge.failure)) return fail(`A request that ${company} gets no answer.`, evidence);
    return warn(`A request that ${company} is refused.`, {
      ...evidence,
      impact: 'Clients that list at the same time get errors, and most do not try again.',
      advice:
        charge.experiment.cause === 'overlap'
          ? 'Queue the requests that you cannot serve at once, or answer HTTP 429 with Retry-After.'
          : undefined,
    });
  },
});
