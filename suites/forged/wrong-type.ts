import { confirm, describeAnswer } from '../../harness/forging/trial.js';
import { defineCheck, pass, warn } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needCampaign } from '../needs.js';
import { needAnswered, servedLikeGarbage } from './answered.js';

export const wrongType = defineCheck({
  id: 'forged/wrong-type',
  stage: 'forge',
  requirement: 'A number, boolean, array or object is not taken as a cursor.',
  verdicts: 'Warns if one is served. Any error code will do.',
  basis: basis('schema', 'schema', 'A Cursor is a string.'),
  impact: 'A client bug goes unnoticed, and a value of the wrong type reaches your query.',
  advice: 'Refuse a cursor that is not a string, before you decode it.',
  async run(list) {
    const campaign = await needCampaign(list);
    const trials = needAnswered(campaign, 'wrong-type');
    const trial = await confirm(list, { trials }, ({ answer }) => answer.kind === 'page');
    if (!trial) return pass(`The server refused ${count(trials.length, 'value')} of the wrong type.`);

    const issuesNumbers = campaign.walk.pages.some(({ flaws }) => flaws.some(({ kind }) => kind === 'cursor-type'));
    return warn(
      `The value ${quote(trial.forgery.cursor)} is taken as a ${list.tool?.style ?? 'cursor'}.`.replace(
        'a offset',
        'an offset',
      ),
      {
        expected: 'an error',
        actual: describeAnswer(trial.answer),
        exchanges: [trial.answer.exchange],
        explainedBy: [
          ...(servedLikeGarbage(campaign, trial) ? ['forged/rejected'] : []),
          ...(issuesNumbers ? ['walk/page-shape'] : []),
        ],
      },
    );
  },
});
