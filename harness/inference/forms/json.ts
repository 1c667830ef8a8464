import { isObject, type JsonObject, valueAt } from '../../common/json.js';
import { dotted, nameAt } from '../../schema/names.js';
import type { Content, Layout } from '../model.js';
import { sentencesIn } from '../read/sentences.js';
import type { ToolResult } from '../result.js';

/** The field that tells which array, group or key an item stood under. Two items may differ in nothing else. */
export const GROUP = '@key';

export interface JsonShape {
  paths: string[][];
  isEachSized?: boolean;
  /** One item is no array. */
  isLoneBare?: boolean;
}

export function jsonForm(shape: JsonShape): Layout {
  const { paths, isEachSized, isLoneBare } = shape;
  const [firstPath = []] = paths;
  const isWithinItems = (path: string[]): boolean =>
    paths.some(
      (items) => items.length > 0 && items.every((key, n) => n >= path.length || key === '*' || key === path[n]),
    );
  return {
    ...shape,
    setting: { items: paths.map(dotted).join() },
    isUnordered: paths.length > 1 || firstPath.includes('*'),
    hasEqualItems: /lines$/.test(nameAt({ path: firstPath })),
    mayOmitItems: true,
    isWithinItems,
    hasPlaceForItems: (data) => paths.some((path) => hasPlaceAt(data, path)),
    split(result: ToolResult): Content {
      const lone = isLoneBare && valueAt(result.data, ...firstPath);
      const arrays = isObject(lone) ? [[lone]] : arraysOf(paths, result.data);
      const items = arrays.flat();
      const lengths = isEachSized ? [Math.max(...arrays.map(({ length }) => length)), items.length] : undefined;
      return { items, frame: sentencesIn(result, ({ path }) => isWithinItems(path)), lengths };
    },
  };
}

export function hasPlaceAt(data: unknown, path: string[]): boolean {
  const holder = valueAt(data, ...(path.includes('*') ? path.slice(0, path.indexOf('*')) : path));
  return Array.isArray(holder) || (path.includes('*') && isObject(holder));
}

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
