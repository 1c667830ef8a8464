import { parseJson } from '../../common/json.js';
import { count, quote } from '../../common/text.js';
import { type Encoding, encodingsOf } from './encodings.js';
import type { Issued } from './issued.js';
import { findSlots, type Slot } from './slots.js';

/** What the issued cursors are made of, as far as they show it. */
export interface CursorFormat {
  encoding: Encoding;
  content: 'number' | 'json' | 'text' | 'binary' | 'opaque';
  slots: Slot[];
  /** The cursors that were studied. */
  issued: Issued[];
}

const LONGEST_STUDIED = 4096;

/** Undefined if the list issued no cursor that can be studied. */
export function inferFormat(issued: Issued[]): CursorFormat | undefined {
  if (issued.length === 0) return undefined;
  const cursors = issued.map(({ cursor }) => cursor);

  const readings = encodingsOf(cursors).map((encoding): CursorFormat => {
    const specimens = issued.map((each) => ({ ...each, content: encoding.decode(each.cursor) }));
    const all = (test: (content: string) => boolean): boolean => specimens.every(({ content }) => test(content));
    const isJson = all((content) => /^[[{]/.test(content) && parseJson(content) !== undefined);
    const slots = all((content) => content.length <= LONGEST_STUDIED) ? findSlots(specimens, isJson) : [];
    const namesItems = specimens.every(({ content, neighbours }) =>
      neighbours.some((id) => id.includes(content) || content.includes(id)),
    );

    if (encoding.binary)
      return { encoding, content: 'binary', slots: slots.map((slot) => ({ ...slot, role: 'key' })), issued };
    if (all((content) => /^\d+$/.test(content))) return { encoding, content: 'number', slots, issued };
    if (isJson) return { encoding, content: 'json', slots, issued };
    const readable = encoding.name !== 'plain' || namesItems || slots.some(isCounter) || isLabelled(cursors, slots);
    return { encoding, content: readable ? 'text' : 'opaque', slots: readable ? slots : [], issued };
  });

  // Many strings happen to decode somehow. A reading wins by explaining the walk, then by being readable.
  const plausible = readings.filter(({ encoding }) => !encoding.name.startsWith('base '));
  return (
    readings.find(({ slots }) => slots.some(isCounter)) ??
    plausible.find(({ content }) => content !== 'opaque' && content !== 'binary') ??
    plausible.find((format) => format.content === 'binary' && isRecord(format)) ??
    plausible.find(({ content }) => content === 'opaque')
  );
}

export const isCounter = ({ role }: Slot): boolean => role !== 'key';

/** As in `offset=11` and `offset=22`: the cursors differ only in their digits. */
function isLabelled(cursors: string[], slots: Slot[]): boolean {
  return (
    slots.length > 0 &&
    new Set(cursors.map((cursor) => cursor.replace(/\d+/g, '0'))).size === 1 &&
    /^[^\d]*[^\da-z]/i.test(cursors[0] ?? '')
  );
}

/** A packed record differs from the next in a byte or two. Random bytes differ in nearly all. */
function isRecord({ encoding, issued }: CursorFormat): boolean {
  const [a = [], b = []] = issued.map(({ cursor }) => encoding.decode(cursor).split(' '));
  return a.length === b.length && a.length >= 2 && a.filter((byte, n) => byte !== b[n]).length <= a.length / 2;
}

export function describeFormat({ encoding, content, slots, issued }: CursorFormat): string {
  const cursor = issued[0]?.cursor ?? '';
  const decoded = encoding.decode(cursor);
  const role = slots.find(isCounter)?.role;
  const meaning = role === 'offset' ? 'an offset' : role === 'page' ? 'a page number' : undefined;
  const inside = {
    number: meaning ?? 'a number',
    json: meaning ? `JSON with ${meaning}` : 'JSON',
    text: meaning ? `text with ${meaning}` : 'text',
    binary: `a record of ${count(decoded.split(' ').length, 'byte')}`,
    opaque: 'opaque',
  }[content];
  if (encoding.name === 'plain') return `${inside}, such as ${quote(cursor)}`;
  const shown = content === 'binary' ? '' : ` = ${content === 'json' ? quote(parseJson(decoded)) : quote(decoded)}`;
  return `${encoding.name} of ${inside}, such as ${quote(cursor)}${shown}`;
}
