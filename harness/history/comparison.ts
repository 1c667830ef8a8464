import type { BaselineList } from '../baselines/baseline.js';
import { groupBy } from '../common/collections.js';
import {
  canonicalJson,
  holdsExactNumber,
  isObject,
  type JsonObject,
  parseJson,
  stringifyJson,
} from '../common/json.js';
import { type Gap, placeLost } from './gaps.js';
import type { History } from './history.js';
import type { Walk } from './operations.js';

/** How a walk differs from a baseline. An index is a place in the walk. */
export interface Comparison {
  missing: { id: string; gap: Gap }[];
  extra: { id: string; index: number }[];
  changed: FieldChange[];
  isReordered: boolean;
}

export interface FieldChange {
  id: string;
  index: number;
  field: string;
  expected: unknown;
  actual: unknown;
}

/** An item of the baseline, its place in the walk or -1, and the fields in which the two differ. */
interface Entry {
  item: unknown;
  key: string;
  index: number;
  fields: string[];
}

/**
 * Pairs each item of the baseline with one of the walk, as multisets: masking can make two identities
 * equal in a saved baseline, and two templates may share theirs. Any other baseline is compared raw.
 */
export function compareWalk({ terms, identify, list }: History, walk: Walk, baseline: BaselineList): Comparison {
  const disguise = baseline.isMasked ? terms.mask : String;
  // Whatever wrote a baseline of whole items with no exact number may have rounded them, as earlier releases did.
  const isRounded = baseline.items.every((item) => isObject(item) && !holdsExactNumber(item));
  const contents = (walk.contents ?? []).map((item): unknown =>
    isRounded && holdsExactNumber(item) ? JSON.parse(stringifyJson(item)) : item,
  );
  // The identity of an item with no id is a digest, which masking would not reach.
  const disguised = (item: unknown): unknown =>
    baseline.isMasked && list.tool
      ? parseJson(stringifyJson(item, (_, value) => (typeof value === 'string' ? disguise(value) : value)))
      : item;
  const keyOf = (item: unknown, otherwise: unknown): string => disguise(identify(disguised(item)) ?? String(otherwise));
  const places = [...contents.keys()].filter((index) => walk.items.indexOf(walk.items.at(index) as string) === index);
  const unpaired: Map<string, number[]> = groupBy(places, (index) => keyOf(contents[index], walk.items.at(index)));
  // The field exists only in 2025-11-25, so SDKs drop it in other revisions.
  const ignored = baseline.protocolVersion === terms.revision ? [] : ['execution'];
  const differingFields = (expected: unknown, actual: unknown): string[] => {
    // An item that holds only its identity says nothing about the other fields.
    if (!isObject(expected) || !isObject(actual) || Object.keys(expected).length === 1) return [];
    const differs = (field: string): boolean =>
      disguise(canonicalJson(expected[field])) !== disguise(canonicalJson(actual[field]));
    return [...new Set([...Object.keys(expected), ...Object.keys(actual)])].filter(
      (field) => !ignored.includes(field) && differs(field),
    );
  };

  const entries = baseline.items.map((item): Entry => ({ item, key: keyOf(item, item), index: -1, fields: [] }));
  const pair = (entry: Entry, fits: (index: number) => boolean): boolean => {
    const candidates = unpaired.get(entry.key) ?? [];
    const at = candidates.findIndex(fits);
    if (at !== -1) entry.index = candidates.splice(at, 1)[0] as number;
    return at !== -1;
  };
  // Equal items pair first, or one that has changed could take the place of its unchanged namesake.
  const unequal = entries.filter(
    (entry) => !pair(entry, (index) => differingFields(entry.item, contents[index]).length === 0),
  );
  for (const entry of unequal)
    if (pair(entry, () => true)) entry.fields = differingFields(entry.item, contents[entry.index]);

  const paired = entries.filter(({ index }) => index !== -1);
  const changed = paired.flatMap(({ item, index, fields }) =>
    fields.map((field) => ({
      id: walk.items.at(index) as string,
      index,
      field,
      expected: (item as JsonObject)[field],
      actual: (contents[index] as JsonObject)[field],
    })),
  );
  // A typed baseline may name an item twice, and a tool without ids may hold equal ones.
  const pairedItems = new Set(entries.length > paired.length ? paired.map(({ item }) => canonicalJson(item)) : []);
  const wanted = entries.filter(
    ({ item, index, key }) => index !== -1 || key.includes('***') || !pairedItems.has(canonicalJson(item)),
  );
  return {
    missing: placeLost(walk, wanted, ({ index }) => index).map(({ id: { key }, gap }) => ({ id: key, gap })),
    extra: [...unpaired.values()]
      .flat()
      .sort((a, b) => a - b)
      .map((index) => ({ id: walk.items.at(index) as string, index })),
    changed,
    isReordered: paired.some(({ index }, n) => n > 0 && index < (paired[n - 1]?.index ?? 0)),
  };
}

export const agreesWhollyWith = ({ missing, extra, changed }: Comparison): boolean =>
  missing.length + extra.length + changed.length === 0;
