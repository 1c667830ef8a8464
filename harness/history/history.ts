import { hasRepeats, idsOn, isFinished, sameSet, sameWalk, type Walk } from './walk.js';

/** What several walks of one list show together. */
export interface History {
  /**
   * `reordered`: the same items each time, in another order. `flickering`: items vanish and come back,
   * which no change to the list explains. `restless`: the list never held still, so little can be judged.
   */
  state: 'steady' | 'reordered' | 'flickering' | 'restless';
  /** The walk to judge. */
  walk: Walk;
  /** The walks that the state was read from, oldest first. */
  walks: Walk[];
  /** The items that vanished and came back. */
  flickers: string[];
}

export interface Sighting {
  walk: Walk;
  /** The server announced a change, or the session was replaced, during this walk or just before it. */
  disturbed: boolean;
}

/** So many equal walks after a difference show that the list has settled. */
const SETTLED = 3;

export const steady = (walk: Walk, walks = [walk]): History => ({ state: 'steady', walk, walks, flickers: [] });

/** Reads a history from at least one walk, each made with nothing else in flight. */
export function readHistory(sightings: Sighting[]): History {
  const all = sightings.map(({ walk }) => walk);
  const latest = all.at(-1) as Walk;
  const restless: History = { ...steady(all.findLast(isFinished) ?? latest, all), state: 'restless' };
  const quiet = all.slice(sightings.findLastIndex(({ disturbed }) => disturbed) + 1);

  // Announcements that change nothing excuse nothing, but a change may well end a cursor's life.
  const excusable = latest.ending.kind === 'broken' && latest.ending.failure.kind === 'refused' && quiet.length < 2;
  if (all.every((walk) => sameWalk(walk, latest)))
    return excusable && latest.pages.length > 0 ? restless : steady(latest, all);
  if (quiet.length < SETTLED) return restless;

  const unfinished = quiet.filter((walk) => !isFinished(walk) && !wasCutOff(walk));
  const witness = unfinished.at(-1);
  if (witness && unfinished.length >= 2) {
    const seen = quiet.map((walk) => (witness.ending.kind === 'broken' ? firstPage(walk) : walk.items.slice()));
    return isChanging(presence(seen)) ? restless : steady(witness, quiet);
  }

  const finished = quiet.filter(isFinished);
  const last = finished.at(-1);
  if (!last) return restless;
  const repeating = finished.filter(hasRepeats);
  const walk = repeating.length >= 2 ? (repeating.at(-1) as Walk) : last;
  const changes = finished.filter((each, n) => n > 0 && !sameWalk(each, finished[n - 1] as Walk)).length;
  if (changes === 0) return finished.length >= 2 ? steady(last, finished) : restless;

  if (finished.every((each) => each.ending.kind === 'end')) {
    if (changes >= 2 && finished.every((each) => sameSet(each, last)))
      return { ...steady(walk, finished), state: 'reordered' };
    const seen = presence(finished.map((each) => each.items.slice()));
    // Without a page boundary, an item that comes and goes is the list's own business.
    if (seen.flickers.length > 0 && !isChanging(seen) && last.pages.length > 1) {
      return { state: 'flickering', walk, walks: finished, flickers: seen.flickers };
    }
  }
  const recent = finished.slice(-SETTLED);
  return recent.length === SETTLED && recent.every((each) => sameWalk(each, last)) ? steady(last, recent) : restless;
}

/** A crash, a silence or a failed first request counts only where it strikes every walk alike. */
function wasCutOff({ ending }: Walk): boolean {
  return ending.kind === 'broken' && (ending.failure.kind !== 'refused' || ending.cursor === undefined);
}

const firstPage = (walk: Walk): string[] => (walk.pages[0] ? idsOn(walk, walk.pages[0]).slice(0, 1) : []);

interface Presence {
  flickers: string[];
  /** How many items arrived late or left for good. */
  drifters: number;
}

function presence(walks: string[][]): Presence {
  const sets = walks.map((ids) => new Set(ids));
  const flickers: string[] = [];
  let drifters = 0;
  for (const id of new Set(walks.flat())) {
    const pattern = sets.map((set) => (set.has(id) ? '1' : '0')).join('');
    if (/10+1/.test(pattern)) flickers.push(id);
    else if (/^00|00$/.test(pattern)) drifters++;
  }
  return { flickers, drifters };
}

/**
 * Deleting an item under an offset makes a walk skip a neighbour, which is back in the next walk. So in
 * a changing list the flickers are about as many as the drifters; under a paging fault they far outnumber them.
 */
const isChanging = ({ flickers, drifters }: Presence): boolean => drifters > 0 && flickers.length <= 2 * drifters;
