import { confirm, describeAnswer, type Trial } from '../../harness/forging/trial.js';
import { issuesCursors, loopOf } from '../../harness/history/walk.js';
import type { PageAnswer } from '../../harness/paging/paged-list.js';
import { defineCheck, fail, pass, skip, warn } from '../../harness/runner/check.js';
import type { Subject } from '../../harness/runner/subject.js';
import { count, quote } from '../../harness/text.js';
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
    const trial = await confirm(list, campaign, isServed);
    if (!trial) return pass(`The server refused ${count(answered.length, 'garbage cursor')}.`);
    if (await takesAnyKey(list)) return skip('The cursor may be a plain sort key, for which any text is a position.');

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

/** A server that resumes at `key > cursor` puts "!!!" before every item and "~~~" after them all. An empty list cannot show it. */
async function takesAnyKey(list: Subject): Promise<boolean> {
  const [first, low, high] = [await list.fetch(), await list.fetch('!!!'), await list.fetch('~~~')];
  if (low.kind !== 'page' || high.kind !== 'page') return false;
  if (first.kind === 'page' && first.ids.length === 0 && first.next === undefined) return true;
  const isEmpty = ({ ids }: PageAnswer): boolean => ids.length === 0;
  return isEmpty(low) !== isEmpty(high) || (low.next === undefined) !== (high.next === undefined);
}
