import { isObject, type JsonObject, nestsDeeperThan, parseJson, valueAt } from '../../json.js';
import { LIMITS } from '../../limits.js';
import { flatten } from './inputs.js';

export interface Field {
  path: string[];
  value: unknown;
}

const DEEPEST_FIELD = 5;

export function textOf(result: unknown): string[] {
  const content = valueAt(result, 'content');
  return (Array.isArray(content) ? content : [])
    .map((block) => valueAt(block, 'text'))
    .filter((text) => typeof text === 'string');
}

/** The data of a tool result: its `structuredContent`, or else the JSON in its text. Undefined if it has none. */
export function dataOf(result: unknown): unknown {
  const blocks = textOf(result)
    .map(jsonIn)
    .filter((json) => json !== undefined);
  // Python's SDK writes a returned list as one block an item.
  const oneEach = blocks.length > 1 && blocks.every((block) => isObject(block) && sameKeys(block, blocks[0]));
  const fromText = oneEach
    ? blocks
    : blocks.length > 1 && blocks.every(isObject)
      ? Object.assign({}, ...blocks)
      : blocks[0];
  const structured = valueAt(result, 'structuredContent');
  const holdsArray = (data: unknown): boolean => fieldsOf(data).some(({ value }) => Array.isArray(value));
  return structured === undefined || (!holdsArray(structured) && holdsArray(fromText)) ? fromText : structured;
}

/** JSON as the whole text, or set in it between a sentence or a code fence and the end. */
function jsonIn(text: string): unknown {
  const start = text.search(/^[ \t]*[[{]/m);
  const end = Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1;
  const json = start === -1 ? undefined : parseJson(text.slice(start, end));
  return nestsDeeperThan(json, LIMITS.nesting) ? undefined : json;
}

const sameKeys = (a: JsonObject, b: unknown): boolean => isObject(b) && Object.keys(a).join() === Object.keys(b).join();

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
