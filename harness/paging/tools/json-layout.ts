import { isObject, valueAt } from '../../json.js';
import type { ToolCaller } from './caller.js';
import type { Field } from './document.js';
import { fieldsOf, fieldsPromised } from './document.js';
import type { Layout } from './layout.js';
import { notUnderstood } from './layout.js';
import { bestNamed, dotted, normalise, undecided, undotted, vocabulary } from './names.js';
import type { Sample, Samples } from './probe.js';
import type { ToolResult } from './result.js';
import { excerptOf, holdsArray } from './result.js';

const ITEMS = vocabulary('items results data nodes entries records rows hits values list result', 'edges');
const BESIDE_ITEMS = /^(errors|warnings|notes|facets|filters|fields|columns|links|tags|hints|suggestions)$/;
/** A result that only echoes its size differs by less than this between two sizes. */
const ECHO_CHARACTERS = 40;

/** Undefined if no array can be the items. */
export function jsonLayout(caller: ToolCaller, samples: Samples): Layout | undefined {
  const { usual, large } = samples;
  const fields = holdsArray(large.data)
    ? fieldsOf(large.data)
    : fieldsPromised(valueAt(caller.definition, 'outputSchema'));
  const arrays = fields.filter(({ value }) => Array.isArray(value));
  const candidates = likeliest(possibleItems(caller, arrays, samples));
  if (candidates.length <= 1) return candidates[0] && atPath(candidates[0].path);
  const paths = candidates.map(({ path }) => dotted(path));
  throw undecided(
    caller.name,
    `its result has the arrays ${paths.join(' and ')}`,
    paths.map((path) => ['items', path]),
    excerptOf(usual),
  );
}

const firstWithAny = (...choices: Field[][]): Field[] => choices.find((fields) => fields.length > 0) ?? [];

/** An array that follows the size is the one. If the result follows the size and no array does, they are all beside the items. */
function possibleItems(caller: ToolCaller, arrays: Field[], { small, large }: Samples): Field[] {
  const lengthIn = ({ data }: Sample, { path }: Field): number => itemsAt(data, path).length;
  const following = arrays.filter((array) => lengthIn(small, array) < lengthIn(large, array));
  const exact = following.filter((array) => lengthIn(small, array) === small.size);
  const followsSize = small.size !== large.size && large.text.length - small.text.length > ECHO_CHARACTERS;
  if (following.length > 0 || followsSize) return firstWithAny(exact, following);
  return arrays.filter((array) => !isSideArray(caller, array, arrays.length === 1));
}

function isSideArray(caller: ToolCaller, { path, value }: Field, isOnlyArray: boolean): boolean {
  if (!BESIDE_ITEMS.test(normalise(path.at(-1) ?? ''))) return false;
  return !isOnlyArray || !(isObject(valueAt(value, '0')) || isAbout(caller, path));
}

/** Those that hold objects, or else anything, and among them those with a usual name. */
function likeliest(arrays: Field[]): Field[] {
  const ofObjects = arrays.filter(({ value }) => isObject(valueAt(value, '0')));
  const filled = arrays.filter(({ value }) => valueAt(value, '0') !== undefined);
  const fullest = firstWithAny(ofObjects, filled, arrays);
  return firstWithAny(bestNamed(fullest, ITEMS), fullest);
}

/** For `list_tags`, the tags are the items. */
const isAbout = ({ name }: ToolCaller, path: string[]): boolean =>
  normalise(name).includes(normalise(path.at(-1) ?? '').slice(0, -1));

export function atGivenPath(caller: ToolCaller, items: string, { usual }: Samples): Layout {
  const path = undotted(items);
  const isLoneItem = path.length === 0 && isObject(usual.data) && usual.text !== '' && usual.prose.trim() === '';
  if (isLoneItem || Array.isArray(valueAt(usual.data, ...path))) return atPath(path);
  throw notUnderstood(caller, `it has no array at "${items}"`, usual);
}

function atPath(path: string[]): Layout {
  return {
    unit: 'item',
    description: `items=${dotted(path)}`,
    path,
    mayRepeat: /lines$/.test(normalise(path.at(-1) ?? '')),
    split: (result) => ({ items: itemsAt(result.data, path), frame: sentencesIn(result) }),
  };
}

/** The prose beside the JSON, and within it. */
export function sentencesIn({ prose, data }: ToolResult, less?: string): string {
  const sentences = fieldsOf(data).flatMap(({ value }) =>
    typeof value === 'string' && value !== less && value.includes(' ') ? [value] : [],
  );
  return [prose, ...sentences].join('\n');
}

function itemsAt(data: unknown, path: string[]): unknown[] {
  const value = valueAt(data, ...path);
  if (Array.isArray(value)) return value;
  // A result of one block an item is a bare object when it has one item.
  return path.length === 0 && value !== undefined ? [value] : [];
}
