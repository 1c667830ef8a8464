import type { Subject } from '../runner/subject.js';
import { type History, readHistory, type Sighting, steady } from './history.js';
import { hasRepeats, isFinished, sameWalk, type Walk } from './walk.js';

/** Short lists are walked often, since a fault may strike only some walks. These bound the pages spent on it. */
const QUICK = { pages: 80, fewest: 1, most: 6 };
const THOROUGH = { pages: 400, fewest: 4, most: 12 };
const ITEMS_AS_A_PAGE = 1000;
const EXTRA_WALKS_TO_SETTLE = 3;

/** Walks a list until it is clear what it holds. Anything odd is looked at again with the server to ourselves. */
export async function survey(list: Subject, first: Walk): Promise<History> {
  if (first.ending.kind === 'budget') return steady(first);
  if (isFinished(first) && !hasRepeats(first)) {
    const walks = await Promise.all(
      Array.from({ length: walkCount(list, first, QUICK) }, () => list.walk({ like: first })),
    );
    if (walks.every((walk) => sameWalk(walk, first))) return steady(walks.at(-1) as Walk, [first, ...walks]);
  }
  const history = await surveyAlone(list, first);
  // A list that our own walks have drained has not settled.
  const drained =
    first.items.length > 1 &&
    history.walk.items.length === 0 &&
    isFinished(history.walk) &&
    list.announcedChanges === 0;
  return drained ? { ...history, walk: first, state: 'restless' } : history;
}

export async function surveyAlone(list: Subject, earlier: Walk): Promise<History> {
  const planned = walkCount(list, earlier, THOROUGH);
  const sightings: Sighting[] = [];
  let like = earlier;
  let changes: number | undefined;
  for (;;) {
    await list.alone();
    changes ??= list.announcedChanges;
    const generation = list.generation;
    const walk = await list.walk({ like });
    if (walk.ending.kind === 'budget') return steady(walk);
    const disturbed = changes !== list.announcedChanges || generation !== list.generation;
    changes = list.announcedChanges;
    sightings.push({ walk, disturbed });

    // A fault that strikes the same way straight away needs no more study.
    const isFaulty = !isFinished(walk) || hasRepeats(walk);
    if (isFaulty && !disturbed && sightings.length <= 2 && sameWalk(walk, like)) return steady(walk, [like, walk]);
    like = walk;

    if (sightings.length < planned) continue;
    const history = readHistory(sightings);
    if (history.state !== 'restless' || sightings.length === planned + EXTRA_WALKS_TO_SETTLE) return history;
  }
}

function walkCount(list: Subject, { pages, items }: Walk, budget: typeof QUICK): number {
  const cost = Math.max(1, pages.length, items.length / ITEMS_AS_A_PAGE);
  return list.tool ? budget.fewest : Math.min(budget.most, Math.max(budget.fewest, Math.floor(budget.pages / cost)));
}
