import type { Campaign } from '../../harness/forging/campaign.js';
import type { Forgery } from '../../harness/forging/forgeries.js';
import { answerClass, type Trial } from '../../harness/forging/trial.js';
import { CannotJudge, inconclusive, skip } from '../../harness/runner/check.js';

/** The trials of one kind that got a verdict from the server: a page or a refusal. */
export function needAnswered({ trials, harm }: Campaign, kind: Forgery['kind']): Trial[] {
  const sent = trials.filter(({ forgery }) => forgery.kind === kind);
  const answered = sent.filter(({ answer }) => answer.kind === 'page' || answer.kind === 'refused');
  if (answered.length > 0) return answered;
  const answer = sent[0]?.answer;
  if (answer === undefined || answer.kind === 'page') {
    throw new CannotJudge(
      skip(harm ? 'Forging stopped early, to spare the server.' : 'There is no such cursor to forge here.'),
    );
  }
  const message = `No such cursor was served or refused: the server ${answer.message}.`;
  throw new CannotJudge(
    inconclusive(message, { exchanges: [answer.exchange], explainedBy: ['forged/survives', 'forged/error-code'] }),
  );
}

/** Whether garbage gets this very answer, in which case the cause is that no cursor is checked. */
export function servedLikeGarbage({ trials }: Campaign, trial: Trial): boolean {
  return trials.some((other) => other.forgery.kind === 'garbage' && answerClass(other) === answerClass(trial));
}
