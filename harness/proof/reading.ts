import { groupsOf, remembered } from '../common/collections.js';
import { canonicalJson, parseJson, stringsIn, valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { fieldsOf } from '../schema/document.js';
import { dotted } from '../schema/names.js';
import type { Wire } from './claims.js';
import { heldBy, LONGEST_PARAGRAPH, positionOf, replyOf } from './replies.js';

// Whether the reader's idea of the tool is borne out, as far as a certificate rests on it.

const SIZE_NAME = /limit|size|per_?page|max|first|count|top|take|length|num(?!ber)|rows/i;
/** The end of a range may be the last item or the one after it. */
const END_NAME = /^(end|to|last|stop)(?![a-z])|^(end|to)(line|row|index)|(_end|_to|End|To)$/;
const MOST_COUNTED = 60;
const POSITION_NAME = /cursor|token|offset|skip|page(?!_?(size|limit))|start|from|after|before|marker|continu/i;

export const positionNameOf = ({ positionPath = [] }: RawCall): string => positionPath.at(-1) ?? '';
const sizeNameOf = ({ sizePath = [] }: RawCall): string => sizePath.at(-1) ?? '';

/** How many items the raw arguments ask for, by each way of reading them. */
export function sizesAskedBy(call: RawCall): number[] {
  const value = Number(call.sizePath ? valueAt(call.args, ...call.sizePath) : undefined);
  // Many tools take a size of 0 for their default.
  if (!(value > 0)) return [];
  const span = value - Number(positionOf(call) ?? 0);
  return END_NAME.test(sizeNameOf(call)) ? [span, span + 1, span - 1] : [value];
}

/** A chunk is as long as its characters, its code points or its bytes. */
export const lengthsHeldBy = (call: RawCall): number[] =>
  call.chunk === undefined
    ? [heldBy(call)]
    : [call.chunk.length, [...call.chunk].length, Buffer.byteLength(call.chunk)];

export const firstPagesOf = ({ calls }: Wire): RawCall[] =>
  calls.filter((call) => sizesAskedBy(call).length > 0 && Number(positionOf(call) ?? 0) <= 1 && replyOf(call).isServed);

/** At two sizes, so many of this were there as was asked for. */
function follows(wire: Wire, countsIn: (call: RawCall) => (number | undefined)[]): boolean {
  const full = firstPagesOf(wire).filter((call) =>
    countsIn(call).some((count) => count && sizesAskedBy(call).includes(count)),
  );
  return new Set(full.map((call) => sizesAskedBy(call)[0])).size > 1;
}

/** The things in the replies that have followed the size. */
export const sizedCounters = remembered((wire: Wire): string[] => {
  const counters = new Set(firstPagesOf(wire).flatMap((call) => [...replyOf(call).counts.keys()]));
  return [...counters].filter((what) => follows(wire, (call) => [replyOf(call).counts.get(what)]));
});

/** The things of which nearly every reply has as many as the reader counts. One page may agree by chance. */
const steadyCounters = remembered(({ calls }: Wire): string[] => {
  const pages = calls.filter(({ items }) => items.length > 0).slice(0, MOST_COUNTED);
  const countsOf = (call: RawCall): [string, number][] => {
    const counts = [...replyOf(call).counts];
    const hasMarks = counts.some(([what, count]) => what.startsWith('marked') && count > 1);
    return counts.filter(([what, count]) => count === heldBy(call) && !(hasMarks && what === LONGEST_PARAGRAPH));
  };
  const agreeing = groupsOf(pages.flatMap(countsOf), ([what]) => what);
  return agreeing.filter(({ length }) => length >= 0.7 * pages.length).map(([[what]]) => what);
});

/** The replies have grown by about one character for each unit of the size, or by a third more in base64. */
const countsCharacters = remembered((wire: Wire): boolean => {
  const pages = firstPagesOf(wire).filter((call) => queryOfCall(call) === queryOfCall(wire.calls[0] as RawCall));
  const sizeOf = (call: RawCall): number => sizesAskedBy(call)[0] as number;
  const [short, ...longer] = pages.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const grows = (call: RawCall): number =>
    (replyOf(call).text.length - replyOf(short as RawCall).text.length) / (sizeOf(call) - sizeOf(short as RawCall));
  const telling = longer.filter((call) => sizeOf(call) >= sizeOf(short as RawCall) + 8);
  return telling.some((call) => grows(call) > 0.7) && longer.every((call) => !(grows(call) > 2));
});

/** The reader's chunk stands in the reply, as text or in base64. */
function hasChunk({ chunk = '', reply }: RawCall): boolean {
  const texts = stringsIn([reply, ...stringsIn(reply).map(parseJson)]);
  return texts.some((text) => text.includes(chunk) || Buffer.from(text, 'base64').toString('latin1') === chunk);
}

/** What the reader counts is an array, or lines of one shape, or has followed the size. Where something else has, it is wrong. */
export function countRests(call: RawCall, wire: Wire): boolean {
  const { counts } = replyOf(call);
  const isFull = (each: RawCall): boolean => lengthsHeldBy(each).some((length) => sizesAskedBy(each).includes(length));
  const longest = Math.max(...firstPagesOf(wire).map(heldBy));
  const isFullOrAll = (each: RawCall): boolean => isFull(each) || heldBy(each) === longest;
  if (call.chunk !== undefined)
    return (
      isField(call) || (hasChunk(call) && firstPagesOf(wire).some(isFull) && firstPagesOf(wire).every(isFullOrAll))
    );
  if (countsCharacters(wire)) return false;
  const sized = sizedCounters(wire);
  if (sized.length > 0) return sized.some((what) => (counts.get(what) ?? 0) === heldBy(call));
  const hasFollowed =
    firstPagesOf(wire).some((each) => heldBy(each) > 1 && isFull(each)) &&
    !firstPagesOf(wire).some((each) => heldBy(each) > Math.max(...sizesAskedBy(each)));
  return heldBy(call) === 0 || hasFollowed || steadyCounters(wire).some((what) => counts.get(what) === heldBy(call));
}

const isField = ({ chunk, reply }: RawCall): boolean =>
  stringsIn([reply, ...stringsIn(reply).map(parseJson)]).some(
    (text) => text === chunk || Buffer.from(text, 'base64').toString('latin1') === chunk,
  );

/** With no size and no marks, only the reader can tell lines from their frame. Nothing then speaks against its count. */
export const countMayRest = (call: RawCall, wire: Wire): boolean =>
  countRests(call, wire) ||
  (firstPagesOf(wire).length === 0 &&
    call.chunk === undefined &&
    ![...replyOf(call).counts].some(
      ([what, count]) => what !== LONGEST_PARAGRAPH && count > 1 && 3 * count >= heldBy(call),
    ));

/** The arguments that the reader takes for the size and the position are so by their names, or by what they have done. */
export const rolesHold = remembered((wire: Wire): boolean => {
  const [call] = wire.calls;
  if (!call) return false;
  const [size, position] = [sizeNameOf(call), positionNameOf(call)];
  const hasFollowed = sizedCounters(wire).length > 0 || follows(wire, lengthsHeldBy);
  const isSize =
    size === '' ||
    hasFollowed ||
    ((SIZE_NAME.test(size) || END_NAME.test(size)) && !/^(offset|skip|page|start)$/i.test(size));
  return isSize && (position === '' || hasMoved(wire) || (POSITION_NAME.test(position) && !/^per/i.test(position)));
});

/** A position has brought a page with items, and without the first item of the list. */
export function hasMoved({ calls, definition }: Wire): boolean {
  const first = calls.find((call) => heldBy(call) > 0);
  // A switch or a listed value that moves the page is a sort or a filter.
  const isChoice = (value: unknown): boolean =>
    typeof value === 'boolean' || (typeof value === 'string' && value !== '' && stringsIn(definition).includes(value));
  const isOther = (call: RawCall): boolean =>
    positionOf(call) !== undefined && !isChoice(positionOf(call)) && positionOf(call) !== positionOf(first as RawCall);
  return calls.some((call) => first !== undefined && isOther(call) && startsElsewhere(call, first));
}

export function startsElsewhere(call: RawCall, { items: [first], chunk }: RawCall): boolean {
  const isAtStart = chunk
    ? call.chunk?.slice(0, 3) === chunk.slice(0, 3)
    : call.items.some(([mark]) => mark === first?.[0]);
  return heldBy(call) > 0 && !isAtStart;
}

/** Apart from the position and the size, as text. */
export const queryOfCall = ({ args, positionPath, sizePath }: RawCall): string =>
  canonicalJson(
    fieldsOf(args).filter(
      ({ path }) => ![positionPath, sizePath].some((own) => own && dotted(path).startsWith(dotted(own))),
    ),
  );
