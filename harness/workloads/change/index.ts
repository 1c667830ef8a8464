import { ServerError } from '../../common/errors.js';
import { slipsIn, spoiledByChanges } from '../../history/changes.js';
import { provenLosses, sightingsIn } from '../../history/gaps.js';
import { REPEATS_IF_CHANGING } from '../../history/placement.js';
import { hasRepeats, isFinished } from '../../history/walk.js';
import type { Driver } from '../driver.js';
import { generate, shrink } from '../generate.js';
import type { Workload } from '../workload.js';
import { cleanUp } from './clean-up.js';
import { type Hooks, hooksFor } from './hooks.js';
import { Player } from './player.js';
import { exampleSchedules, placesFor, type Schedule, schedules } from './schedule.js';
import { settle } from './settle.js';
import { Stock } from './stock.js';
import { proveHooks } from './trial-run.js';

/** Changes the lists through the user's hooks, between the pages of walks. Whatever happens, it then cleans up. */
export const change: Workload = {
  name: 'change',
  stage: 'change',
  async run(all, attempt) {
    const lists = all.filter(({ history: { list } }) => list.unit === 'item' && list.position !== 'none');
    const [first, ...rest] = lists.sort((a, b) => rankOf(a) - rankOf(b));
    if (!first || !(first.settings.insert ?? first.settings.insertCommand) || !lists.every(isSoundAtRest)) return;
    const relatives = lists.flatMap(({ context }) => context.relatives).filter(({ survey }) => isFinished(survey.walk));
    const stock = new Stock(hooksFor(first.connection), [first, ...rest, ...relatives]);
    const { endpoint } = first.connection;
    const work = async (): Promise<void> => {
      if (troubled.has(endpoint))
        throw new ServerError('Nothing was written in this era, after the trouble in the other.');
      troubled.add(endpoint);
      let isTidy = false;
      try {
        await proveHooks(stock);
        for (const watch of stock.watches.filter(({ list }) => lists.includes(list)))
          await playAll(watch.list, new Player(watch, stock, await settle(stock, watch)), stock.hooks);
      } finally {
        isTidy = await cleanUp(stock);
        for (const { list } of stock.watches) list.history.writes.push(...stock.writes);
      }
      if (isTidy) troubled.delete(endpoint);
    };
    await attempt(first, () => first.settings.interruption.heldDuring(work));
  },
};

/** The servers whose writes went wrong. Their other era would do the same harm again. */
const troubled = new WeakSet<object>();

/** `{id}` comes from the first list that shows our item: named tools, then list methods, then other tools. */
function rankOf({ history: { list }, settings: { tools = [] } }: Driver): number {
  return !list.tool ? 1 : tools.some(({ name }) => name === list.tool?.name) ? 0 : 2;
}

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
