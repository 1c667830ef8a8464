import { neighbouringPairs } from '../common/collections.js';
import { orderBetween, type Turnover, turnoverOf } from './differences.js';
import { provenFailureOf, signatureOf } from './experiments.js';
import { type History, sessionEndsIn, wasAnnounced } from './history.js';
import type { Walk } from './operations.js';
import { acceptsCursorsAtTimes } from './versions.js';
import { distanceBetween, idsOnlyIn, isFinished, sameSet, sameWalk } from './walk.js';

/** What the walks of one list show together. */
export interface Survey {
  /**
   * `still`: every walk is the same. `changing`: the list itself changes, and most items stay.
   * `unsteady`: the walks differ, and no change explains that. `turbulent`: too little stays to judge by.
   */
  state: 'still' | 'changing' | 'unsteady' | 'turbulent';
  /** The walks that the state was read from, oldest first, and the one that stands for them. */
  walks: Walk[];
  walk: Walk;
  turnover: Turnover;
  /** The latest walks are all the same. */
  isSettled: boolean;
  /** The list goes back and forth between versions, each of which takes only its own cursors. */
  hasVersions?: boolean;
}

/** So many equal walks after a difference show that the list has settled. */
export const SETTLED = 3;

const NO_TURNOVER = turnoverOf([]);

/** Many judges share a survey, so it is read again only when there are more walks. */
const surveys = new WeakMap<History, { walks: number; survey: Survey | undefined }>();

/** Undefined before the first walk. */
export function surveyOf(history: History): Survey | undefined {
  const known = surveys.get(history);
  if (known?.walks === history.walks.length) return known.survey;
  const made = history.walks.filter(({ purpose }) => purpose === 'survey' || purpose === 'parallel survey');
  const survey = made.length === 0 ? undefined : read(history, made);
  surveys.set(history, { walks: history.walks.length, survey });
  return survey;
}

function read(history: History, made: Walk[]): Survey {
  const walks = trustworthy(made).filter((walk) => !wasCutOffByChance(history, walk));
  const latest = walks.at(-1);
  const as = (state: Survey['state'], walk: Walk, among = walks, turnover = NO_TURNOVER): Survey => ({
    state,
    walk,
    walks: among,
    turnover,
    isSettled: state === 'still' || settledAmong(among).length >= SETTLED,
  });
  if (!latest) return as('turbulent', made.at(-1) as Walk);
  if (latest.ending.kind === 'budget') return as('still', latest, [latest]);

  const finished = walks.filter(isFinished);
  const last = finished.at(-1);
  const stuck = walks.filter((walk) => !isFinished(walk) && !mayBeStale(history, walk));
  const witness = stuck.at(-1);
  // A change may well end a cursor's life, so a walk must get stuck twice in a list that shows none.
  if (witness && (stuck.length > 1 || made.length === 1) && !showsChange(walks, finished))
    return as('still', witness, stuck);
  if (!last) return as('turbulent', latest);
  if (wasDrained(history, made[0] as Walk, last)) return as('turbulent', made[0] as Walk);
  if (finished.every((walk) => sameWalk(walk, last))) return as('still', last, finished);

  const turnover = turnoverOf(finished);
  if (turnover.absences.length > 0 && acceptsCursorsAtTimes(history))
    return { ...as('changing', last, finished, turnover), hasVersions: true };
  const state = stateOf(history, finished, turnover);
  const settled = settledAmong(finished);
  if (state === 'turbulent' && settled.length >= SETTLED) return as('changing', last, settled);
  return as(state, last, finished, turnover);
}

/** Once walks have been made alone, those made beside other requests count only where they agree. */
function trustworthy(made: Walk[]): Walk[] {
  const firstAlone = made.find(({ isAlone }) => isAlone);
  return made.filter(
    (walk) => !firstAlone || walk.isAlone || (walk.purpose === 'survey' && sameWalk(walk, firstAlone)),
  );
}

