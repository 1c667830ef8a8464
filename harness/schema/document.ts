import { isObject } from '../common/json.js';
import { plainFormsOf } from './schema.js';

export interface Field {
  path: string[];
  value: unknown;
}

const DEEPEST = { seen: 5, promised: 3 };

/** Every value that is not itself an object, outside the items. */
export function fieldsOf(value: unknown, path: string[] = []): Field[] {
  if (!isObject(value)) return value === undefined ? [] : [{ path, value }];
  if (path.length === DEEPEST.seen) return [];
  return Object.entries(value).flatMap(([key, child]) => fieldsOf(child, [...path, key]));
}

/** The value itself, if it is an object, and the objects within it, outside any array. */
export function objectsIn(value: unknown, path: string[] = []): Field[] {
  if (!isObject(value) || path.length === DEEPEST.seen) return [];
  return [{ path, value }, ...Object.entries(value).flatMap(([key, child]) => objectsIn(child, [...path, key]))];
}

/** The fields that an output schema promises, each with an empty value of its type. */
export function fieldsPromised(outputSchema: unknown): Field[] {
  const plain = plainFormsOf(outputSchema);
  function within(schema: unknown, path: string[]): Field[] {
    const { properties, types } = plain(schema);
    if (properties && path.length < DEEPEST.promised)
      return Object.entries(properties).flatMap(([key, child]) => within(child, [...path, key]));
    return path.length === 0 ? [] : [{ path, value: types.includes('array') ? [] : null }];
  }
  return within(outputSchema, []);
}

/** The candidates in the first result that has any. If they disagree, none is taken. */
export function agreeing(fieldSets: Field[][], find: (fields: Field[]) => Field[]): Field | undefined {
  const candidates = fieldSets.map(find).find(({ length }) => length > 0) ?? [];
  return new Set(candidates.map(({ value }) => value)).size === 1 ? candidates[0] : undefined;
}
