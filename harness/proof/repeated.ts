import { smallest } from '../common/collections.js';
import { valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { heldBy, idsOf } from './calls.js';
import type { ClaimOf, Wire } from './claims.js';
import { bringsNothingNew, isDrifting, recordsOf } from './drift.js';
import { isFixed } from './frames.js';
import { type Move, movesOf } from './moves.js';
import { hasNoRecords, placeOf, replyOf } from './replies.js';
import { flagOf, promisesMore } from './signs.js';

/** How often the reply has the whole item: as one record of its JSON, or else in its lines. */
function copiesOf(item: string[], call: RawCall, wire: Wire): string[] {
  const { pieces } = replyOf(call);
  const steady = item.filter((mark) => !pieces.some((piece) => piece.text === mark && isDrifting(piece, wire)));
  const [first = ''] = steady;
  const records = recordsOf(call, wire).filter(
    (record) => record.split('\n').includes(first) || record.replace(/^[^=]*=/, '') === first,
  );
  if (records.length > 0) return records;
  const isInLine = (mark: string): boolean =>
    pieces.some(({ key, text }) => (key === '' || call.items.length === 1) && placeOf(mark, text) !== -1);
  const own = call.items.filter((marks) => marks[0] === first && marks.some(isInLine));
  return own.map((marks) =>
    marks
      .filter((mark) => !pieces.some((piece) => placeOf(mark, piece.text) !== -1 && isDrifting(piece, wire)))
      .join('\n'),
  );
}

/** The whole item is on two pages, while the longest page does not have it twice. An equal id alone is not enough. */
export function isRepeated({ item, walk }: ClaimOf<'repeated'>, wire: Wire): boolean {
  const pages = walk.map((call) => copiesOf(item, call, wire));
  const second = pages.findIndex((copies, n) => copies.some((copy) => pages.slice(0, n).flat().includes(copy)));
  if (second === -1) return false;
  const first = pages.findIndex((copies) => copies.some((copy) => pages[second]?.includes(copy)));
  const longest = smallest(wire.calls, (call) => -heldBy(call));
  const forms = (call: RawCall): number => (valueAt(call.reply, 'result', 'structuredContent') === undefined ? 1 : 2);
  const isTwinInData =
    longest !== undefined &&
    pages[second]?.some(
      (copy) => copiesOf(item, longest, wire).filter((each) => each === copy).length > forms(longest),
    );
  return !isFixed(item[0], wire) && !isTwinInData && overlapsByItself(walk.slice(first, second + 1), wire);
}

/** A key that we took from an item may give that item again. */
function overlapsByItself(walk: RawCall[], wire: Wire): boolean {
  const moves = movesOf(walk, wire, 'overlaps');
  const [first, last] = [walk[0] as RawCall, walk.at(-1) as RawCall];
  const earlier = new Set(idsOf(first));
  const shared = idsOf(last).filter((id) => earlier.has(id)).length;
  return moves.every(Boolean) && (!moves.includes('key') || shared > 1);
}

/** The last positions of the walk brought nothing new, and yet each led on to another. */
export function isStuck({ walk }: ClaimOf<'stuck'>, wire: Wire): boolean {
  const idle = walk.findLastIndex((call, n) => n === 0 || !bringsNothingNew(call, walk.slice(0, n), wire));
  const [last, next] = [walk[idle], walk[idle + 1]];
  if (!last || !next || walk.length - idle <= 2 || walk.slice(idle).some((call) => flagOf(call) === false))
    return false;
  // Where the very same page comes again, no stride of ours is to blame.
  const isSamePage = (call: RawCall): boolean =>
    String(idsOf(call)) === String(idsOf(next)) && call.chunk === next.chunk;
  const stays = walk.slice(idle + 1).every(isSamePage);
  const moves = stays ? movesOf(walk.slice(idle + 1), wire, 'stays') : movesOf(walk.slice(idle), wire, 'overlaps');
  const isMove = (move: Move | undefined): boolean =>
    move !== undefined && (move !== 'unnamed' || idle > 0 || hasNoRecords(last));
  // A key that we took may be an inclusive one, whose page of one item never moves.
  const mayBeOwnKey =
    moves[0] === 'key' && (idle > 0 || heldBy(next) <= 1) && heldBy(next) < Math.max(2, heldBy(walk[0] as RawCall));
  // One line that comes again may only say that there is nothing.
  const isItem = (other: RawCall): boolean => heldBy(other) > 1 && idsOf(other).includes(idsOf(next)[0] ?? '');
  const mayBeNotice = heldBy(next) === 1 && hasNoRecords(next) && !promisesMore(next) && !wire.calls.some(isItem);
  const goesOn =
    heldBy(walk.at(-1) as RawCall) > 0 || promisesMore(walk.at(-1) as RawCall) || moves.at(-1) !== 'computed';
  return goesOn && moves.every(isMove) && !mayBeOwnKey && !mayBeNotice;
}
