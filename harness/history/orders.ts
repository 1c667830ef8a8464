import type { History } from './history.js';
import type { Walk } from './operations.js';
import { isServed } from './operations.js';
import { surveyOf } from './survey.js';
import { hasRepeats, longestPage, sameSet } from './walk.js';

/** The same order at the largest size. */
export const largeWalkLike = ({ walks }: History, { variant }: Walk): Walk | undefined =>
  walks.findLast((each) => each.purpose === 'large order' && each.variant === variant);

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
  const { total } = pages[0]?.facts ?? {};
  if (total === items.length) return total !== usual.items.length;
  const large = largeWalkLike(history, walk);
  if (!large) return pages.length === 1 && items.length < longestPage(usual);
  const endsFull = large.pages.at(-1)?.count === large.sizes?.[0];
  return large.ending.kind === 'end' && !endsFull && sameSet(large, walk);
}
