import { type Arbitrary, constantFrom, integer, nat, oneof, tuple } from 'fast-check';
import { type Page, spread, type Walk } from '../history/walk.js';
import { type CursorFormat, isCounter } from '../paging/cursors/format.js';
import type { Slot } from '../paging/cursors/slots.js';

/** A real cursor, tampered with. */
export interface Edit {
  cursor: unknown;
  /** Completes "the cursor …". */
  how: string;
  /** What we know of the place that it names. */
  names: 'unknown' | 'nowhere' | 'past-the-end';
  /** The page that the unedited cursor fetches. */
  original?: Page;
}

type Issued = CursorFormat['issued'][number];

const HUGE = ['2147483648', '9007199254740992', '18446744073709551615'];

export function exampleEdits(format: CursorFormat, walk: Walk, originals: number): Edit[] {
  const textEdits = spread(format.issued, originals).flatMap((page) => {
    const { length } = page.cursor.replace(/=+$/, '');
    const places = [0, length >> 2, length >> 1, length - 2, length - 1].filter((place) => place >= 0);
    return [cut(page, 1), cut(page, page.cursor.length >> 1), ...places.map((place) => change(format, page, place, 1))];
  });
  const page = format.issued.at(-1) as Issued;
  const numberEdits = format.slots.slice(0, 2).flatMap((slot) => {
    const current = slot.read(format.encoding.decode(page.cursor));
    const values = ['-1', '1.5', String(current - 1), String(farBeyond(walk)), ...HUGE];
    if (format.content === 'json') values.push('"x"', '{}');
    return values.flatMap((value) => setNumber(format, walk, page, slot, value) ?? []);
  });
  return [...numberEdits, ...textEdits];
}

export function edits(format: CursorFormat, walk: Walk): Arbitrary<Edit | undefined> {
  const page = constantFrom(...format.issued);
  const place = nat(1 << 16);
  const textEdits = [
    tuple(page, place).map(([original, n]) => cut(original, 1 + (n % original.cursor.length))),
    tuple(page, place, integer({ min: 1, max: 61 })).map(([original, n, by]) =>
      change(format, original, n % original.cursor.length, by),
    ),
  ];
  if (format.slots.length === 0) return oneof(...textEdits);
  const value = oneof(integer(), nat(walk.items.length + 1));
  const numberEdit = tuple(page, constantFrom(...format.slots), value);
  return oneof(
    ...textEdits,
    numberEdit.map(([original, slot, n]) => setNumber(format, walk, original, slot, String(n))),
  );
}

/** For a tool that pages by a plain offset or page number. */
export function numberEdits(walk: Walk): Edit[] {
  return [-1, 1.5, farBeyond(walk)].map((cursor) => ({
    cursor,
    how: 'as it stands',
    names: placeNamed(String(cursor), walk),
  }));
}

const farBeyond = ({ items, pages }: Walk): number => 2 * (items.length + pages.length) + 1000;

function placeNamed(value: string, walk: Walk): Edit['names'] {
  if (!/^\d+$/.test(value)) return 'nowhere';
  return walk.ending.kind === 'end' && Number(value) >= farBeyond(walk) ? 'past-the-end' : 'unknown';
}

function cut(original: Issued, characters: number): Edit {
  const cursor = original.cursor.slice(0, -characters).replace(/[\ud800-\udbff]$/, '');
  return { cursor, how: 'cut short', names: 'unknown', original };
}

function change({ encoding: { alphabet } }: CursorFormat, original: Issued, place: number, by: number): Edit {
  const characters = [...original.cursor];
  const at = Math.min(place, characters.length - 1);
  characters[at] = alphabet[(alphabet.indexOf(characters[at] ?? '') + by) % alphabet.length] as string;
  return { cursor: characters.join(''), how: `with character ${at + 1} changed`, names: 'unknown', original };
}

function setNumber(
  { encoding }: CursorFormat,
  walk: Walk,
  original: Issued,
  slot: Slot,
  value: string,
): Edit | undefined {
  const content = slot.write(encoding.decode(original.cursor), value);
  const cursor = encoding.encode(content);
  if (cursor === undefined) return undefined;
  const names = isCounter(slot) ? placeNamed(value, walk) : 'unknown';
  return {
    cursor,
    how: `with its ${slot.role === 'page' ? 'page number' : slot.role} set to ${value}`,
    names,
    original,
  };
}
