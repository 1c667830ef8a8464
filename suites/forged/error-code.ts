import { confirm, describeAnswer, type Trial } from '../../harness/forging/trial.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needCampaign } from '../needs.js';

export const errorCode = defineCheck({
  id: 'forged/error-code',
  stage: 'forge',
  requirement: 'A bad cursor gets the error code -32602.',
  verdicts: 'Warns if garbage gets any other code, or an HTTP 400 or 500 with no JSON-RPC error.',
  basis: basis('SHOULD', 'errors', 'Invalid cursors should result in an error with code -32602.'),
  impact: 'Clients cannot tell a bad cursor, which calls for a fresh start, from a broken server.',
  advice: 'Catch the decoding error, and raise the error of your SDK for invalid params (-32602) in its place.',
  async run(list) {
    const campaign = await needCampaign(list);
    const trial = await confirm(list, campaign, hasWrongCode);
    if (trial) {
      const { forgery, answer } = trial;
      const got =
        answer.kind !== 'page' && answer.code !== undefined ? `error ${answer.code}` : 'no JSON-RPC error code';
      const evidence = { expected: 'error -32602', actual: describeAnswer(answer), exchanges: [answer.exchange] };
      return warn(`The garbage cursor ${quote(forgery.cursor)} gets ${got}.`, evidence);
    }
    const refusals = campaign.trials.filter(
      ({ forgery, answer }) => forgery.kind === 'garbage' && answer.kind === 'refused',
    );
    return refusals.length > 0
      ? pass(`${count(refusals.length, 'refusal')} had the right code.`)
      : skip('No garbage cursor was refused.');
  },
});

function hasWrongCode({ forgery, answer }: Trial): boolean {
  if (forgery.kind !== 'garbage' || answer.kind === 'page' || answer.code === -32602) return false;
  const status = answer.exchange.httpStatus;
  // A limit on the size of requests acts before anything reads the cursor.
  const tooLarge =
    String(forgery.cursor).length > 1000 && (answer.code === undefined || answer.code === -32600 || status === 413);
  return !tooLarge && (answer.kind === 'refused' || (answer.kind === 'blocked' && status === 500));
}
