import { count } from '../harness/common/text.js';
import type { History } from '../harness/history/history.js';
import type { Walk } from '../harness/history/operations.js';
import { type Survey, surveyOf } from '../harness/history/survey.js';
import { isFinished, issuesCursors } from '../harness/history/walk.js';
import { CannotJudge, inconclusive, type Outcome, skip } from '../harness/runner/check.js';

export const NOT_EXERCISED = 'Paging not exercised: the list has one page.';

export function neverStill({ list }: History): Outcome {
  const hint = list.tool ? ' If only a field of the items changes, name their id with --tool-paging id=FIELD.' : '';
  return inconclusive(`The list kept changing and never held still for long enough to be judged.${hint}`);
}

/** "5 pages", or for a tool whose result is too long, "the first 50 pages". */
export function extentOf({ pages, ending }: Walk): string {
  return `${ending.kind === 'sample' ? 'the first ' : ''}${count(pages.length, 'page')}`;
}

/** Each of these gives a judge what it needs, or ends it with the reason. */
export function needPages(history: History): Survey {
  const survey = surveyOf(history);
  if (!survey || survey.walk.pages.length === 0) throw new CannotJudge(skip('The list gave no first page.'));
  return survey;
}

export function needFinishedWalk(history: History): Survey {
  const survey = needPages(history);
  if (survey.state === 'turbulent') throw new CannotJudge(neverStill(history));
  if (!isFinished(survey.walk)) throw new CannotJudge(skip('There is no whole walk to judge.'));
  return survey;
}

export function needExploring({ terms }: History): void {
  if (!terms.settings.explore) throw new CannotJudge(skip('It runs only under --explore.'));
}

export function needPaging(history: History): Survey {
  const survey = needPages(history);
  if (!issuesCursors(survey.walk)) throw new CannotJudge(skip(NOT_EXERCISED));
  return survey;
}

/** A pass counts only the cases that were answered, and needs at least half of those that were sent. */
export const isCovered = (answered: number, sent: number): boolean => answered > 0 && 2 * answered >= sent;

/** Wrong data is proof in any walk, also in one that the survey has set aside. The one that stands for them comes first. */
export const surveyWalks = (history: History): Walk[] => [
  ...new Set([
    needPages(history).walk,
    ...history.walks.filter(({ purpose }) => purpose === 'survey' || purpose === 'parallel survey'),
  ]),
];
