import { smallest } from '../../common/collections.js';
import { provenFailureOf } from '../../history/experiments.js';
import { type Cause, isFailed, type PlayedMove, type Request } from '../../history/operations.js';
import { stepsOf } from '../../history/plays.js';
import { pageAt } from '../../history/walk.js';
import type { Driver } from '../driver.js';
import { experiment, requireListing } from '../experiment.js';
import { walkAlone } from '../survey.js';
import { freshCursors, type Played, play } from './play.js';
import { burstOf, keeping, oneAtATime, replays, type Scenario, STAGGERED } from './scenario.js';

/** A rate limiter spares single requests too, so only a small burst may be charged to overlap. */
const SMALL_BURSTS = [2, 3, 4];
/** Two requests sent at once do not always meet in the server. */
const MISSES_IN_A_BURST = 3;
/** How many of the pages whose replay failed are tried again. */
const REPLAYS_TRIED = 3;

/** Finds out by experiment whether failed scenarios follow a replay, another walk or overlap, or are noise. */
export async function traceFailures(list: Driver, failed: Played[]): Promise<void> {
  const turns = failed.flatMap(({ play: { steps } }) => steps.at(-1) ?? []).filter(({ request }) => isFailed(request));
  const pageOf = ({ request }: PlayedMove): number => pageAt(list.survey.walk, request.start ?? 0).number;

  const replayed = turns.filter(({ isReplay }) => isReplay);
  const pages = [...new Set(replayed.map(pageOf))].sort((a, b) => a - b).slice(0, REPLAYS_TRIED);
  const replaysAlone = pages.map((open): Scenario => [[{ open: Math.max(2, open) }]]);
  const refusesReplays = await isAnyProven(list, 'replay', replayed[0], replaysAlone);

  const fresh = turns.filter(({ isReplay, request }) => !isReplay && request.cursor !== undefined);
  const shortest = smallest(
    failed.filter(({ play: { steps } }) => steps.at(-1)?.some((turn) => fresh.includes(turn))),
    ({ scenario }) => scenario.flat().length,
  );
  const inTurns = [STAGGERED, oneAtATime(keeping(shortest?.scenario ?? [], (move) => !replays(move)))];
  if (list.survey.state !== 'changing') await isAnyProven(list, 'interleaved', fresh[0], inTurns);

  const overlapped = turns.find(({ request, isReplay }) => request.overlapped && !(isReplay && refusesReplays));
  const bursts = SMALL_BURSTS.filter((width) => list.connection.pacer.allowsBurst(width)).map((width) =>
    burstOf(width, 1),
  );
  await isAnyProven(list, 'overlap', overlapped, bursts, MISSES_IN_A_BURST);
}

/** Tries the scenarios in order, until the failure of one is proven to follow the cause. */
async function isAnyProven(
  driver: Driver,
  cause: Cause,
  failed: PlayedMove | undefined,
  cases: Scenario[],
  misses = 0,
): Promise<boolean> {
  if (!failed) return false;
  for (const scenario of cases) {
    let steps: string[] = [];
    const provoke = async (list: Driver): Promise<Request[]> => {
      const played = await play(list, await freshCursors(list, scenario), scenario);
      const last = played.steps.at(-1) ?? [];
      if (last.some(({ request }) => isFailed(request))) steps = stepsOf(played);
      // Every request of the scenario had its chance to fail, so all of them are suspects.
      return played.steps.flat().map(({ request }) => request);
    };
    const made = await experiment(driver, { cause, original: failed.request, provoke, misses });
    made.steps = steps;
    requireListing(driver, made);
    if (!provenFailureOf(made)) continue;
    // A server may refuse the cursors of a list that has changed, and only another walk can show that.
    await walkAlone(driver);
    return true;
  }
  return false;
}
