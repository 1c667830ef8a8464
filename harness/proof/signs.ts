import { isObject } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { besideItems } from './beside.js';
import { positionNameOf } from './calls.js';
import { type Piece, replyOf } from './replies.js';

// What a raw reply says of the way on. Names can only keep a failure from being certified where the reader saw none.

export const ONWARD = /next|cursor|token|continu|marker|after|bookmark|resume|scroll/i;
export const BACKWARD = /prev|back\b|start_?cursor|first|self|current|last\b/i;
const MORE_FLAG = /more|next|truncat/i;
const END_FLAG = /last|done|^(is_?)?(end|eof)$|(?<!in)complete|finished/i;

export const isSet = ({ value }: Piece): boolean => Boolean(value) && value !== 'null';

/** A flag that says whether more follows. */
export function flagOf(call: RawCall): boolean | undefined {
  const hasPrevious = besideItems(call).find(({ key, value }) => /prev/i.test(key) && typeof value === 'boolean');
  if (hasPrevious && positionNameOf(call) === 'before') return hasPrevious.value === true;
  const flags = besideItems(call).flatMap(({ key, value, text }) => {
    const [, label = key, word = value] = key === '' ? (/\b(\w+)\**[=:]\** ?"?(true|false)\b/i.exec(text) ?? []) : [];
    if (!/^(true|false)$/i.test(String(word)) || /prev/i.test(label)) return [];
    const isTrue = /true/i.test(String(word));
    return MORE_FLAG.test(label) ? [isTrue] : END_FLAG.test(label) ? [!isTrue] : [];
  });
  return flags[0];
}

const namesWayOn = ({ text }: Piece): boolean =>
  /\b(more|next|cursor|token|offset|continue)/i.test(text) && !/\b(no|none|null|end|prev\w*)\b/i.test(text);

function countsMore({ text }: Piece): boolean {
  const [, place, length] = /(?<!\d)(\d+) ?(?:of|\/) ?(\d+)/.exec(text.replaceAll(',', '')) ?? [];
  return Number(place) < Number(length);
}

const sentencesOf = (call: RawCall): Piece[] =>
  besideItems(call).filter(({ key, value }) => key === '' || / /.test(String(value)));

/** The values beside the items that are named as a way on. */
export const waysOnIn = (call: RawCall): Piece[] =>
  [
    ...besideItems(call),
    ...replyOf(call).pieces.filter(({ key, value, record }) => isObject(value) && !record && /^next/i.test(key)),
  ].filter((piece) => ONWARD.test(piece.key) && !BACKWARD.test(piece.key) && isSet(piece) && piece.value !== true);

export const leadsOn = (call: RawCall): boolean =>
  flagOf(call) ?? (waysOnIn(call).length > 0 || sentencesOf(call).some(namesWayOn));

export const promisesMore = (call: RawCall): boolean =>
  leadsOn(call) || (flagOf(call) === undefined && sentencesOf(call).some(countsMore));
