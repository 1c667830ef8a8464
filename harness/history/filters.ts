import { isObject, stringsIn, valueAt } from '../common/json.js';
import { fieldsOf } from '../schema/document.js';
import { dotted, wordsOf } from '../schema/names.js';
import type { History } from './history.js';
import type { Walk } from './operations.js';

/** An argument of a query, and a way in which an item shows that it passes. */
export interface Filter {
  /** `state="open"`. */
  name: string;
  key: string;
  value: unknown;
  holds(item: unknown): boolean;
}

const LOWER_BOUND = /^(after|since|min|from|start)$/;
const UPPER_BOUND = /^(before|until|max|to|end)$/;

/** The value is a field of the item, is in one that lists values, or is a word of its text. */
export function showsValue(field: unknown, value: unknown): boolean {
  if (Array.isArray(value)) return value.some((each) => showsValue(field, each));
  if (typeof value !== 'string') return field === value || (Array.isArray(field) && field.includes(value));
  const wanted = value.toLowerCase();
  const texts = typeof field === 'number' ? [String(field)] : stringsIn(field).map((text) => text.toLowerCase());
  return texts.some((text) => text === wanted || (wanted.length > 2 && text.includes(' ') && text.includes(wanted)));
}

/** The ways in which all of `items` show one of the query's arguments. */
export function filtersShownBy({ list }: History, items: unknown[]): Filter[] {
  const paths = fieldsOf(items[0]).map(({ path }) => path);
  const filters = fieldsOf(list.tool?.args ?? {}).flatMap(({ path: argument, value }) => {
    const key = argument.at(-1) ?? '';
    const side = [LOWER_BOUND, UPPER_BOUND].findIndex((bound) => wordsOf(key).some((word) => bound.test(word)));
    const isWithin = (field: unknown): boolean =>
      typeof field === typeof value &&
      (side === 0 ? (field as string) >= (value as string) : (field as string) <= (value as string));
    const passes = side === -1 ? (field: unknown) => showsValue(field, value) : isWithin;
    const name = `${dotted(argument)}=${JSON.stringify(value)}`;
    return isObject(value)
      ? []
      : paths.map((path): Filter => ({ name, key, value, holds: (item) => passes(valueAt(item, ...path)) }));
  });
  return filters.filter(({ holds }) => items.length > 0 && items.every(holds));
}

export const firstPageOf = ({ contents = [], pages }: Walk): unknown[] => contents.slice(0, pages[0]?.count);

/** The index of the first item that fails a filter which all of page 1 passes. -1 if there is none. */
export function lapseIn(walk: Walk, { holds }: Filter): number {
  const index = walk.contents?.findIndex((item) => !holds(item)) ?? -1;
  return index >= (walk.pages[0]?.count ?? 0) ? index : -1;
}
