import { isObject, type JsonObject, valueAt } from '../../common/json.js';
import { dotted } from '../../schema/names.js';
import type { Layout } from '../model.js';

/** The field that tells which array, group or key an item stood under. Two items may differ in nothing else. */
export const GROUP = '@key';

/** The items at each path. A `*` stands for each element of an array, or each value of an object. */
export function arraysOf(paths: string[][], data: unknown): unknown[][] {
  return paths.map((path) => itemsAt(data, path, paths.length > 1 ? dotted(path) : undefined));
}

export function itemsAt(data: unknown, path: string[], group?: string): unknown[] {
  const star = path.indexOf('*');
  if (star === -1) {
    const value = valueAt(data, ...path);
    // A result of one block an item is a bare object when it has one item.
    const items = Array.isArray(value) ? value : path.length === 0 && value !== undefined ? [value] : [];
    return group === undefined ? items : items.map((item) => ({ ...asObject(item), [GROUP]: group }));
  }
  const holder = valueAt(data, ...path.slice(0, star));
  const members = Array.isArray(holder)
    ? holder.map((member): [string | undefined, unknown] => [labelOf(member), member])
    : Object.entries(isObject(holder) ? holder : {});
  return members.flatMap(([key, member]) => itemsAt(member, path.slice(star + 1), key ?? group));
}

const asObject = (item: unknown): JsonObject => (isObject(item) ? item : { value: item });

/** A group's numbers may count what this page has of it, so its id or its first word stands for it. */
function labelOf(group: unknown): string | undefined {
  const label = isObject(group)
    ? (group.id ?? Object.values(group).find((value) => typeof value === 'string'))
    : undefined;
  return label === undefined ? undefined : String(label);
}

/** Whether a field lies within the items, as those of an object keyed by id do. */
export const isWithinItems = (layout: Layout, path: string[]): boolean =>
  layout.form === 'json' &&
  layout.paths.some(
    (items) => items.length > 0 && items.every((key, n) => n >= path.length || key === '*' || key === path[n]),
  );

/** The order across several arrays, groups or keys says nothing about the order of the list. */
export const isUnordered = (layout: Layout): boolean =>
  layout.form === 'json'
    ? layout.paths.length > 1 || layout.paths.some((path) => path.includes('*'))
    : layout.form === 'text' && layout.isGrouped;

/** Whether the result has the place at which the items belong, even if it is empty. */
export function hasPlaceForItems(layout: Layout, data: unknown): boolean {
  const isThere = (path: string[]): boolean => {
    const holder = valueAt(data, ...(path.includes('*') ? path.slice(0, path.indexOf('*')) : path));
    return Array.isArray(holder) || (path.includes('*') && isObject(holder));
  };
  return layout.form === 'json' && layout.paths.some(isThere);
}
