import { isObject } from '../../json.js';
import { flatten } from './schema.js';

export interface Field {
  path: string[];
  value: unknown;
}

const DEEPEST_FIELD = 5;

/** Every value that is not itself an object, outside the items. */
export function fieldsOf(value: unknown, path: string[] = []): Field[] {
  if (!isObject(value)) return value === undefined ? [] : [{ path, value }];
  if (path.length === DEEPEST_FIELD) return [];
  return Object.entries(value).flatMap(([key, child]) => fieldsOf(child, [...path, key]));
}

/** The fields that an output schema promises, each with an empty value of its type. */
export function fieldsPromised(schema: unknown, root: unknown = schema, path: string[] = []): Field[] {
  const { properties, type } = flatten(schema, root);
  if (isObject(properties) && path.length < 3) {
    return Object.entries(properties).flatMap(([key, child]) => fieldsPromised(child, root, [...path, key]));
  }
  return path.length === 0 ? [] : [{ path, value: [type].flat().includes('array') ? [] : null }];
}
