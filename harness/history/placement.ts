import { neighbouringPairs } from '../common/collections.js';
import { count, quote } from '../common/text.js';
import { type History, sessionEndsIn, wasAnnounced } from './history.js';
import { isServed, type Play, type PlayedMove, type Request, type ServedRequest, type Walk } from './operations.js';
import { asPlay } from './plays.js';
import { hasUnsteadyItems, type Survey, usualTurnover } from './survey.js';
import { distanceBetween, isFinished, issuesCursors, sameSet, sameWalk } from './walk.js';

/** A page that is not the one which its cursor names. */
export interface Misplacement {
  request: ServedRequest;
  /** By how many items it is off. */
  distance: number;
  expected: string;
  actual: string;
  /** The item that shows it. */
  id?: string;
}

/** Holds a page against the items of `model` from the request's `start` on. Its length, and the order within it, are free. */
export function misplacementOf(model: Walk, request: ServedRequest): Misplacement | undefined {
  const { start = 0, answer } = request;
  const { items } = model;
  const end = start + answer.ids.length;
  const window = new Set(items.slice(start, end));
  let worst: Misplacement | undefined;
  for (const [place, id] of answer.ids.entries()) {
    const index = window.has(id) ? -1 : items.indexOf(id);
    // An item that the model lacks is new, or a lost one. It says nothing of the page's place.
    if (index === -1) continue;
    const distance = index < start ? start - index : index - end + 1;
    const at = window.has(answer.ids[0] as string) && answer.ids[0] === items.at(start) ? place : 0;
    const describe = (shown: string | undefined): string =>
      shown === undefined
        ? 'no more items'
        : at === 0
          ? `a page that starts at ${quote(shown)}`
          : `${quote(shown)} as item ${at + 1}`;
    if (worst) worst.distance = Math.max(worst.distance, distance);
    else
      worst = {
        request,
        distance,
        expected: describe(items.at(start + at)),
        actual: describe(answer.ids[at]),
        id: answer.ids[at],
      };
  }
  return worst ?? earlyEnd(model, request);
}

function earlyEnd({ items }: Walk, request: ServedRequest): Misplacement | undefined {
  const reached = (request.start ?? 0) + request.answer.ids.length;
  const distance = items.length - reached;
  if (request.answer.next !== undefined || distance <= 0) return undefined;
  const actual = `the end of the list, ${count(distance, 'item')} early`;
  return { request, distance, expected: `the list to go on with ${quote(items.at(reached))}`, actual };
}

/** Where every walk has an order of its own, only its length can be held against a page. */
export function misplacementIn({ state, walk }: Survey, request: Request, model = walk): Misplacement | undefined {
  if (!isServed(request)) return undefined;
  return state === 'unsteady' ? earlyEnd(model, request) : misplacementOf(model, request);
}

/** It starts in the right place, and has gained or dropped a few items: the list is not as it was. */
function showsChange({ items, ending }: Walk, { start = 0, answer: { ids } }: ServedRequest): boolean {
  const indexes = ids.map((id) => items.indexOf(id));
  if (indexes.includes(-1) && (ending.kind === 'end' || start + ids.length <= items.length)) return true;
  const isRising = indexes.every((index, n) => n === 0 || index > (indexes[n - 1] as number));
  const skipped = (indexes.at(-1) ?? start) - (start + ids.length - 1);
  return indexes[0] === start && isRising && skipped > 0 && skipped <= ids.length / 2;
}

export interface WrongPlay {
  play: Play;
  turn: PlayedMove;
  misplacement: Misplacement;
}

/** In a list that changes, a page must be out of place so often, each time between two walks of its own. */
export const REPEATS_IF_CHANGING = 3;

/**
 * The plays that were served a page from the wrong place. A play counts only between two walks. If those
 * are the same and nothing shows a change, one wrong page is proof. Otherwise it must be further off
 * than changes could push it, and come again.
 */
export function wrongPlaysIn(history: History, survey: Survey): WrongPlay[] {
  const same = survey.state === 'unsteady' ? sameSet : sameWalk;
  const served = (play: Play): ServedRequest[] =>
    play.steps
      .flat()
      .map(({ request }) => request)
      .filter(isServed);
  const all = [...history.plays, ...history.walks.filter(({ purpose }) => purpose === 'parallel survey').map(asPlay)];
  const walks = survey.walks.filter(({ purpose }) => purpose !== 'parallel survey');
  const certain: WrongPlay[] = [];
  const doubtful = new Map<Walk, WrongPlay>();

  for (const [before, after] of neighbouringPairs(walks)) {
    const plays = all.filter(({ began, ended }) => began >= before.ended && ended <= after.began);
    const span = { began: before.began, ended: after.ended };
    const heldStill =
      survey.state !== 'changing' &&
      same(before, after) &&
      !wasAnnounced(history, span) &&
      sessionEndsIn(history, span).length === 0 &&
      (survey.state === 'unsteady' ||
        !plays.some((play) => served(play).some((request) => showsChange(before, request))));
    // Changes that came and went between the walks are unseen, so those that were seen count double.
    const turnover = Math.max(distanceBetween(before, after), usualTurnover(survey));
    const slack = heldStill || (survey.state === 'still' && turnover === 0) ? 0 : 1 + 2 * turnover;

    for (const play of plays) {
      const wrong = firstWrongTurn(survey, play, before, slack);
      if (wrong && heldStill) certain.push(wrong);
      else if (wrong) doubtful.set(before, wrong);
    }
  }
  return doubtful.size >= REPEATS_IF_CHANGING ? [...certain, ...doubtful.values()] : certain;
}

export function firstWrongTurn(survey: Survey, play: Play, model = survey.walk, slack = 0): WrongPlay | undefined {
  for (const turn of play.steps.flat()) {
    const misplacement = misplacementIn(survey, turn.request, model);
    if (misplacement && misplacement.distance > slack) return { play, turn, misplacement };
  }
  return undefined;
}

/** Scenarios are held against a whole walk, with the same items each time but for changes. */
export function hasModel(survey: Survey): boolean {
  const { state, walk } = survey;
  return state !== 'turbulent' && !hasUnsteadyItems(survey) && isFinished(walk) && issuesCursors(walk);
}
