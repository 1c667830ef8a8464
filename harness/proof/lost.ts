import { neighbouringPairs } from '../common/collections.js';
import { canonicalJson } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { heldBy, idsOf, queryOf, ruleAt } from './calls.js';
import type { ClaimOf, Wire } from './claims.js';
import { countOf } from './counts.js';
import { hasEnded } from './ends.js';
import { kindOfPiece } from './frames.js';
import { hasOneRun } from './landings.js';
import { moveBetween, movesOf, neverSkips } from './moves.js';
import { placeOf, replyOf, shows } from './replies.js';

const distinctIn = (calls: RawCall[]): number => new Set(calls.flatMap(idsOf)).size;

/** Served before and after a walk that has it nowhere, so it is neither new nor gone. */
export function isLost({ item, walk, isWhole, seenIn }: ClaimOf<'lost'>, wire: Wire): boolean {
  const [began, ended] = [walk[0]?.began ?? 0, walk.at(-1)?.ended ?? 0];
  const isSameQuery = (call: RawCall): boolean => queryOf(call) === queryOf(walk[0] as RawCall);
  // In another order, a window holds as many items, and other ones.
  const mayEndAtWindow = walk.some(
    (call) => !replyOf(call).isServed || ruleAt(wire, call.positionPath)?.max !== undefined,
  );
  const hasMoreItems = (call: RawCall): boolean =>
    isSameQuery(call) || distinctIn(wire.calls.filter((other) => queryOf(other) === queryOf(call))) > distinctIn(walk);
  const isMissed = (mark: string): boolean => {
    // Where the very same call gives it at other times, no page boundary has lost it.
    const isChance =
      walk.length === 1 &&
      wire.calls.some((call) => canonicalJson(call.args) === canonicalJson(walk[0]?.args) && shows(call, mark));
    if (isChance) return false;
    const showing = seenIn.filter((call) => showsInItem(call, mark, walk));
    const wasPassed =
      (isWhole && hasEnded(walk, wire) && (!mayEndAtWindow || showing.some(hasMoreItems))) ||
      showing
        .filter(isSameQuery)
        .slice(0, 8)
        .some((call) => liesBehind(mark, walk, withNeighbours(call, seenIn, wire)));
    return showing.some((call) => call.ended <= began) && showing.some((call) => call.began >= ended) && wasPassed;
  };
  return neverSkips(walk, wire) && item.some((mark) => !walk.some((call) => shows(call, mark)) && isMissed(mark));
}

/** "Found 47 tickets" is no item: the reply has one such line, and so has each page of the walk. */
function showsInItem(call: RawCall, mark: string, walk: RawCall[]): boolean {
  const { isServed, pieces } = replyOf(call);
  const piece = isServed ? pieces.find(({ text }) => placeOf(mark, text) !== -1) : undefined;
  if (!piece || piece.record !== undefined) return piece !== undefined;
  const alikeIn = (each: RawCall): number =>
    replyOf(each).pieces.filter((other) => kindOfPiece(other) === kindOfPiece(piece)).length;
  return (
    alikeIn(call) > 1 ||
    !walk.every((page) => alikeIn(page) === 1) ||
    (heldBy(call) === 1 && walk.some((page) => heldBy(page) === 1))
  );
}

/** A page, between those before and after it in its own walk. */
function withNeighbours(page: RawCall, calls: RawCall[], wire: Wire): RawCall[] {
  const [before, after] = [calls[calls.indexOf(page) - 1], calls[calls.indexOf(page) + 1]];
  return [
    ...(before && moveBetween(before, page, wire, 'skips') ? [before] : []),
    page,
    ...(after && moveBetween(page, after, wire, 'skips') ? [after] : []),
  ];
}

/** The walk has items in the order of the pages that show the mark, and has got beyond it. */
function liesBehind(mark: string, walk: RawCall[], showing: RawCall[]): boolean {
  const order = showing.flatMap(({ items }) => items);
  const at = order.findIndex((marks) => marks.includes(mark));
  const placesById = new Map(order.map(([id], n) => [id, n] as const).reverse());
  const places = walk.flatMap(idsOf).flatMap((id) => placesById.get(id) ?? []);
  const isInOrder = neighbouringPairs(places).every(([earlier, later]) => earlier <= later);
  return at !== -1 && isInOrder && showing.every(hasOneRun) && places.some((index) => index > at);
}

/** The chunks of the walk join into another text than those before and after it do. */
export function isTextLost({ walk, isWhole, before, after }: ClaimOf<'lost text'>, wire: Wire): boolean {
  const joined = (calls: RawCall[]): string => calls.map(({ chunk = '' }) => chunk).join('');
  const goesOnExactly = (calls: RawCall[]): boolean =>
    neverSkips(calls, wire) && movesOf(calls, wire, 'overlaps').every(Boolean);
  const differs = (other: RawCall[]): boolean => {
    const [own, due] = [joined(walk), joined(other)];
    if (!own.startsWith(due) && !due.startsWith(own)) return goesOnExactly(other);
    return own.length < due.length && isWhole && hasEnded(walk, wire);
  };
  const areChunks = [walk, before, after].every((calls) =>
    calls.every((call) => Number.isFinite(countOf(call, wire).most)),
  );
  return areChunks && differs(before) && differs(after) && goesOnExactly(walk);
}
