import { defineCheck, fail, pass } from '../../harness/runner/check.js';
import { count } from '../../harness/text.js';
import { basis } from '../basis.js';
import { evidenceFor, needStability } from './model.js';

export const concurrent = defineCheck({
  id: 'stable/concurrent',
  requirement: 'Walks that interleave or overlap do not disturb each other.',
  verdicts:
    'Fails if a request that is right alone goes wrong beside others. The finding is the shortest sequence of steps that shows it.',
  basis: basis('SHOULD', 'guidelines', 'Servers should provide stable cursors.'),
  impact: "Clients that list at the same time get each other's pages, so items go missing only under load.",
  advice: 'Keep the position in variables of the request. Share nothing that a list request changes.',
  async run(list) {
    const { concurrent: violation, replay, cases } = await needStability(list);
    const how =
      list.settings.concurrency !== 1
        ? 'interleaved and overlapping'
        : 'interleaved (--concurrency 1 allows no overlap)';
    if (!violation) return pass(`Walks stayed right in ${count(cases, 'scenario')}, ${how}.`);
    const evidence = evidenceFor(violation);
    if (replay?.kind === 'moved') evidence.explainedBy?.push('stable/replay');
    return fail(
      `Beside other requests, ${violation.request} ${violation.kind === 'moved' ? 'gets the wrong items' : 'fails'}.`,
      evidence,
    );
  },
});
