import { spread } from '../harness/common/collections.js';
import { LIMITS } from '../harness/common/limits.js';
import { clip } from '../harness/common/text.js';
import type { Gap } from '../harness/history/gaps.js';
import type { History } from '../harness/history/history.js';
import type { Request, Walk } from '../harness/history/operations.js';
import { isServed } from '../harness/history/operations.js';
import { pictureOf } from '../harness/history/picture.js';
import type { Charge } from '../harness/history/raw-calls.js';
import { repeatedOn } from '../harness/history/walk.js';
import { isWhole } from '../harness/history/windows.js';
import type { ItemGroup, WalkPicture } from '../harness/report/report.js';

/** So many items are enough for the checker to find one that it can certify. */
const MOST_CHARGED = 4;

/** Names the items that share a fate, if there are any. */
export function naming(what: string, ids: string[], isLowerBound?: boolean): ItemGroup[] {
  const named = ids.slice(0, LIMITS.differences).map((id) => clip(id, 300));
  return ids.length > 0 ? [{ what, count: ids.length, isLowerBound: isLowerBound || undefined, ids: named }] : [];
}

export const atLeast = (isLowerBound: boolean, amount: string): string =>
  isLowerBound ? `at least ${amount}` : amount;

/** One of two walks that are drawn side by side. */
export const drawn = (label: string, walk: Walk, lost: { gap: Gap }[] = [], isLowerBound?: boolean): WalkPicture => ({
  ...pictureOf(walk, { gaps: lost.map(({ gap }) => gap), isLowerBound }, walk),
  label,
  latency: [],
});

/** The requests of a walk, with the one that got nothing at its end. */
export const callsOf = ({ pages, ending }: Walk): Request[] => [
  ...pages.map(({ request }) => request),
  ...(ending.kind === 'end' && ending.beyond ? [ending.beyond] : []),
];

/** That each of these walks has lost some of these items, which other calls of the same query were served. */
export function chargesOfLoss({ walks, requests }: History, ids: string[], lacking: Walk[]): Charge[] {
  return spread(ids, MOST_CHARGED).flatMap((item) => {
    const inWalks = walks.filter(({ items }) => items.has(item)).flatMap(callsOf);
    const others = requests
      .filter(isServed)
      .filter(({ purpose, answer }) => purpose !== 'opening' && answer.ids.includes(item));
    const seenIn = [...new Set([...inWalks, ...others])].filter(({ actor, values }) => actor === 'main' && !values);
    return lacking.map((walk): Charge => ({ kind: 'lost', item, walk: callsOf(walk), isWhole: isWhole(walk), seenIn }));
  });
}

export const chargesOfRepeats = (walk: Walk): Charge[] =>
  spread(
    walk.pages.flatMap((page) => repeatedOn(walk, page)),
    MOST_CHARGED,
  ).map((item) => ({ kind: 'repeated', item, walk: callsOf(walk) }));
