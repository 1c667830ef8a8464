import { groupBy } from '../../common/collections.js';
import { isObject, valueAt } from '../../common/json.js';
import { fieldsOf, fieldsPromised, objectsIn } from '../../schema/document.js';
import { dotted } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { itemsAt } from '../forms/json.js';
import { holdsArray, type Sample } from '../result.js';

/** A place that may hold the items, with what each sample has there. */
export interface Collection {
  path: string[];
  counts: number[];
  /** Those of the largest sample. */
  items: unknown[];
}

const MOST_COLLECTIONS = 200;

/** Each array, each object keyed by id, and each array within the members of those. */
export function collectionsIn(tool: Tool, samples: Sample[]): Collection[] {
  const { data } = samples.at(-1) as Sample;
  const keyed = objectsIn(data).filter(({ path, value }) => isKeyed(value, valueAt(samples[0]?.data, ...path)));
  const isUnderKey = (path: string[]): boolean =>
    keyed.some((each) => each.path.length < path.length && each.path.every((key, n) => key === path[n]));
  const fields =
    holdsArray(data) || keyed.length > 0 ? fieldsOf(data) : fieldsPromised(valueAt(tool.definition, 'outputSchema'));
  const arrays = fields.filter(({ value }) => Array.isArray(value));
  const groups = [...arrays, ...keyed].filter(({ path }) => !isUnderKey(path));
  const paths = groups.slice(0, MOST_COLLECTIONS).flatMap(({ path, value }) => {
    const members = Object.values(value as object).filter(isObject);
    const inner = members
      .slice(0, 10)
      .flatMap((member) => fieldsOf(member))
      .filter((field) => Array.isArray(field.value));
    return [Array.isArray(value) ? path : [...path, '*'], ...inner.map((field) => [...path, '*', ...field.path])];
  });
  return [...groupBy(paths, dotted).values()].map(([path]) => ({
    path,
    counts: samples.map((sample) => itemsAt(sample.data, path).length),
    items: itemsAt(data, path),
  }));
}

/** An object whose keys are data: its values are all alike, and a shorter page has fewer of them, or they look like ids. */
function isKeyed(object: unknown, inShortest: unknown): boolean {
  const entries = Object.entries(object as object);
  const shapes = new Set(entries.map(([, value]) => (Array.isArray(value) ? 'array' : typeof value)));
  if (shapes.size !== 1) return false;
  const isGrowing = isObject(inShortest) && Object.keys(inShortest).length < entries.length;
  const looksLikeIds = entries.every(([key]) => /[\d/.]/.test(key));
  return shapes.has('object') ? isGrowing || looksLikeIds : looksLikeIds && (isGrowing || shapes.has('array'));
}

export const isNested = ({ path }: Collection): boolean => path.slice(0, -1).includes('*');

export const isArray = ({ path }: Collection): boolean => !path.includes('*');

/** Its ids are values that the other's items have: it renders them, or holds what they refer to. */
export function isReferredTo(table: Collection, main: Collection): boolean {
  const valuesOf = (item: unknown): unknown[] =>
    fieldsOf(item).flatMap(({ path, value }) => (dotted(path) === 'id' && typeof value === 'number' ? [] : value));
  const mentioned = new Set(main.items.flatMap(valuesOf));
  const isMentioned = (item: unknown): boolean => mentioned.has(valueAt(item, 'id') ?? fieldsOf(item)[0]?.value);
  return table.items.filter(isMentioned).length > table.items.length / 2;
}

/** Its members have little but a name and the array of objects that `inner` is. */
export const isGroupOf = (outer: Collection, inner: Collection): boolean =>
  isNested(inner) &&
  dotted(inner.path).startsWith([...outer.path, '*'].join('.').replace('*.*', '*')) &&
  isObject(inner.items[0]) &&
  fieldsOf(outer.items[0]).length <= 4;

/** Two arrays in one object, whose items have the same fields. */
export function isSiblingOf(a: Collection, b: Collection): boolean {
  const formOf = ({ path, items: [item] }: Collection): string =>
    `${dotted(path.slice(0, -1))} ${Object.keys(isObject(item) ? item : {})}`;
  return isArray(a) && isObject(a.items[0]) && formOf(a) === formOf(b);
}
