import type { Campaign } from '../../harness/forging/campaign.js';
import { answerClass, confirm, describeAnswer, type Trial } from '../../harness/forging/trial.js';
import { defineCheck, fail, pass, skip, warn } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { issuesCursors, loopOf } from '../../harness/walks/walk.js';
import { basis } from '../basis.js';
import { needCampaign } from '../needs.js';
import { needAnswered } from './answered.js';

const isServed = ({ forgery, answer }: Trial): boolean => forgery.kind === 'garbage' && answer.kind === 'page';

export const rejected = defineCheck({
  id: 'forged/rejected',
  stage: 'forge',
  requirement: 'A cursor that the server could not have issued is an error.',
  verdicts: 'Fails if garbage gets a result from a list that pages. Warns if the list never issues a cursor.',
  basis: basis('SHOULD', 'errors', 'Invalid cursors should result in an error with code -32602.'),
  impact: 'A stale or damaged cursor silently restarts or ends the list, so clients get repeats or lose items.',
  advice:
    'Decode cursors strictly, and answer -32602 to any that does not decode. A list that never pages can refuse every cursor.',
  async run(list) {
    const campaign = await needCampaign(list);
    const answered = needAnswered(campaign, 'garbage');
    if (takesAnyKey(campaign))
      return skip('The cursor is a plain sort key, so any text is a position and none is garbage.');
    const trial = await confirm(list, campaign, isServed);
    if (!trial) return pass(`The server refused ${count(answered.length, 'garbage cursor')}.`);

    const message = `The garbage cursor ${quote(trial.forgery.cursor)} gets a result.`;
    const evidence = {
      expected: 'error -32602',
      actual: describeAnswer(trial.answer),
      exchanges: [trial.answer.exchange],
    };
    if (!issuesCursors(campaign.walk))
      return warn(`${message} The list never pages, so no client is hurt yet.`, evidence);
    const ignoresCursors = loopOf(campaign.walk)?.again.number === 2;
    return fail(message, { ...evidence, explainedBy: ignoresCursors ? ['walk/terminates'] : [] });
  },
});

/** A server that resumes at `key > cursor` puts "!!!" before every item and "~~~" after them all. */
function takesAnyKey({ format, trials }: Campaign): boolean {
  if (format && (format.encoding.name !== 'plain' || format.content === 'number' || format.content === 'json'))
    return false;
  const [low, high] = ['!!!', '~~~'].map((text) =>
    trials.find((trial) => trial.forgery.cursor === text && isServed(trial)),
  );
  if (!low || !high) return false;
  const isEmpty = ({ answer }: Trial): boolean => answer.kind === 'page' && answer.count === 0;
  return answerClass(low) !== answerClass(high) && (isEmpty(low) || isEmpty(high));
}
