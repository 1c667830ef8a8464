import { placeLost } from './gaps.js';
import type { History } from './history.js';
import type { DisturbedWalk } from './operations.js';
import { REPEATS_IF_CHANGING } from './placement.js';
import { surveyOf } from './survey.js';
import { hasRepeats, idsOnlyIn, repeatedOn } from './walk.js';

/** An item that was there all along, and did not come exactly once. */
export interface Slip {
  kind: 'lost' | 'twice';
  id: string;
  /** The page after which it should have come, or after which it came again. 0 is before the first. */
  page: number;
}

export function slipsIn({ before, walk, after, changes }: DisturbedWalk): Slip[] {
  const hasStayed = (id: string): boolean =>
    before.items.has(id) && after.items.has(id) && !changes.some((change) => change.id === id);
  const twice = (hasRepeats(before) || hasRepeats(after) ? [] : walk.pages).flatMap((page) =>
    repeatedOn(walk, page).map((id): Slip => ({ kind: 'twice', id, page: page.number - 1 })),
  );
  // A walk that was refused or cut short has lost nothing beyond the last item that it got to.
  const order = before.items.slice();
  const isOver = walk.ending.kind === 'end' || walk.ending.kind === 'stall';
  const reached = isOver ? order : order.slice(0, order.findLastIndex((id) => walk.items.has(id)) + 1);
  const lost = walk.pages.length === 0 ? [] : placeLost(walk, reached, (id) => walk.items.indexOf(id));
  return [
    ...twice,
    ...lost.map(({ id, gap }): Slip => ({ kind: 'lost', id, page: gap.side === 'before' ? 0 : gap.page })),
  ].filter(({ id }) => hasStayed(id));
}

/** Between the walks before and after, nothing changed but what we changed. */
export function isOnlyOurs({ before, after, changes }: DisturbedWalk): boolean {
  const isOurs = (id: string): boolean => changes.some((change) => change.id === id);
  return before.ending.kind === 'sample' || [...idsOnlyIn(before, after), ...idsOnlyIn(after, before)].every(isOurs);
}

/**
 * The walks that our changes have made go wrong. One is proof in a list that otherwise held still. In any
 * other, the slip must lie where we made the change, and come again.
 */
export function spoiledByChanges(history: History): DisturbedWalk[] {
  const spoiled = history.disturbedWalks.filter((each) => each.changes.length > 0 && slipsIn(each).length > 0);
  const { state, turnover } = surveyOf(history) ?? {};
  const certain = spoiled.filter((each) => state === 'still' && isOnlyOurs(each));
  const isRestless = (id: string): boolean => turnover?.comingAndGoing.includes(id) === true;
  const likely = spoiled.filter((each) =>
    slipsIn(each).some(({ id, page }) => !isRestless(id) && each.changes.some((change) => change.page === page)),
  );
  return certain.length > 0 || likely.length < REPEATS_IF_CHANGING ? certain : likely;
}
