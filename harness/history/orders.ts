import type { Gap } from './gaps.js';
import { lostFrom } from './gaps.js';
import type { History } from './history.js';
import type { Walk } from './operations.js';
import { isServed } from './operations.js';
import { surveyOf } from './survey.js';
import { hasRepeats, isFinished, longestPage, sameSet, sameWalk } from './walk.js';

/** The same order at another size, which is the largest if it can be. */
export const largeWalkLike = ({ walks }: History, { variant, ended }: Walk): Walk | undefined =>
  walks.findLast((each) => each.purpose === 'large order' && each.variant === variant && each.began >= ended);

/** What looks like a sort is another query, such as "unsold", or one whose cursor goes without it. */
export function isOwnQuery(history: History, walk: Walk): boolean {
  const { pages, items, ending } = walk;
  const usual = surveyOf(history)?.walk;
  if (ending.kind === 'broken')
    return (
      pages.length === 1 &&
      history.requests.some(
        (each) => each.purpose === 'beyond' && isServed(each) && each.answer.ids.length > 0 && each.began >= walk.ended,
      )
    );
  if (ending.kind !== 'end' || hasRepeats(walk) || !usual) return false;
  // As many other items, and then a refusal, are what a window shows of another order.
  if (ending.beyond?.answer.kind === 'refused' && items.length === usual.items.length && !sameSet(walk, usual))
    return true;
  const { total } = pages[0]?.facts ?? {};
  if (total === items.length) return total !== usual.items.length;
  const large = largeWalkLike(history, walk);
  if (!large) return pages.length === 1 && items.length < longestPage(usual);
  const endsFull = large.pages.at(-1)?.count === large.sizes?.[0];
  return (
    large.ending.kind === 'end' &&
    !endsFull &&
    sameSet(large, walk) &&
    (large.pages.length === 1 || longestPage(large) !== longestPage(walk))
  );
}

/** Two short walks in one order lack an item that a large page in it has, both before and after them. */
export function lossInOrder({
  walks,
}: History): { walk: Walk; large: Walk; lost: { id: string; gap: Gap }[] } | undefined {
  const [first, walk] = walks.filter(({ purpose }) => purpose === 'short order');
  const [large, later] = walks.filter(({ purpose, variant }) => purpose === 'large order' && variant === walk?.variant);
  if (!first || !walk || !large || !later || !sameWalk(large, later) || !isFinished(walk)) return undefined;
  const lost = lostFrom(large, walk);
  return lost.some(({ id }) => lostFrom(large, first).some((other) => other.id === id))
    ? { walk, large, lost }
    : undefined;
}
