import { neighbouringPairs } from '../common/collections.js';
import { wordsBesideItems } from '../proof/beside.js';
import type { History } from './history.js';
import type { ServedRequest } from './operations.js';
import { isServed } from './operations.js';
import { readCallOf, wireOf } from './raw-calls.js';
import { isWhole } from './windows.js';

/** The first page of an ordinary call with no size. */
export const defaultReplyIn = ({ requests }: History): ServedRequest | undefined =>
  requests
    .filter(isServed)
    .find(
      ({ answer, cursor, variant, purpose }) =>
        answer.facts.shown && cursor === undefined && !variant && purpose === 'walk',
    );

/** By the signs that inference knows. */
export const saysMore = ({ answer: { facts, ids } }: ServedRequest): boolean =>
  facts.hasMore ?? (facts.isNextStated === true || (facts.total ?? 0) > ids.length);

/** The default reply lacks items that another request was served. */
export interface Cut {
  reply: ServedRequest;
  witness: ServedRequest;
  ids: string[];
  /** Nothing stands beside its items that a whole result does not have too. */
  isSilent: boolean;
  /** The same call after the witness, which still lacks them. */
  again?: ServedRequest;
}

export function cutIn(history: History): Cut | undefined {
  const reply = defaultReplyIn(history);
  if (!reply) return undefined;
  const held = new Set(reply.answer.ids);
  const served = history.requests.filter(isServed).filter(({ actor, forgery }) => actor === 'main' && !forgery);
  const lackedIn = ({ answer }: ServedRequest): string[] => answer.ids.filter((id) => !held.has(id));
  const isMore = ({ purpose, variant, cursor, answer }: ServedRequest): boolean =>
    purpose === 'walk' && !variant && (cursor !== undefined || answer.ids.length > held.size);
  const witness = served.find((each) => (isMore(each) || isNarrower(each, reply)) && lackedIn(each).length > 0);
  if (!witness) return undefined;
  const ids = lackedIn(witness);
  const isAgain = ({ purpose, values, began, answer }: ServedRequest): boolean =>
    purpose === 'narrower' &&
    !values &&
    began >= witness.ended &&
    answer.ids.length <= reply.answer.ids.length &&
    !answer.ids.includes(ids.at(-1) as string);
  const isSilent =
    !saysMore(reply) && (reply.answer.facts.total ?? 0) <= held.size && hasNoSign(history, reply, served);
  return { reply, witness, ids, isSilent, again: served.find(isAgain) };
}

/** It shares items with the reply, and has no more. One that has only rewritten some of them in place is not narrower. */
function isNarrower({ values, answer: { ids } }: ServedRequest, { answer: { ids: held } }: ServedRequest): boolean {
  const shared = values ? ids.filter((id) => held.includes(id)) : [];
  const isRewritten = ids.length === held.length && shared.every((id) => ids.indexOf(id) === held.indexOf(id));
  // In the same order, what was cut off comes after all that was not. Items in between are those of a wider query.
  const isInOrder = neighbouringPairs(shared).every(([earlier, later]) => held.indexOf(earlier) < held.indexOf(later));
  const isWider = shared.length > 2 && isInOrder && ids.slice(0, shared.length).some((id) => !held.includes(id));
  return shared.length > 0 && ids.length <= held.length && !isRewritten && !isWider;
}

function hasNoSign(history: History, reply: ServedRequest, served: ServedRequest[]): boolean {
  const wire = wireOf(history);
  const wordsOn = (request: ServedRequest): string[] | undefined => {
    const raw = readCallOf(history, request)?.raw;
    return raw && wordsBesideItems(raw, wire, (request.start ?? 0) + request.answer.ids.length);
  };
  const lastPages = history.walks
    .filter((walk) => isWhole(walk) && walk.pages.length > 1)
    .map(({ pages }) => pages.at(-1)?.request);
  const isWholeResult = (request: ServedRequest): boolean => {
    const { ids } = request.answer;
    const size = readCallOf(history, request)?.raw.size ?? reply.answer.ids.length;
    return (
      ids.length > 0 &&
      !saysMore(request) &&
      (lastPages.includes(request) || (request.cursor === undefined && ids.length < size))
    );
  };
  const own = wordsOn(reply);
  const isLike = (whole: ServedRequest): boolean =>
    isWholeResult(whole) && own?.every((word) => wordsOn(whole)?.includes(word)) === true;
  return own?.length === 0 || served.some(isLike);
}
