import { neighbouringPairs, smallest } from '../common/collections.js';
import { isObject, stringifyJson, valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import type { Wire } from './claims.js';
import { countMayRest, positionNameOf, queryOfCall, sizesAskedBy } from './reading.js';
import { frameOf, heldBy, placeOf, positionOf, replyOf, shapeOf } from './replies.js';
import { offerOf, waysOnIn } from './signs.js';

// Whether a walk went on as a caller may. A mistake of ours in a position must not be charged to the tool.

/** The schema's word on an argument, in whichever branch it stands. */
export function ruleFor(schema: unknown, name: string, keyword: string): unknown {
  const rule = new RegExp(
    `${JSON.stringify(name).replace(/[$.*+?()[\]]/g, '\\$&')}:\\{(?:[^{}]|\\{[^{}]*\\})*?(?:\\{[^{}]*?)?"${keyword}":"?(-?\\d+)`,
  );
  const [, digits] = rule.exec(stringifyJson(schema) ?? '') ?? [];
  return digits === undefined ? undefined : Number(digits);
}

const schemaOf = ({ definition }: Wire): unknown => valueAt(definition, 'inputSchema');

/** Where each numbered call of this argument started, as far as the longest first page shows. -1 is further on. */
function landingsOf(call: RawCall, { calls }: Wire): { position: number; size?: number; index: number }[] {
  const at = ({ args }: RawCall): unknown => valueAt(args, ...(call.positionPath ?? []));
  const withItems = calls.filter((each) => heldBy(each) > 0);
  // A position means the same in every sort order, and the usual one has had the most calls.
  const served = withItems.filter((each) => queryOfCall(each) === queryOfCall(withItems[0] as RawCall));
  const firstPages = served.filter((each) => at(each) === undefined);
  const longest = smallest(firstPages, (each) => -heldBy(each));
  const indexOf = ({ items: [first], chunk }: RawCall): number =>
    chunk
      ? (longest?.chunk?.indexOf(chunk.slice(0, 20)) ?? -1)
      : (longest?.items.findIndex((marks) => marks[0] === first?.[0]) ?? -1);
  return (longest ? served : [])
    .filter((each) => /^\d+$/.test(String(at(each))))
    .map((each) => ({ position: Number(at(each)), size: each.size, index: indexOf(each) }));
}

/** What the number counts: by its name, or else by where it has led. */
function unitOf(call: RawCall, wire: Wire): 'items' | 'pages' | undefined {
  const name = positionNameOf(call);
  if (/token|cursor/i.test(name)) return undefined;
  if (/offset|skip|line|row|^start(_?(index|at))?$/i.test(name)) return 'items';
  if (/page/i.test(name) && !/start|from/i.test(name)) return 'pages';
  const landings = landingsOf(call, wire);
  const isNear = (index: number, due: number): boolean => Math.abs(index - due) <= 1;
  const countsItems = landings.some(
    ({ position, size, index }) =>
      position >= 2 && index > 0 && isNear(index, position) && (!size || !isNear(index, (position - 1) * size)),
  );
  if (countsItems) return 'items';
  return landings.some(({ position, index }) => position <= 2 && (index === -1 || index >= 3)) ? 'pages' : undefined;
}

/** The numbers that the first page may have. */
function originsOf(call: RawCall, wire: Wire, unit: 'items' | 'pages'): number[] {
  const stated = ['default', 'minimum'].map((keyword) => ruleFor(schemaOf(wire), positionNameOf(call), keyword));
  const origin = stated.find((value) => value === 0 || value === 1);
  if (typeof origin === 'number') return [origin];
  const ofOne = landingsOf(call, wire).find(({ position }) => position === 1);
  // An offset that counts from 1 and one that repeats an item send the same bytes, but for a refusal of 0.
  const takesZero = landingsOf(call, wire).some(({ position }) => position === 0);
  if (unit === 'items' && /^(offset|skip)$/i.test(positionNameOf(call)) && (takesZero || ofOne?.index !== 0))
    return [0];
  // A number that never moves the page says nothing of where it starts.
  if (ofOne)
    return [Number(ofOne.index === 0 && (unit === 'pages' || landingsOf(call, wire).some(({ index }) => index !== 0)))];
  const landing = unit === 'items' ? landingsOf(call, wire).find(({ index }) => index > 0) : undefined;
  return landing ? [Number(landing.position > landing.index)] : [0, 1];
}

/** Each number that could follow this page: from either origin, by the items held, and by the size asked. */
export function numbersAfter(call: RawCall, wire: Wire): number[] {
  const unit = unitOf(call, wire);
  if (!unit) return [];
  const here = positionOf(call) === undefined ? originsOf(call, wire, unit) : [Number(positionOf(call))];
  if (unit === 'pages') return here.map((page) => page + 1);
  if (!countMayRest(call, wire)) return [];
  const { counts, pieces } = replyOf(call);
  const { record } = pieces.find(({ text }) => text === call.items[0]?.[0]) ?? {};
  const alike = isObject(record) ? ['json', 'structuredContent'].map((form) => counts.get(shapeOf(record, form))) : [];
  const asked =
    sizesAskedBy(call).length > 1
      ? undefined
      : (sizesAskedBy(call)[0] ?? ruleFor(schemaOf(wire), call.sizePath?.at(-1) ?? '', 'default'));
  const strides = [heldBy(call), asked, ...alike].filter((stride) => typeof stride === 'number');
  return here.flatMap((offset) => strides.map((stride) => offset + stride));
}

export type Move = 'named' | 'unnamed' | 'key' | 'computed';

/** Where the position of `next` came from. Undefined if no caller would have sent it, or if ours `skips` or `overlaps`. */
export function moveBetween(call: RawCall, next: RawCall, wire: Wire, fault: 'skips' | 'overlaps'): Move | undefined {
  const position = positionOf(next);
  const offer = offerOf(call, position, positionNameOf(next));
  // A page number means something only at one size, and a query is dropped only where the tool refuses it.
  const isResized =
    String(sizesAskedBy(call)) !== String(sizesAskedBy(next)) &&
    /^\d+$/.test(String(position)) &&
    unitOf(next, wire) === 'pages';
  const mayDrop = (): boolean =>
    wire.calls.some(
      (other) =>
        positionOf(other) !== undefined && !replyOf(other).isServed && queryOfCall(other) === queryOfCall(call),
    );
  if (position === undefined || isResized || (queryOfCall(call) !== queryOfCall(next) && !mayDrop())) return undefined;
  // A range that ends before it starts is ours to answer for.
  if (Math.min(...sizesAskedBy(next)) < 0 && heldBy(next) === 0) return undefined;
  if (offer === 'named') return offer;
  const isTold =
    waysOnIn(call).length > 0 ||
    frameOf(call).some(({ key, text }) => key === '' && placeOf(positionNameOf(next), text) !== -1 && /\d/.test(text));
  const isPageNumber = (): boolean =>
    /^\d+$/.test(String(position)) && !/id|after|before/i.test(positionNameOf(next)) && unitOf(next, wire) === 'pages';
  if (!isTold && !isPageNumber() && isKeyOfEdge(call, position, positionNameOf(next), wire)) return 'key';
  const due = /^\d+$/.test(String(position)) ? numbersAfter(call, wire) : [];
  const isSafe = (number: number): boolean =>
    fault === 'skips' ? Number(position) <= number : Number(position) >= number || heldBy(next) === 0;
  return due.length > 0 && due.every(isSafe) ? 'computed' : waysOnIn(call).length === 0 ? offer : undefined;
}

/** The id or the time of the page's first or last item, in an argument that takes no count. */
function isKeyOfEdge({ items }: RawCall, position: unknown, name: string, { definition }: Wire): boolean {
  if (/offset|skip|page(?!_?token)|line|row|index/i.test(name) && !/\bid\b/i.test(stringifyJson(definition)))
    return false;
  const isKey = (mark: string): boolean => {
    const [key = '', value] = mark.split(/=(.*)/s);
    const isNamed = /^(_?id|ID|uuid|key|sort|@key)$|Id$/.test(key) || name.toLowerCase().includes(key.toLowerCase());
    return (
      value === String(position) &&
      (isNamed ||
        /^(\d{4}-\d\d-\d\d|1\d{9})/.test(value) ||
        (!/^\d+$/.test(value) && items.some(([first]) => first === mark)))
    );
  };
  const isUnique = (mark: string): boolean =>
    items.filter((marks) => marks.includes(mark)).length < Math.max(2, items.length);
  return [items[0], items.at(-1)].some((marks) => marks?.some((mark) => isKey(mark) && isUnique(mark)));
}

export const movesOf = (walk: RawCall[], wire: Wire, fault: 'skips' | 'overlaps'): (Move | undefined)[] =>
  neighbouringPairs(walk).map(([call, next]) => moveBetween(call, next, wire, fault));

/** An argument in the schema that is named as a position. */
export const takesPosition = (wire: Wire): boolean =>
  Object.keys(valueAt(schemaOf(wire), 'properties') ?? {}).some((name) =>
    /cursor|token|offset|skip|^page$/i.test(name),
  );
