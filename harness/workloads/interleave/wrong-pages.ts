import { range } from '../../common/collections.js';
import { firstWrongTurn, REPEATS_IF_CHANGING, wrongPlaysIn } from '../../history/placement.js';
import { usualTurnover } from '../../history/survey.js';
import type { Driver } from '../driver.js';
import { shrink } from '../generate.js';
import { lookAgain } from '../survey.js';
import { freshCursors, type Played, play } from './play.js';
import { anyScenario, burstOf, oneAtATime, replays, type Scenario, STAGGERED } from './scenario.js';

/** How many of the scenarios that went wrong are played again. */
const SCENARIOS_TRIED = 6;
/** A race needs several tries to show again. */
const RACE_TRIES = 3;

/**
 * A wrong page is proof once a later walk shows that the list held still. Playing it again alone tells a
 * replay from a race, and makes the witness small.
 */
export function traceWrongPages(driver: Driver, wrong: Played[]): Promise<void> {
  return driver.alone(async (list) => {
    await lookAgain(list);
    const pages = list.survey.walk.pages.length;
    const original = wrong
      .toSorted((a, b) => a.scenario.flat().length - b.scenario.flat().length)
      .slice(0, SCENARIOS_TRIED)
      .map(({ scenario }) => scenario);
    const replayed = wrong.flatMap((each) => pagesReplayedIn(list, each)).sort((a, b) => a - b);
    const widths = range(list.effort.burst - 1).map((n) => n + 2);
    const candidates = [
      ...[...new Set(replayed)].slice(0, SCENARIOS_TRIED).map((open): Scenario => [[{ open }], [{ repeat: 0 }]]),
      ...original.map(oneAtATime).filter((scenario) => scenario.flat().every(replays)),
      STAGGERED,
      ...original,
      ...widths.filter((width) => list.connection.pacer.allowsBurst(width)).map((width) => burstOf(width, pages)),
    ];
    const found = await firstToShow(list, candidates);
    if (!found) return;
    const isSequential = found.every((step) => step.length === 1);
    const shows = (smaller: Scenario): Promise<boolean> =>
      showsWrongPage(list, isSequential ? oneAtATime(smaller) : smaller);
    const least = await shrink(anyScenario(pages, list.effort.burst), found, list.effort.shrinkSteps, shows);
    await lookAgain(list);
    for (let n = 0; n < REPEATS_IF_CHANGING && wrongPlaysIn(list.history, list.survey).length === 0; n++) {
      await showsWrongPage(list, least);
      await lookAgain(list);
    }
  });
}

function pagesReplayedIn(list: Driver, { play: played }: Played): number[] {
  const { turn } = firstWrongTurn(list.survey, played) ?? {};
  const page = turn?.isReplay && list.survey.walk.pages.findLast(({ start }) => start <= (turn.request.start ?? 0));
  return page ? [Math.max(2, page.number)] : [];
}

async function firstToShow(list: Driver, candidates: Scenario[]): Promise<Scenario | undefined> {
  for (const scenario of candidates) if (await showsWrongPage(list, scenario)) return scenario;
  return undefined;
}

async function showsWrongPage(list: Driver, scenario: Scenario): Promise<boolean> {
  const slack = list.survey.state === 'changing' ? 1 + 2 * usualTurnover(list.survey) : 0;
  const tries = scenario.some((step) => step.length > 1) ? RACE_TRIES : 1;
  const source = await freshCursors(list, scenario);
  for (let n = 0; n < tries; n++) {
    if (firstWrongTurn(list.survey, await play(list, source, scenario), undefined, slack)) return true;
  }
  return false;
}
