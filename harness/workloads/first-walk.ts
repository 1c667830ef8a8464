import { count } from '../common/text.js';
import { isLong, thinOut } from '../history/long-walks.js';
import type { Walk } from '../history/operations.js';
import type { WalkBuilder } from '../history/walk-builder.js';
import type { Driver } from './driver.js';
import { type WalkPlan, walk } from './walk.js';

/** The first walk of a list, which may never end. One that has to wait for its turn starts again, since its cursor may not last. */
export async function firstWalk(list: Driver, plan: WalkPlan): Promise<Walk> {
  const { turns } = list.context;
  let turn = undefined as Promise<() => void> | undefined;
  let isHeldUp = false;
  const onLong = (builder: WalkBuilder): void => {
    isHeldUp = turns.longReads.isFull || turns.hasMetEndless;
    turn = turns.longReads.take();
    if (isHeldUp) builder.endAfter(0);
  };
  const isProvisional = ({ ending }: Walk): boolean => isHeldUp && ending.kind === 'sample';
  try {
    let made = await walk(list, { ...plan, onLong, isProvisional });
    if (isProvisional(made)) {
      await turn;
      made = await resume(list, plan, made);
    }
    if (made.ending.kind === 'budget' && isLong(made)) {
      thinOut(list.history, made);
      turns.hasMetEndless = list.settings.maxPages === undefined;
    }
    return made;
  } finally {
    void turn?.then((end) => end());
  }
}

async function resume(list: Driver, plan: WalkPlan, beginning: Walk): Promise<Walk> {
  if (!list.context.turns.hasMetEndless) return walk(list, { ...plan, like: beginning });
  const limit = `the ${count(beginning.pages.length, 'page')} that it gets after another list has used up the budget,`;
  const cut: Walk = { ...beginning, ending: { kind: 'budget', limit } };
  list.history.walks.push(cut);
  return cut;
}