/** Noise ended the walk; or its retry was refused, which may be only because a retry is a replay. */
function wasCutOffByChance(history: History, { ending, pages }: Walk): boolean {
  if (ending.kind !== 'broken' || pages.length === 0) return false;
  const charge = provenFailureOf(ending.experiment);
  const issuedAt = pages.at(-1)?.request.began ?? 0;
  const outlivedSession = sessionEndsIn(history, { began: issuedAt, ended: ending.request.began }).length > 0;
  return (
    !charge ||
    outlivedSession ||
    (charge.answer.kind === 'refused' && signatureOf(charge) !== signatureOf(ending.request))
  );
}

/** The server refused a cursor from before a change that it announced. */
function mayBeStale(history: History, walk: Walk): boolean {
  return (
    walk.ending.kind === 'broken' &&
    walk.pages.length > 0 &&
    walk.ending.request.answer.kind === 'refused' &&
    wasAnnounced(history, walk)
  );
}

/** Whether the list shows a change: in its whole walks, or in its first item, which even a stuck walk has. */
function showsChange(walks: Walk[], finished: Walk[]): boolean {
  const opened = walks.filter(({ pages }) => pages.length > 0);
  const startsWithArrival = ({ pages, items }: Walk, n: number): boolean =>
    n > 0 && pages[0]?.count !== 0 && opened.slice(0, n).every((earlier) => !earlier.items.has(items.at(0) as string));
  const losesFirstItem = ([a, b]: [Walk, Walk]): boolean =>
    a.items.length > 0 && b.pages.length > 0 && !b.items.has(a.items.at(0) as string);
  return (
    opened.some(startsWithArrival) ||
    neighbouringPairs(walks).some(losesFirstItem) ||
    neighbouringPairs(finished).some(([a, b]) => distanceBetween(a, b) > 0)
  );
}

/** A list that our own walks have emptied has not settled. */
const wasDrained = (history: History, first: Walk, last: Walk): boolean =>
  first.items.length > 1 &&
  last.items.length === 0 &&
  !wasAnnounced(history, { began: first.began, ended: last.ended });

function stateOf(
  history: History,
  walks: Walk[],
  { comingAndGoing, lostAtBoundaries, arrivedOrLeft }: Turnover,
): Survey['state'] {
  const pairs = neighbouringPairs(walks).filter(([a, b]) => !sameWalk(a, b));
  const orders = pairs.map(([a, b]) => orderBetween(a, b));
  const amount = (order: string): number => orders.filter((each) => each === order).length;
  const isShuffling = amount('shuffled') >= 2 && amount('shuffled') > amount('moved');
  const isExcused = pairs.every(([a, b]) => {
    const span = { began: a.began, ended: b.ended };
    return wasAnnounced(history, span) || sessionEndsIn(history, span).length > 0;
  });
  if (isShuffling) return isExcused ? 'turbulent' : 'unsteady';

  // Under offsets a departure makes a neighbour flicker once. Under a paging fault the flickers far outnumber the departures.
  const hasTraffic = arrivedOrLeft.length > 0 && lostAtBoundaries.length <= 2 * arrivedOrLeft.length;
  const isChanging =
    isExcused ||
    hasTraffic ||
    comingAndGoing.length > 0 ||
    (lostAtBoundaries.length === 0 && orders.some((order) => order !== 'same'));
  if (!isChanging) return 'unsteady';
  return pairs.every(([a, b]) => idsOnlyIn(a, b).length <= a.items.distinct / 2) ? 'changing' : 'turbulent';
}

/** The latest walks, as far back as they are the same. */
export function settledAmong(walks: Walk[]): Walk[] {
  const last = walks.at(-1) as Walk;
  return walks.slice(walks.findLastIndex((walk) => !sameWalk(walk, last)) + 1);
}

/** How many items usually differ from one walk to the next. Any request may meet another version, however rare. */
export function usualTurnover({ walks, hasVersions }: Survey): number {
  const distances = neighbouringPairs(walks).map(([a, b]) => distanceBetween(a, b));
  return distances.sort((a, b) => a - b).at(hasVersions ? -1 : distances.length >> 1) ?? 0;
}

/** The walks differ in their items, and not only in their order, with no change to explain that. */
export const hasUnsteadyItems = ({ state, walk, walks }: Survey): boolean =>
  state === 'unsteady' && !walks.every((each) => sameSet(each, walk));
