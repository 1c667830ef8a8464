import { isGrave, provenFailures } from '../../history/experiments.js';
import { type FailedRequest, isFailed } from '../../history/operations.js';
import { firstWrongTurn, hasModel } from '../../history/placement.js';
import { acceptsCursorsAtTimes } from '../../history/versions.js';
import { longestPage } from '../../history/walk.js';
import type { Driver } from '../driver.js';
import { recover, stoppedListing } from '../experiment.js';
import { casesFor } from '../generate.js';
import { sideBySide } from '../side-by-side.js';
import { lookForChange, studyRefusals } from '../survey.js';
import { onEachList } from '../workload.js';
import { traceFailures } from './failures.js';
import { freshCursors, type Played, play } from './play.js';
import { decisive, exampleScenarios, keeping, oneAtATime, replays, type Scenario, scenarios } from './scenario.js';
import { traceWrongPages } from './wrong-pages.js';

/** Plays fixed and generated scenarios in which walks replay cursors, take turns and overlap. */
export const interleave = onEachList('interleave', 'read', async (list) => {
  if (!hasModel(list.survey)) return;
  const { walk } = list.survey;
  const pages = walk.pages.length;
  const cases = decisive([
    ...exampleScenarios(pages, list.effort),
    ...casesFor(list, 'scenarios', scenarios(pages, list.effort.burst)),
  ]);

  const played: Played[] = [];
  await sideBySide(list, cases, async (scenario) => {
    played.push({ scenario, play: await play(list, walk, scenario) });
    const failure = failureIn(played.at(-1) as Played);
    if (failure) await waitForServer(list, failure);
    // Each further crash or silence would cost a restart or a time-out.
    return failure && isGrave(failure);
  });

  // A page that is off by a few items may lack some that come and go.
  const isSlightlyOff = ({ play }: Played): boolean =>
    (firstWrongTurn(list.survey, play)?.misplacement.distance ?? Number.POSITIVE_INFINITY) < longestPage(walk);
  if (played.some(isSlightlyOff)) await lookForChange(list);
  if (acceptsCursorsAtTimes(list.history)) await studyRefusals(list);
  if (!hasModel(list.survey)) return;

  const failed = played.filter(failureIn);
  if (failed.length > 0) {
    await traceFailures(list, failed);
    const unanswered = cases.filter(
      (scenario) => !played.some((each) => each.scenario === scenario && !failureIn(each)),
    );
    // A few lost scenarios leave enough to judge by.
    if (unanswered.length > cases.length / 4) played.push(...(await playAgain(list, unanswered)));
  }
  const wrong = played.filter((each) => firstWrongTurn(list.survey, each.play));
  if (wrong.length > 0) await traceWrongPages(list, wrong);
});

const failureIn = ({ play: { steps } }: Played): FailedRequest | undefined =>
  steps
    .at(-1)
    ?.map(({ request }) => request)
    .find(isFailed);

/** Keeps the other scenarios from running into a rate limiter, or into a server that has stopped. */
function waitForServer(driver: Driver, failure: FailedRequest): Promise<void> {
  return driver.alone(async (list) => {
    const latest = list.history.requests.at(-1);
    if (latest?.purpose === 'recovery' && !isFailed(latest)) return;
    const outage = await recover(list, failure);
    if (outage) throw stoppedListing(list, outage);
    list.connection.pacer.narrow();
  });
}

/** Plays scenarios one at a time, with fresh cursors and without the moves that are known to fail. */
async function playAgain(driver: Driver, cases: Scenario[]): Promise<Played[]> {
  const isCharged = (cause: 'replay' | 'interleaved' | 'overlap'): boolean =>
    provenFailures(driver.history, cause).length > 0;
  if (isCharged('interleaved')) return [];
  const played: Played[] = [];
  const allowed = cases.map((each) => (isCharged('replay') ? keeping(each, (move) => !replays(move)) : each));
  let source = await driver.alone((list) => freshCursors(list, allowed.flat()));
  for (const scenario of decisive(isCharged('overlap') ? allowed.map(oneAtATime) : allowed)) {
    const again = { scenario, play: await driver.alone((list) => play(list, source, scenario)) };
    played.push(again);
    const failure = failureIn(again);
    if (!failure) continue;
    await waitForServer(driver, failure);
    if (failure.answer.kind !== 'refused') continue;
    source = await driver.alone((list) => freshCursors(list, allowed.flat(), source));
  }
  return played;
}
