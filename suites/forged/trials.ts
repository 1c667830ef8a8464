import { smallest } from '../../harness/common/collections.js';
import { count } from '../../harness/common/text.js';
import { type ProvenFailure, provenFailures, signatureOf, wentWrong } from '../../harness/history/experiments.js';
import type { History } from '../../harness/history/history.js';
import { type Forgery, isServed, type Request } from '../../harness/history/operations.js';
import { CannotJudge, inconclusive, skip } from '../../harness/runner/check.js';
import { show } from '../exhibits.js';
import { isCovered, needPages } from '../needs.js';

/** A forged cursor and its answer. */
export type Trial = Request & { forgery: Forgery };

export function needTrials(history: History): Trial[] {
  needPages(history);
  if (history.list.position === 'none') throw new CannotJudge(skip('The tool takes no cursor.'));
  const trials = history.requests.filter(
    (request): request is Trial => request.purpose === 'forgery' && request.forgery?.kind !== 'neighbour',
  );
  if (trials.length === 0)
    throw new CannotJudge(skip('Nothing was forged, since the server was already out of order.'));
  return trials;
}

/** The failures that are proven to follow a forged cursor. */
export const forgedFailures = (history: History): ProvenFailure[] =>
  provenFailures(history, 'request').filter(
    ({ failure }) => failure.purpose === 'forgery' && failure.forgery?.kind !== 'neighbour',
  );

/** The trials that got the server's verdict: a page, or a refusal that is not noise. */
export function answeredAmong(history: History, trials: Trial[]): Trial[] {
  const proven = new Set(
    forgedFailures(history).map(({ failure }) => `${failure.forgery?.kind} ${signatureOf(failure)}`),
  );
  return trials.filter(
    (trial) =>
      !wentWrong(trial) ||
      (trial.answer.kind === 'refused' && proven.has(`${trial.forgery.kind} ${signatureOf(trial)}`)),
  );
}

/** The answered trials of one kind. Ends the judge unless they are enough to pass on, or `isFault` finds one. */
export function needAnswered(history: History, kind: Forgery['kind'], isFault: (trial: Trial) => boolean): Trial[] {
  const sent = needTrials(history).filter(({ forgery }) => forgery.kind === kind);
  const answered = answeredAmong(history, sent);
  if (answered.some(isFault) || isCovered(casesAmong(answered), casesAmong(sent))) return answered;
  const unanswered = (sent as Request[]).findLast(wentWrong);
  if (!unanswered) {
    const wasCutShort = forgedFailures(history).length > 0 || history.harmTests.some(({ role }) => role !== 'batch');
    throw new CannotJudge(
      skip(wasCutShort ? 'Forging stopped early, to spare the server.' : 'There is no such cursor to forge here.'),
    );
  }
  const message = `Of ${count(casesAmong(sent), 'such cursor')}, ${casesAmong(answered)} were served or refused: the server ${unanswered.answer.message}.`;
  throw new CannotJudge(
    inconclusive(message, {
      proof: [show('the forged cursor', unanswered)],
      explainedBy: ['forged/survives', 'forged/error-code'],
    }),
  );
}

export const casesAmong = (trials: Trial[]): number => new Set(trials.map(({ forgery }) => forgery)).size;

/**
 * The trial with the shortest cursor, and among edits the one of the earliest page. Of two equal ones,
 * the later is the one that shrinking arrived at.
 */
export function plainest<T extends Request>(trials: T[]): T | undefined {
  const PAGES = 1e6;
  return smallest(
    trials.toReversed(),
    ({ cursor, forgery }) => JSON.stringify(cursor).length * PAGES + (forgery?.original?.number ?? 0),
  );
}

/** Whether garbage gets this very page, in which case the cause is that no cursor is checked. */
export function isServedLikeGarbage(history: History, trial: Trial): boolean {
  const first = isServed(trial) && trial.answer.ids[0];
  return history.requests.some(
    (other) => other.forgery?.kind === 'garbage' && isServed(other) && other.answer.ids[0] === first,
  );
}
