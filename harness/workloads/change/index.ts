import { slipsIn, spoiledByChanges } from '../../history/changes.js';
import { provenLosses, sightingsIn } from '../../history/gaps.js';
import { REPEATS_IF_CHANGING } from '../../history/placement.js';
import { hasRepeats, isFinished } from '../../history/walk.js';
import type { Driver } from '../driver.js';
import { generate, shrink } from '../generate.js';
import type { Workload } from '../workload.js';
import { cleanUp } from './clean-up.js';
import type { Hooks } from './hooks.js';
import { hooksFor } from './hooks.js';
import { Player } from './player.js';
import type { Schedule } from './schedule.js';
import { exampleSchedules, placesFor, schedules } from './schedule.js';
import { settle } from './settle.js';
import { Stock } from './stock.js';
import { proveHooks } from './trial-run.js';

/** Changes the lists through the user's hooks, between the pages of walks. Whatever happens, it then cleans up. */
export const change: Workload = {
  name: 'change',
  stage: 'change',
  async run(all, attempt) {
    const lists = all.filter(({ history: { list } }) => list.unit === 'item' && list.position !== 'none');
    const [first] = lists;
    if (!first || !(first.settings.insert ?? first.settings.insertCommand) || !lists.every(isSoundAtRest)) return;
    const stock = new Stock(hooksFor(first.connection));
    const work = async (): Promise<void> => {
      try {
        const { targets, lagMs } = await proveHooks(stock, lists);
        for (const { history } of targets) history.writes.push(...stock.writes);
        for (const list of targets)
          await playAll(list, new Player(list, stock, lagMs, await settle(stock, list)), stock.hooks);
      } finally {
        await cleanUp(stock, lists);
      }
    };
    await attempt(first, () => first.settings.interruption.heldDuring(work));
  },
};

/** In a list that loses items even at rest, ours could not be found again to be deleted. */
function isSoundAtRest({ history, survey: { state, walk } }: Driver): boolean {
  const isWhole =
    (state === 'still' || state === 'changing') && isFinished(walk) && (state === 'changing' || !hasRepeats(walk));
  return isWhole && provenLosses(history, sightingsIn(history, walk)).length === 0;
}

async function playAll(list: Driver, player: Player, hooks: Hooks): Promise<void> {
  const { history, effort } = list;
  const spoils = async (schedule: Schedule): Promise<boolean> => {
    const played = await player.play(schedule);
    return played !== undefined && slipsIn(played).length > 0;
  };
  // The control: the same walk with no change.
  if ((await spoils([])) && list.survey.state === 'still') return;

  const places = placesFor(list.survey.walk);
  const examples = exampleSchedules(places, hooks.delete !== undefined);
  const generated = hooks.delete ? generate(schedules(places), list, Math.min(effort.runs, MOST_GENERATED)) : [];
  const budget = history.requests.length + effort.changeRequests;
  for (const schedule of [...examples, ...generated]) {
    if (!examples.includes(schedule) && history.requests.length > budget) return;
    if (!(await spoils(schedule))) continue;
    const least = await shrink(schedules(places), schedule, effort.shrinkSteps, spoils);
    for (let n = 1; n < REPEATS_IF_CHANGING && spoiledByChanges(history).length === 0; n++) await spoils(least);
    if (spoiledByChanges(history).length > 0) return;
  }
}

/** Each case costs real writes. */
const MOST_GENERATED = 20;
