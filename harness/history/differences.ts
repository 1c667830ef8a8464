import { groupBy, neighbouringPairs } from '../common/collections.js';
import type { Walk } from './operations.js';
import { longestPage, pageOf, sameWalk } from './walk.js';

/** An item that one walk has, and the walk before or after it lacks. */
export interface Absence {
  id: string;
  holding: Walk;
  lacking: Walk;
  /** Its place lies between two pages, where paging can lose an item. Inside a page it was just not there. */
  isBetweenPages: boolean;
}

/** How the items that differ among some walks behave. */
export interface Turnover {
  absences: Absence[];
  /** They come and go, and have been absent inside a page: the list itself changes. */
  comingAndGoing: string[];
  /** They vanish and come back, and are only ever absent between two pages. */
  lostAtBoundaries: string[];
  /** They arrived or left once. */
  arrivedOrLeft: string[];
}

export function turnoverOf(walks: Walk[]): Turnover {
  const absences = neighbouringPairs(walks).flatMap(([a, b]) => [...absencesIn(b, a), ...absencesIn(a, b)]);
  const turnover: Turnover = { absences, comingAndGoing: [], lostAtBoundaries: [], arrivedOrLeft: [] };
  for (const [id, own] of groupBy(absences, (absence) => absence.id)) {
    const comesBack = /10+1/.test(walks.map(({ items }) => Number(items.has(id))).join(''));
    const isAlwaysBetween = own.every(({ isBetweenPages }) => isBetweenPages);
    turnover[!comesBack ? 'arrivedOrLeft' : isAlwaysBetween ? 'lostAtBoundaries' : 'comingAndGoing'].push(id);
  }
  return turnover;
}

/** The items of `holding` that `lacking` lacks, placed by the nearest items that both have. */
export function absencesIn(lacking: Walk, holding: Walk): Absence[] {
  if (sameWalk(lacking, holding)) return [];
  const absences: Absence[] = [];
  let pending: string[] = [];
  let previous: string | undefined;
  const place = (isBetweenPages: (id: string) => boolean): void => {
    for (const id of pending) absences.push({ id, holding, lacking, isBetweenPages: isBetweenPages(id) });
    pending = [];
  };
  for (const id of new Set(holding.items.slice())) {
    if (!lacking.items.has(id)) pending.push(id);
    else {
      if (pending.length > 0) place(() => previous !== undefined && pageOf(lacking, previous) !== pageOf(lacking, id));
      previous = id;
    }
  }
  // What lies beyond a sample is not absent. What lies on a page beyond the last may have been cut off.
  if (lacking.ending.kind === 'end')
    place((id) => previous !== undefined && pageOf(holding, previous) !== pageOf(holding, id));
  return absences;
}

/**
 * How two walks differ in the order of the items that both have. A few items that have `moved` far are
 * a change, as in a list sorted by the time of update. Anything else is `shuffled`, as by ties in a sort.
 */
export function orderBetween(a: Walk, b: Walk): 'same' | 'moved' | 'shuffled' {
  if (sameWalk(a, b)) return 'same';
  const places = [...new Set(b.items.slice())].map((id) => a.items.indexOf(id)).filter((index) => index !== -1);
  const kept = longestRising(places);
  if (kept.size === places.length) return 'same';
  const reach = longestPage(a);
  const isFar = (place: number, n: number): boolean => kept.has(place) || Math.abs(place - n) > reach;
  return kept.size >= MOST * places.length && places.every(isFar) ? 'moved' : 'shuffled';
}

/** The share of the items that counts as most of them. */
const MOST = 0.75;

/** A longest rising subsequence, by patience sorting. */
function longestRising(values: number[]): Set<number> {
  const tops: number[] = [];
  const before = new Map<number, number | undefined>();
  for (const value of values) {
    let [low, high] = [0, tops.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((tops[middle] as number) < value) low = middle + 1;
      else high = middle;
    }
    before.set(value, tops[low - 1]);
    tops[low] = value;
  }
  const kept = new Set<number>();
  for (let value = tops.at(-1); value !== undefined; value = before.get(value)) kept.add(value);
  return kept;
}
