import { count, quote } from '../../harness/common/text.js';
import type { FailedRequest } from '../../harness/history/operations.js';
import type { Failure } from '../../harness/paging/paged-list.js';
import { isNumbered } from '../../harness/paging/paged-list.js';
import { defineCheck, fail, pass, skip, warn } from '../../harness/runner/check.js';
import { forge } from '../../harness/workloads/forge/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis, TASKS_MUST_REFUSE } from '../basis.js';
import { describeAnswer, showProven } from '../exhibits.js';
import { casesAmong, forgedFailures, needTrials } from './trials.js';

/** Beyond this, a limit on the size of requests may act before anything reads the cursor. */
const LONGEST_ORDINARY = 1000;
const INVALID_REQUEST = -32600;

export const errorCode = defineCheck({
  id: 'forged/error-code',
  requirement: 'A bad cursor gets the error code -32602.',
  verdicts:
    'Warns if garbage always gets another code, a bare HTTP 400 or 500, or a dropped connection. For tasks/list it fails. For a tool, isError is the right form.',
  basis: basis('SHOULD', 'errors', 'Invalid cursors should result in an error with code -32602.'),
  impact: 'Clients cannot tell a bad cursor, which calls for a fresh start, from a broken server.',
  advice: 'Catch the decoding error, and raise the error of your SDK for invalid params (-32602) in its place.',
  needs: [survey, forge],
  judge(history) {
    const trials = needTrials(history).filter(({ forgery }) => forgery.kind === 'garbage');
    const charge = forgedFailures(history).find(({ failure }) => isWrongRefusal(failure));
    if (!charge) {
      const refusals = trials.filter(({ answer }) => answer.kind !== 'page' && answer.isProper);
      return refusals.length > 0
        ? pass(`${count(casesAmong(refusals), 'refusal')} had the right form.`)
        : skip('No garbage cursor was refused.');
    }

    const { cursor, answer } = charge.failure;
    const { name, level } = history.list.refusal;
    const got = isOnlyInBody(answer)
      ? 'a refusal without isError'
      : answer.code === undefined
        ? 'no JSON-RPC error code'
        : `error ${answer.code}`;
    const message = `The ${charge.failure.forgery?.kind === 'garbage' ? 'garbage cursor' : isNumbered(history.list) ? 'bad position' : 'bad cursor'} ${quote(cursor)} gets ${got}.`;
    const evidence = {
      expected: name,
      actual: describeAnswer(charge.failure),
      proof: showProven('the garbage cursor', charge),
    };
    if (level === 'MUST') return fail(message, { ...evidence, basis: TASKS_MUST_REFUSE });
    return warn(message, level === 'own' ? { ...evidence, ...FOR_TOOLS } : evidence);
  },
});

const FOR_TOOLS = {
  impact: 'A model takes the refusal for data, or never sees it, and so does not start again.',
  advice: 'Answer a bad cursor with isError: true, and a sentence that tells the model to start again without it.',
};

const isOnlyInBody = ({ isProper, code }: Failure): boolean => isProper === false && code === undefined;

function isWrongRefusal({ forgery, cursor, answer, httpStatus }: FailedRequest): boolean {
  if (isOnlyInBody(answer)) return true;
  const isTooLarge =
    String(cursor).length > LONGEST_ORDINARY &&
    (answer.code === undefined || answer.code === INVALID_REQUEST || httpStatus === 413);
  return forgery?.kind === 'garbage' && (answer.kind === 'refused' || answer.kind === 'lost') && !isTooLarge;
}
