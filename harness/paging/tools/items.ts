import { canonicalJson, isObject, valueAt } from '../../json.js';
import { contentIdentity } from '../identity.js';
import { type Field, fieldsOf } from './document.js';
import { bestNamed, dotted, normalise, undecided, vocabulary } from './names.js';

const ITEMS = vocabulary('items results data nodes entries records rows hits values list result', 'edges');
const NOT_ITEMS = /^(errors|warnings|notes|facets|filters|fields|columns|links|tags|hints|suggestions)$/;
/** The `possible` ones can be unique only within a group, as issue numbers are within a repository. */
const IDS = vocabulary('id uuid guid sha hash oid uri', 'key number');
const PLACE_ON_PAGE = /^(rank|index|idx|position|row|rownumber|score|cursor)$/;
/** A field named like an id is one, even if a faulty tool repeats a few. */
const MOSTLY_UNIQUE = 0.8;

/** How to tell one item from another: by the field at `path`, or else by all fields but `omitted`. */
export interface Identity {
  path?: string[];
  omitted: string[];
}

export function itemsAt(data: unknown, path: string[]): unknown[] {
  const value = valueAt(data, ...path);
  // A result of one block an item is a bare object when it has one item.
  return Array.isArray(value) ? value : path.length === 0 && value !== undefined ? [value] : [];
}

export function identify({ path, omitted }: Identity, item: unknown): string {
  const id = path && valueAt(item, ...path);
  if (typeof id === 'string' || typeof id === 'number') return String(id);
  return contentIdentity(
    isObject(item) ? Object.fromEntries(Object.entries(item).filter(([key]) => !omitted.includes(key))) : item,
  );
}

export function inferItemsPath(tool: string, fields: Field[]): string[] {
  const everyArray = fields.filter(({ value }) => Array.isArray(value));
  const arrays = everyArray.filter(({ path }) => !NOT_ITEMS.test(normalise(path.at(-1) ?? '')));
  const holding = (test: (first: unknown) => boolean): Field[] =>
    arrays.filter(({ value }) => test((value as unknown[])[0]));
  const pool =
    [holding(isObject), holding((first) => first !== undefined), arrays, everyArray].find((some) => some.length > 0) ??
    [];
  const candidates = pool.length > 1 && bestNamed(pool, ITEMS).length > 0 ? bestNamed(pool, ITEMS) : pool;
  const [only] = candidates;
  if (only && candidates.length === 1) return only.path;
  const paths = candidates.map(({ path }) => dotted(path));
  if (!only) throw undecided(tool, 'its result holds no JSON array', [['items', 'PATH']]);
  throw undecided(
    tool,
    `its result has the arrays ${paths.join(' and ')}`,
    paths.map((path) => ['items', path]),
  );
}

/** `items` is the longest page that we have, `earlier` another reading of its start. */
export function inferIdentity(items: unknown[], earlier: unknown[], itemsPath: string[], isWhole: boolean): Identity {
  const singular = normalise(itemsPath.at(-1) ?? '')
    .replace(/ies$/, 'y')
    .replace(/s$/, '');
  const fields = fieldsOf(items[0]).filter(
    ({ path }) => path.length === 1 || (path.length === 2 && path[0] === 'node'),
  );
  const distinctItems = new Set(items.map(canonicalJson)).size;
  const firstNamed = (names: string[], share: number): Field | undefined =>
    names
      .flatMap((name) => bestNamed(fields, vocabulary(name)))
      .find(({ path }) => {
        const values = items.map((item) => valueAt(item, ...path));
        return (
          values.every((value) => typeof value === 'string' || typeof value === 'number') &&
          new Set(values).size >= share * distinctItems
        );
      });
  const names = [...IDS.sure, `${singular}id`];
  const id = firstNamed(['id'], MOSTLY_UNIQUE) ?? firstNamed(isWhole ? [...names, ...IDS.possible] : names, 1);
  if (id) return { path: id.path, omitted: [] };

  const keys = isObject(items[0]) ? Object.keys(items[0]) : [];
  const moves = (key: string): boolean =>
    canonicalJson(valueAt(items[0], key)) !== canonicalJson(valueAt(earlier[0], key));
  const unreliable = keys.filter((key) => PLACE_ON_PAGE.test(normalise(key)) || moves(key));
  // If leaving them out makes different items equal, they are what tells the items apart.
  const still = new Set(items.map((item) => identify({ omitted: unreliable }, item))).size === distinctItems;
  return { omitted: still && unreliable.length < keys.length ? unreliable : [] };
}
