import { isObject, stringifyJson, valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { fieldsOf } from '../schema/document.js';
import { normalise } from '../schema/names.js';
import { heldBy, isWholeNumber, positionNameOf, positionOf } from './calls.js';
import type { Wire } from './claims.js';
import { bringsNothingNew, isDrifting } from './drift.js';
import { startsElsewhere } from './reading.js';
import type { Piece } from './replies.js';
import { frameOf, placeOf, replyOf, shows, squeezed } from './replies.js';

// What a raw reply says of the way on. Names can only keep a failure from being certified where the reader saw none.

const ONWARD = /next|cursor|token|continu|marker|after|bookmark|resume|scroll/i;
const BACKWARD = /prev|back\b|start_?cursor|first|self|current|last\b/i;
const MORE_FLAG = /more|next|truncat/i;
const END_FLAG = /last|done|^(is_?)?(end|eof)$|complete|finished/i;
const LONG_WORDS = /[\w=+/.~-]{8,}/g;
/** What stands so far before a value says where it leads. */
const CONTEXT = 40;
/** The first few that moved show where a tool puts its positions. */
const MOST_POSITIONS = 6;

const isSet = ({ value }: Piece): boolean => Boolean(value) && value !== 'null';

/** A flag that says whether more follows. */
export function flagOf(call: RawCall): boolean | undefined {
  const hasPrevious = frameOf(call).find(({ key, value }) => /prev/i.test(key) && typeof value === 'boolean');
  if (hasPrevious && positionNameOf(call) === 'before') return hasPrevious.value === true;
  const flags = frameOf(call).flatMap(({ key, value, text }) => {
    const [, label = key, word = value] = key === '' ? (/(\w+)\**[=:]\** ?"?(true|false)\b/i.exec(text) ?? []) : [];
    if (!/^(true|false)$/i.test(String(word)) || /prev/i.test(label)) return [];
    const isTrue = /true/i.test(String(word));
    return MORE_FLAG.test(label) ? [isTrue] : END_FLAG.test(label) ? [!isTrue] : [];
  });
  return flags[0];
}

const namesWayOn = ({ text }: Piece): boolean =>
  /\b(more|next|cursor|token|offset|continue)/i.test(text) && !/\b(no|none|null|end|prev\w*)\b/i.test(text);

function countsMore({ text }: Piece): boolean {
  const [, place, length] = /(\d+) ?(?:of|\/) ?(\d+)/.exec(text.replaceAll(',', '')) ?? [];
  return Number(place) < Number(length);
}

const sentencesOf = (call: RawCall): Piece[] =>
  frameOf(call).filter(({ key, value }) => key === '' || / /.test(String(value)));

/** The values beside the items that are named as a way on. */
export const waysOnIn = (call: RawCall): Piece[] =>
  [
    ...frameOf(call),
    ...replyOf(call).pieces.filter(({ key, value, record }) => isObject(value) && !record && /^next/i.test(key)),
  ].filter((piece) => ONWARD.test(piece.key) && !BACKWARD.test(piece.key) && isSet(piece) && piece.value !== true);

const leadsOn = (call: RawCall): boolean =>
  flagOf(call) ?? (waysOnIn(call).length > 0 || sentencesOf(call).some(namesWayOn));

export const promisesMore = (call: RawCall): boolean =>
  leadsOn(call) || (flagOf(call) === undefined && sentencesOf(call).some(countsMore));

/** A word beside the items that could be a cursor under any name: it is no echo, and not every first page has it. */
export function hasStrayToken(call: RawCall, wire: Wire): boolean {
  const firstPages = wire.calls.filter((other) => positionOf(other) === undefined && heldBy(other) > 0);
  const sent = stringifyJson(call.args);
  return frameOf(call).some((piece) => {
    if (!isSet(piece) || piece.value === true || isDrifting(piece, wire) || BACKWARD.test(piece.key || piece.text))
      return false;
    const isLacking = (other: RawCall): boolean =>
      !frameOf(other).some((each) => each.key === piece.key && isSet(each));
    const words = (typeof piece.value === 'string' && piece.value.match(LONG_WORDS)) || [];
    const isOwn = (word: string): boolean =>
      /[a-z]/i.test(word) && !sent.includes(word) && firstPages.some((other) => !shows(other, word));
    return words.some(isOwn) || (piece.key !== '' && firstPages.some(isLacking));
  });
}

/** A field or a line like one of this page's has held a position that moved. */
export function hasFormOfWayOn(call: RawCall, wire: Wire): boolean {
  const { calls } = wire;
  const formOf = ({ key, text }: Piece): string => key || text.replace(LONG_WORDS, '#').replace(/\d+/g, '#');
  const [first] = calls;
  const positions = calls
    .filter(
      (other) =>
        first &&
        positionOf(other) !== undefined &&
        heldBy(other) > 0 &&
        (startsElsewhere(other, first, wire) || !bringsNothingNew(other, [first], wire)),
    )
    .slice(0, MOST_POSITIONS)
    .flatMap((other) => [positionOf(other) ?? []].flat())
    .flatMap((position) => (isObject(position) ? Object.values(position) : [position]).flatMap(spellingsOf));
  const carriers = calls
    .slice(0, 2 * MOST_POSITIONS)
    .flatMap((other) =>
      replyOf(other).pieces.filter(({ text }) => positions.some((position) => placeOf(position, text) !== -1)),
    );
  const forms = new Set(carriers.filter(({ key }) => !BACKWARD.test(key)).map(formOf));
  return replyOf(call).pieces.some((piece) => isSet(piece) && forms.has(formOf(piece)));
}

/** The last page has no way on that was not tried. A lone page must have nothing that could be one. */
export function hasEnded(walk: RawCall[], wire: Wire): boolean {
  const last = walk.at(-1);
  if (!last || heldBy(last) === 0) return walk.length > 1 || (last !== undefined && !promisesMore(last));
  if (walk.length > 1 ? leadsOn(last) : promisesMore(last)) return false;
  if (flagOf(last) === false) return true;
  // A caller goes on by a number or a key until a page is empty, unless the pages before have said how.
  const wasTold = walk
    .slice(0, -1)
    .some((call, n) => promisesMore(call) || offerOf(call, positionOf(walk[n + 1] as RawCall), positionNameOf(call)));
  return (
    wasTold ||
    (walk.length === 1 &&
      !hasStrayToken(last, wire) &&
      !hasFormOfWayOn(last, wire) &&
      (!last.positionPath || /cursor|token/i.test(positionNameOf(last))))
  );
}

/** A value as it stands, in a link, and in JSON. */
export const spellingsOf = (value: unknown): string[] => [
  squeezed(String(value)),
  encodeURIComponent(Buffer.from(String(value)).toString()),
  JSON.stringify(String(value)).slice(1, -1),
];

function isParameterFor(argument: string, link: string): boolean {
  const name = normalise(link.replace(/.*[?&]/, ''));
  return name === normalise(argument) || /cursor|token|offset|skip|start|^page$/.test(name);
}

/** How the reply hands this position out: under a name that says so, or only beside its items. */
export function offerOf(call: RawCall, position: unknown, argument: string): 'named' | 'unnamed' | undefined {
  const spellings = (isObject(position) || Array.isArray(position) ? Object.values(position) : [position]).flatMap(
    spellingsOf,
  );
  const isNumeric = isWholeNumber(position);
  // "Page 1 of 6" tells where we are.
  const isEcho = isNumeric && [positionOf(call) ?? [0, 1]].flat().map(Number).includes(Number(position));
  const isBackward = /before|prev/i.test(argument);
  // Where each item has a cursor, only that of the item at the page's edge leads on.
  const { pieces } = replyOf(call);
  const firsts = new Set(call.items.map(([mark]) => mark));
  const { text: atEdge } = pieces.filter(({ text }) => firsts.has(text)).at(isBackward ? 0 : -1) ?? {};
  const edge = pieces.filter(({ text }) => text === atEdge).map(({ record }) => record);
  const isOfEdge = (record: unknown): boolean =>
    edge.some((each) => each === record || Object.values(record ?? {}).includes(each));
  const onItems = pieces.filter(({ record, key }) => record !== undefined && key !== '' && isOfEdge(record));
  const offers = [...frameOf(call), ...onItems].flatMap(({ key, text, record }) => {
    const at = Math.max(...spellings.map((spelling) => placeOf(spelling, text)));
    const before = text.slice(Math.max(0, at - CONTEXT), at);
    // The argument's own name, such as `startCursor`, does not say where a value leads.
    const isLink = before.includes('=') && /[?&]/.test(text);
    // A link has other numbers too.
    if (isLink && isNumeric && !isParameterFor(argument, before)) return [];
    const isSentence = key === '' || / /.test(text);
    const context = `${isSentence ? '' : key} ${before.replace(argument, '')}`;
    if (at === -1 || (!isBackward && BACKWARD.test(context.split(/next/i).at(-1) ?? ''))) return [];
    const namesArgument = (isSentence || isLink) && before.toLowerCase().includes(argument.toLowerCase());
    if (ONWARD.test(context) || (namesArgument && (isLink || !isEcho))) return ['named' as const];
    return record === undefined && !isNumeric ? ['unnamed' as const] : [];
  });
  return offers.includes('named') ? 'named' : offers[0];
}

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
  return frameOf(call)
    .filter((piece) => !isDrifting(piece, wire))
    .flatMap(({ key, value, text }) => {
      const isEcho = valueAt(call.args, key) === value || idle.has(String(value).toLowerCase());
      if (key !== '' && !/ /.test(text)) return isEcho || value === null || value === '' ? [] : [text];
      return (text.toLowerCase().match(/[\p{L}\p{N}]+|\.{3}|…/gu) ?? []).filter((word) => !idle.has(word));
    });
}
