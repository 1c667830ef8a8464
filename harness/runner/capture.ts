import type { BaselineList } from '../baselines/baseline.js';
import { ServerError } from '../common/errors.js';
import type { History } from '../history/history.js';
import { surveyOf } from '../history/survey.js';
import { hasRepeats, sameSet } from '../history/walk.js';

/** The items that the `capture` workload read. Only a list that is whole and holds still can be the truth. */
export function baselineFrom(history: History): BaselineList {
  const { list, terms, walks } = history;
  const unfit = (cause: string): ServerError => new ServerError(`${list.label} cannot be a baseline: ${cause}.`);
  const survey = surveyOf(history);
  const { ending } = survey?.walk ?? {};
  if (ending?.kind === 'broken') throw unfit(`the server ${ending.request.answer.message}`);
  const captured = walks.findLast(({ purpose }) => purpose === 'capture');
  if (!survey || !captured) throw unfit('its walk did not reach an end');
  if (hasRepeats(survey.walk) && !list.hasEqualItems) throw unfit('it repeats items');
  const recent = survey.state === 'changing' && survey.isSettled ? [survey.walk] : survey.walks;
  if (survey.state === 'turbulent' || !recent.every((walk) => sameSet(walk, captured)))
    throw unfit('it differs from walk to walk');
  return {
    method: list.method,
    tool: list.tool?.name,
    args: list.tool?.args,
    server: terms.serverName,
    protocolVersion: terms.revision,
    pages: captured.pages.length,
    items: captured.contents ?? [],
  };
}
