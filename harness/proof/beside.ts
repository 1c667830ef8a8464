import { atBothEnds, remembered } from '../common/collections.js';
import { isObject, valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { fieldsOf } from '../schema/document.js';
import { heldBy } from './calls.js';
import type { Wire } from './claims.js';
import { isDrifting } from './drift.js';
import { LINE_MARK, type Piece, placeOf, replyOf, squeezed } from './replies.js';

/** A longer page is searched only at its ends, where a frame stands. */
const MOST_SEARCHED = 400;

/** What stands beside the items: values outside arrays, and lines that the reader knows no item by. */
export const besideItems = remembered((call: RawCall): Piece[] => {
  const { pieces } = replyOf(call);
  // A reply that is all on one line has its frame there too.
  if (pieces.length === 1 && call.items.length > 1) return pieces;
  const items = atBothEnds(call.items, 2 * MOST_SEARCHED);
  const marks = items.flat().filter((mark) => mark.length > 8);
  const names = items.flatMap((each) => each.slice(0, 2)).filter((mark) => mark.length > 1);
  const chunk = squeezed(call.chunk ?? '');
  const isRow = (text: string): boolean =>
    LINE_MARK.test(text) && !/^\p{L}/u.test(text) && names.some((mark) => placeOf(mark, text) !== -1);
  const isOfItem = ({ key, text, value }: Piece): boolean =>
    key === ''
      ? chunk.includes(text) || marks.some((mark) => text.includes(mark)) || isRow(text)
      : value === call.chunk;
  const loose = pieces.filter(({ record, value }) => record === undefined && !isObject(value));
  const lines = new Set(
    atBothEnds(
      loose.filter(({ key }) => key === ''),
      MOST_SEARCHED,
    ),
  );
  return loose.filter((piece) => (piece.key !== '' || lines.has(piece)) && !isOfItem(piece));
});

/** What stands beside the items, less what drifts, what echoes an argument, and the counts of the page and of the walk so far. */
export function wordsBesideItems(call: RawCall, wire: Wire, countSoFar: number): string[] {
  const properties = Object.values(valueAt(wire.definition, 'inputSchema', 'properties') ?? {});
  const echoes = [
    ...fieldsOf(call.args).map(({ value }) => value),
    ...properties.map((property) => valueAt(property, 'default')),
  ];
  const idle = new Set(
    [...echoes, heldBy(call), countSoFar]
      .filter((value) => typeof value !== 'boolean')
      .map((value) => String(value).toLowerCase()),
  );
  return besideItems(call)
    .filter((piece) => !isDrifting(piece, wire))
    .flatMap(({ key, value, text }) => {
      const isEcho = valueAt(call.args, key) === value || idle.has(String(value).toLowerCase());
      if (key !== '' && !/ /.test(text)) return isEcho || value === null || value === '' ? [] : [text];
      return (text.toLowerCase().match(/[\p{L}\p{N}]+|\.{3}|…/gu) ?? []).filter((word) => !idle.has(word));
    });
}
