import { groupsOf, remembered } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import { idsOf, pagesOf, positionNameOf, positionOf, queryOf } from './calls.js';
import type { Wire } from './claims.js';
import { type Piece, replyOf } from './replies.js';

// Two pages of a list can share items only where the end of one is the start of the other. What both begin with, or
// both end with, is the frame around the items.

const MOST_COMPARED = 24;
/** A line with so many others on both sides stands among the items. */
const DEEP = 3;

/** A line less its numbers, tokens and plurals. */
export const formOf = (line: string): string =>
  line.replace(/[\w=+/.~-]+/g, (word) => (/\d|.{16}/.test(word) ? '#' : word.replace(/s$/, '')));

/** A field is known by its key, and a line by its form. */
export const kindOfPiece = ({ key, text }: Piece): string => key || formOf(text);

export const linesOf = (call: RawCall): Piece[] => replyOf(call).pieces.filter(({ paragraph }) => paragraph);

/** Pairs of pages of one query, of which each has an item that the other lacks. */
const pairsApart = remembered((wire: Wire): [RawCall, RawCall][] => {
  const idsIn = remembered((call: RawCall) => new Set(idsOf(call)));
  const hasOwn = (call: RawCall, other: RawCall): boolean => idsOf(call).some((id) => !idsIn(other).has(id));
  return groupsOf(pagesOf(wire), queryOf).flatMap((pages) =>
    pages.slice(0, MOST_COMPARED).flatMap((call, n) =>
      pages
        .slice(0, n)
        .filter((other) => hasOwn(call, other) && hasOwn(other, call))
        .map((other): [RawCall, RawCall] => [other, call]),
    ),
  );
});

/** The rows that two pages both begin with, or both end with. */
function sharedEdges(wire: Wire, rowsOf: (call: RawCall) => string[]): Set<string> {
  const [rowsIn, setOf] = [remembered(rowsOf), remembered((call: RawCall) => new Set(rowsOf(call)))];
  function edgesOf(call: RawCall, other: RawCall): string[][] {
    const rows = rowsIn(call);
    const isOwn = (row: string): boolean => !setOf(other).has(row);
    return rows.some(isOwn) ? [rows.slice(0, rows.findIndex(isOwn)), rows.slice(rows.findLastIndex(isOwn) + 1)] : [];
  }
  return new Set(
    pairsApart(wire).flatMap(([one, other]) => {
      const theirs = edgesOf(other, one);
      return edgesOf(one, other).flatMap((edge, side) => edge.filter((row) => theirs[side]?.includes(row)));
    }),
  );
}

/** It has the name of the position, in quotes or with a value. */
function givesPosition({ text }: Piece, { calls: [call] }: Wire): boolean {
  const name = call && positionNameOf(call);
  return !!name && /^\W{0,2}[=:`"]/.test(text.split(name)[1] ?? '');
}

/** The rows that have several others on both sides, not counting those that may be frame. */
function deepIn(rows: string[], edges: Set<string>): string[] {
  const others = rows.flatMap((row, n) => (edges.has(row) ? [] : [n]));
  return others.length < 2 * DEEP ? [] : rows.slice(others[DEEP - 1], others.at(-DEEP));
}

/** The forms of the lines that frame the items. A form that some page has twice belongs to the items. */
const frameFormsIn = remembered((wire: Wire): Set<string> => {
  const alike = pagesOf(wire).flatMap((call) => groupsOf(linesOf(call), ({ text }) => formOf(text)));
  const twice = new Set(alike.filter(({ length }) => length > 1).map(([{ text }]) => formOf(text)));
  const rowOf = ({ text }: Piece): string => (twice.has(formOf(text)) ? `\n${text}` : formOf(text));
  const rowsOf = remembered((call: RawCall): string[] =>
    linesOf(call)
      .filter((line) => !givesPosition(line, wire))
      .map(rowOf),
  );
  // The items at the edges of two pages may be alike by chance.
  const places = groupsOf(pairsApart(wire).flat(), (call) => `${queryOf(call)} ${positionOf(call)}`);
  const isUsual = (row: string): boolean =>
    2 * places.filter(([call]) => rowsOf(call).includes(row)).length >= places.length;
  const edges = new Set([...sharedEdges(wire, rowsOf)].filter(isUsual));
  const amongItems = new Set(pagesOf(wire).flatMap((call) => deepIn(rowsOf(call), edges)));
  const ways = alike.flat().filter((line) => givesPosition(line, wire));
  return new Set([...[...edges].filter((row) => !amongItems.has(row)), ...ways.map(rowOf)]);
});

export const isFrameLine = ({ text }: Piece, wire: Wire): boolean => frameFormsIn(wire).has(formOf(text));

const fixedIdsIn = remembered((wire: Wire): Set<string> => {
  const pages = pairsApart(wire).flat();
  const isOnAll = (id: string): boolean => [...new Set(pages)].every((call) => idsOf(call).includes(id));
  return new Set([...sharedEdges(wire, idsOf)].filter(isOnAll));
});

/** The reader takes it for an item, but it stays in its place while the pages move, as a pinned row does. */
export const isFixed = (id: string | undefined, wire: Wire): boolean => fixedIdsIn(wire).has(id ?? '');

export const movingIdsOf = (call: RawCall, wire: Wire): string[] => idsOf(call).filter((id) => !isFixed(id, wire));
