import { isObject } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { normalise } from '../schema/names.js';
import { besideItems } from './beside.js';
import { isWholeNumber, positionOf } from './calls.js';
import { placesOf, replyOf, squeezed } from './replies.js';
import { BACKWARD, ONWARD } from './signs.js';

/** What stands so far before a value says where it leads. */
const CONTEXT = 40;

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
  const sightings = [...besideItems(call), ...onItems].flatMap((piece) =>
    spellings.flatMap((spelling) => [...placesOf(spelling, piece.text)].map((at) => ({ ...piece, at }))),
  );
  const offers = sightings.flatMap(({ key, text, record, at }) => {
    const near = text.slice(Math.max(0, at - CONTEXT), at);
    // Words speak of the first number after them.
    const before = isNumeric && / /.test(text) ? near.replace(/^.*\b\d+\b/, '') : near;
    const isLink = before.includes('=') && /[?&]/.test(text);
    // A link has other numbers too.
    if (isLink && isNumeric && !isParameterFor(argument, before)) return [];
    const isSentence = key === '' || / /.test(text);
    // The argument's own name, such as `startCursor`, does not say where a value leads.
    const context = `${isSentence ? '' : key} ${before.replace(argument, '')}`;
    if (!isBackward && BACKWARD.test(context.split(/next/i).at(-1) ?? '')) return [];
    const namesArgument = (isSentence || isLink) && before.toLowerCase().includes(argument.toLowerCase());
    if (ONWARD.test(context) || (namesArgument && (isLink || !isEcho))) return ['named' as const];
    return record === undefined && !isNumeric ? ['unnamed' as const] : [];
  });
  return offers.includes('named') ? 'named' : offers[0];
}
