import { valueAt } from '../../common/json.js';
import { fieldsOf } from '../../schema/document.js';

/** Where a token should sort among the items that are there, if the list is sorted by the field that holds it. */
export type Place = 'first' | 'among' | 'last';

const MARK = 'pagecheck';
const HIGHEST_SERIAL = 999;

/** Makes the words that mark the items of one run. They are fresh whatever the seed. */
export class Tokens {
  /** What all of them hold, and no other item does. */
  readonly stem = `${MARK}${crypto.randomUUID().slice(0, 8)}`;
  readonly #prefixes: Record<Place, string> = { first: 'a00', among: 'm', last: 'zzz' };
  #serial = HIGHEST_SERIAL;

  /** Serials count down, so that a later token sorts before an earlier one with the same prefix. */
  next(place: Place): string {
    return `${this.#prefixes[place]}${this.stem}${String(this.#serial--).padStart(3, '0')}`;
  }

  /** The serials in an item. A server may change the case of a token. */
  serialsIn(item: unknown): string[] {
    const found = (JSON.stringify(item) ?? '').toLowerCase().split(this.stem).slice(1);
    return [...new Set(found.map((rest) => rest.slice(0, 3)))];
  }

  /** Takes the prefixes from what the other items have where ours has its token. */
  aimAt(others: unknown[], ours: unknown, token: string): void {
    const holds = (value: unknown): value is string =>
      typeof value === 'string' && value.toLowerCase().includes(token.toLowerCase());
    const field = fieldsOf(ours).find(({ value }) => holds(value));
    const before = String(field?.value).toLowerCase().indexOf(token.toLowerCase());
    const words = others
      .flatMap(
        (item) => /^[a-z\d]{1,12}/i.exec(String(valueAt(item, ...(field?.path ?? [])) ?? '').slice(before))?.[0] ?? [],
      )
      .sort();
    const [least = 'a', middle = 'm'] = [words[0], words[words.length >> 1]];
    this.#prefixes.first = /^\d/.test(least) ? '0000' : /^[A-Z]/.test(least) ? 'A00' : 'a00';
    this.#prefixes.among = middle;
  }
}

export const serialOf = (token: string): string => token.slice(-3);
