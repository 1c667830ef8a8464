import { smallest } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import { firstPagesOf, heldBy, queryOf } from './calls.js';
import type { Wire } from './claims.js';
import { movingIdsOf } from './frames.js';
import { replyOf } from './replies.js';

export type Bounds = [least: number, most: number];

const TELLING_CHARACTERS = 20;

/** How many items lie before a page, as far as a first page shows: if pages are written forward, and if in reverse. */
export interface Landing {
  call: RawCall;
  first: RawCall;
  forward: Bounds;
  reversed: Bounds;
}

/** Where items stand in several arrays or under keys, their order says nothing of which page has them. */
export function hasOneRun(call: RawCall): boolean {
  const { pieces, jsonCounts } = replyOf(call);
  const isInJson = pieces.some(({ key, text }) => key !== '' && call.items[0]?.includes(text));
  return !isInJson || [...jsonCounts].some(([what, count]) => what.startsWith('array ') && count === heldBy(call));
}

export function landingOf(call: RawCall, wire: Wire): Landing | undefined {
  const firstPages = firstPagesOf(wire, queryOf(call)).filter((first) => heldBy(first) > 0);
  const landings = firstPages.map((first) => ({ call, first, ...boundsOf(call, first, wire) }));
  const longest = smallest(landings, ({ first }) => -heldBy(first));
  const tightest = (side: 'forward' | 'reversed'): Bounds => [
    Math.max(...landings.map((each) => each[side][0])),
    Math.min(...landings.map((each) => each[side][1])),
  ];
  return longest && { ...longest, forward: tightest('forward'), reversed: tightest('reversed') };
}

type Sides = Pick<Landing, 'forward' | 'reversed'>;

const both = (least: number, most = Number.POSITIVE_INFINITY): Sides => ({
  forward: [least, most],
  reversed: [least, most],
});

/** In code points at the least and bytes at the most. */
function boundsInText(chunk: string, text: string): Sides {
  const opening = chunk.slice(0, TELLING_CHARACTERS);
  const at = opening === '' ? -1 : text.indexOf(opening);
  if (at === -1) return both(Math.max(0, [...text].length - opening.length));
  const most = Buffer.byteLength(text.slice(0, text.lastIndexOf(opening)));
  return both([...text.slice(0, at)].length, most);
}

function boundsOf(call: RawCall, first: RawCall, wire: Wire): Sides {
  if (first.chunk !== undefined) return boundsInText(call.chunk ?? '', first.chunk);
  const [order, own] = [movingIdsOf(first, wire), movingIdsOf(call, wire)];
  const held = new Set(own);
  const places = order.flatMap((id, n) => (held.has(id) ? [n] : []));
  const before = order.length - places.length;
  if (places.length === 0) return both(before);
  // A page that reaches beyond the first shares its end, in whatever order both are written.
  if (places.length < own.length) return both(before, before);
  if (!hasOneRun(first)) return both(0, before);
  const [start, fromEnd] = [places[0] as number, order.length - 1 - (places.at(-1) as number)];
  return { forward: [start, start], reversed: [fromEnd, fromEnd] };
}
