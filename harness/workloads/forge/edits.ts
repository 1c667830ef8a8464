import { type Arbitrary, constant, integer, maxSafeInteger, nat, oneof, record } from 'fast-check';
import { range, spread } from '../../common/collections.js';
import type { Forgery, Walk } from '../../history/operations.js';
import { type CursorFormat, isCounter } from '../../paging/cursors/format.js';
import type { Issued } from '../../paging/cursors/issued.js';
import { keepsScope } from '../../paging/cursors/scope.js';

/** A way to tamper with one of the issued cursors. Its numbers are what shrinks. */
export interface Edit {
  /** `cut` drops the last `amount` characters. `change` shifts the one at `place`. `set` rewrites the number at `place`. */
  way: 'cut' | 'change' | 'set';
  issued: number;
  place: number;
  amount: number;
  /** For `set`: a value that is not a small whole number. */
  literal?: string;
}

/** Just past 32 bits, past the exact doubles, and the end of 64 bits. */
const HUGE = ['2147483648', '9007199254740992', '18446744073709551615'];
const SLOTS_EDITED = 2;
const ANY_PLACE = nat(2 ** 16);
const ANY_AMOUNT = integer({ min: 1, max: 2 ** 16 });

export function exampleEdits(format: CursorFormat, walk: Walk, originals: number): Edit[] {
  const textEdits = spread(range(format.issued.length), originals).flatMap((issued): Edit[] => {
    const { cursor } = format.issued[issued] as Issued;
    const { length } = cursor.replace(/=+$/, '');
    const places = [0, length >> 2, length >> 1, length - 2, length - 1].filter((place) => place >= 0);
    return [
      ...[1, cursor.length >> 1].map((amount): Edit => ({ way: 'cut', issued, place: 0, amount })),
      ...places.map((place): Edit => ({ way: 'change', issued, place, amount: 1 })),
    ];
  });
  const issued = format.issued.length - 1;
  const numberEdits = format.slots.slice(0, SLOTS_EDITED).flatMap((slot, place) => {
    const current = slot.read(format.encoding.decode((format.issued[issued] as Issued).cursor));
    const literals = ['1.5', String(farBeyond(walk)), ...HUGE, ...(format.content === 'json' ? ['"x"', '{}'] : [])];
    return [
      ...[-1, current - 1, -(2 ** 31)].map((amount): Edit => ({ way: 'set', issued, place, amount })),
      ...literals.map((literal): Edit => ({ way: 'set', issued, place, amount: 0, literal })),
    ];
  });
  return [...numberEdits, ...textEdits];
}

export function edits(format: CursorFormat, walk: Walk): Arbitrary<Edit> {
  const of = (way: Edit['way'], amount: Arbitrary<number>): Arbitrary<Edit> =>
    record({ way: constant(way), issued: nat(format.issued.length - 1), place: ANY_PLACE, amount });
  const textEdits = [of('cut', ANY_AMOUNT), of('change', integer({ min: 1, max: 61 }))];
  return format.slots.length === 0
    ? oneof(...textEdits)
    : oneof(...textEdits, of('set', oneof(integer(), nat(walk.items.length + 1))));
}

/** The edits that one may shrink to: the same way, on an earlier cursor, with smaller numbers. */
export function editsLike({ way, literal }: Edit, format: CursorFormat): Arbitrary<Edit> {
  const amount = way === 'set' ? maxSafeInteger() : ANY_AMOUNT;
  return record({ issued: nat(format.issued.length - 1), amount, place: ANY_PLACE }).map(
    (numbers): Edit => ({ way, literal, ...numbers }),
    (edit) => ({ issued: (edit as Edit).issued, amount: (edit as Edit).amount, place: (edit as Edit).place }),
  );
}

/** Undefined if the result cannot be spelled in the cursor's encoding. */
export function forgeryOf(edit: Edit, format: CursorFormat, walk: Walk): Forgery | undefined {
  const original = format.issued[edit.issued] as Issued;
  const edited = { cut, change, set }[edit.way](edit, original, format, walk);
  const { cursor } = edited;
  if (cursor === undefined) return undefined;
  return { kind: 'edit', names: 'unknown', ...edited, original, keepsScope: keepsScope(format, original, cursor) };
}

/** For a tool that pages by a plain offset or page number. */
export function oddNumbers(walk: Walk): Forgery[] {
  return [-1, 1.5, farBeyond(walk)].map((cursor) => ({
    kind: 'edit',
    cursor,
    how: 'as it stands',
    names: placeNamed(String(cursor), walk),
  }));
}

/** Past the end by any count, even of a list that has doubled since. The offsets of a log may start high and have gaps. */
function farBeyond({ items, pages }: Walk): number {
  const issued = pages.map(({ next }) => (typeof next === 'number' ? next : 0));
  return 2 * issued.reduce((a, b) => Math.max(a, b), items.length + pages.length) + 1000;
}

function placeNamed(value: string, walk: Walk): Forgery['names'] {
  if (!/^\d+$/.test(value)) return 'nowhere';
  return walk.ending.kind === 'end' && Number(value) >= farBeyond(walk) ? 'past-the-end' : 'unknown';
}

type Edited = Pick<Forgery, 'how' | 'names'> & { cursor: string | undefined };

function cut({ amount }: Edit, { cursor }: Issued): Edited {
  const kept = cursor.length - 1 - ((amount - 1) % cursor.length);
  return { cursor: cursor.slice(0, kept).replace(/[\ud800-\udbff]$/, ''), how: 'cut short' };
}

function change({ place, amount }: Edit, { cursor }: Issued, { encoding: { alphabet } }: CursorFormat): Edited {
  const characters = [...cursor];
  const at = place % characters.length;
  characters[at] = alphabet[(alphabet.indexOf(characters[at] ?? '') + amount) % alphabet.length] as string;
  return { cursor: characters.join(''), how: `with character ${at + 1} changed` };
}

function set({ place, amount, literal }: Edit, { cursor }: Issued, format: CursorFormat, walk: Walk): Edited {
  const { encoding, slots } = format;
  const slot = slots[place % slots.length] as CursorFormat['slots'][number];
  const value = literal ?? String(amount);
  return {
    cursor: encoding.encode(slot.write(encoding.decode(cursor), value)),
    how: `with its ${slot.role === 'page' ? 'page number' : slot.role} set to ${value}`,
    names: isCounter(slot) ? placeNamed(value, walk) : 'unknown',
  };
}
