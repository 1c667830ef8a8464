import { smallest } from '../../harness/common/collections.js';
import { count, digits } from '../../harness/common/text.js';
import { type ProvenFailure, provenFailures } from '../../harness/history/experiments.js';
import { type History, wasAnnounced } from '../../harness/history/history.js';
import { type Cause, isServed, type PlayedMove } from '../../harness/history/operations.js';
import { hasModel, type WrongPlay, wrongPlaysIn } from '../../harness/history/placement.js';
import { isReplayOnly, stepsOf } from '../../harness/history/plays.js';
import type { Survey } from '../../harness/history/survey.js';
import { pageAt } from '../../harness/history/walk.js';
import { CannotJudge, type Evidence, inconclusive, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { describeAnswer, show, showPage, showProven } from '../exhibits.js';
import { needFinishedWalk, needPaging } from '../needs.js';

export function needModel(history: History): Survey {
  needPaging(history);
  const survey = needFinishedWalk(history);
  if (!hasModel(survey)) throw new CannotJudge(skip('Items come and go between walks, so no walk can be the model.'));
  return survey;
}

/**
 * The smallest witness of a wrong page, by cause. A replay is the cause if it goes wrong with nothing else
 * going on; or, where nothing came again, if only replays went wrong and one of them had no company.
 */
export function wrongPagesIn(history: History, survey: Survey): { byReplay?: WrongPlay; byOthers?: WrongPlay } {
  const all = wrongPlaysIn(history, survey);
  const least = (plays: WrongPlay[]): WrongPlay | undefined =>
    smallest(plays, ({ play }) => play.steps.flat().length + (play.isAlone ? 0 : history.requests.length));
  const lone = all.filter(({ play }) => isReplayOnly(play));
  if (lone.length > 0) return { byReplay: least(lone) };
  const isStray =
    all.every(({ play, turn }) => !play.isAlone && turn.isReplay) && all.some(({ turn }) => !turn.request.overlapped);
  return isStray ? { byReplay: least(all) } : { byOthers: least(all) };
}

/** More requests than these would bury the one that matters. */
const MOST_SHOWN = 12;

export function evidenceOfWrongPage(
  history: History,
  { walk }: Survey,
  { play, turn, misplacement }: WrongPlay,
): Evidence {
  const { expected, actual, id, request } = misplacement;
  const own = play.steps.flat().filter((each) => each.request.began <= request.ended && each !== turn);
  const others = play.isAlone
    ? []
    : history.requests.filter(({ began, ended }) => began < request.ended && ended > request.began);
  const company = [
    ...own.map((each) => show(each.name, each.request)),
    ...others.filter((other) => other !== request).map((other) => show('a request in flight beside it', other)),
  ];
  return {
    expected,
    actual,
    steps: [...stepsOf(play), ...(play.isAlone ? [] : ['Meanwhile, keep other requests for this list in flight.'])],
    proof: [
      showPage(pageAt(walk, request.start ?? 0), walk.items.at(request.start ?? 0), ' in an undisturbed walk'),
      ...company.slice(0, MOST_SHOWN),
      show(`${turn.name}, which is wrong`, request, id ?? request.cursor),
    ],
  };
}

/** A failure that is proven to follow one of the causes. A server may refuse a cursor from before a change. */
export function failureFrom(history: History, { state }: Survey, ...causes: Cause[]): ProvenFailure | undefined {
  return causes
    .flatMap((cause) => provenFailures(history, cause))
    .find(({ experiment, failure }) => {
      const mayHaveChanged =
        state === 'changing' || wasAnnounced(history, { began: experiment.original.ended, ended: failure.ended });
      return !(mayHaveChanged && failure.answer.kind === 'refused' && failure.cursor !== undefined);
    });
}

export function evidenceOfFailure(label: string, charge: ProvenFailure): Evidence {
  return {
    expected: 'the page',
    actual: describeAnswer(charge.failure),
    steps: charge.experiment.steps,
    proof: showProven(label, charge),
  };
}

/** Enough answers to call it a look. Under noise or a limiter many scenarios break off, and are played again. */
const FEWEST_ANSWERED = 0.25;

/** Passes if enough of the turns that matter to a check were served. */
export function passIfCovered(
  history: History,
  survey: Survey,
  matters: (turn: PlayedMove) => boolean,
  noun: string,
  remark = '',
): Outcome {
  const turns = history.plays.flatMap(({ steps }) => steps.flat()).filter(matters);
  const served = turns.filter(({ request }) => isServed(request)).length;
  if (served > 0 && served >= FEWEST_ANSWERED * turns.length) {
    const allowing = survey.state === 'changing' ? ', allowing for changes to the list' : '';
    return pass(
      `${count(served, noun)} in ${count(history.plays.length, 'scenario')} got the right page${allowing}.${remark}`,
    );
  }
  if (survey.state === 'changing')
    return skip('The server refuses the cursors of a list that has changed since, which is its right.');
  return inconclusive(`Only ${digits(served)} of ${count(turns.length, noun)} were served.`, {
    explainedBy: ['stable/replay', 'stable/concurrent'],
  });
}
