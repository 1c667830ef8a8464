import { groupBy } from '../../common/collections.js';
import { isObject, stringifyJson } from '../../common/json.js';
import type { Walk } from '../../history/operations.js';
import type { Tokens } from './tokens.js';

/** An item as a list gave it. Only ours have `serials`, which are those of the tokens that they hold. */
export interface Listed {
  id: string;
  item: unknown;
  serials: string[];
}

/** What a list holds, and how that differs from the inventory before. */
export interface Inventory {
  walk: Walk;
  ours: Listed[];
  /** The user's items. Those beyond the end of a partial walk are kept as they were last seen. */
  others: Listed[];
  gone: Listed[];
  /** Items have taken over each other's identities, as where an identity is a position. */
  hasShifted: boolean;
}

export function inventoryOf(walk: Walk, contents: unknown[], tokens: Tokens, before: Inventory | undefined): Inventory {
  const listed = contents.map((item, n) => ({ id: walk.items.at(n) as string, item, serials: tokens.serialsIn(item) }));
  const all = [...new Map(listed.map((each) => [each.id, each])).values()];
  const hasShifted = before !== undefined && showsShift(before, all, walk);
  const earlier = before?.others ?? [];
  // An item of the user's that has come to hold a token is still the user's.
  const wereOthers = new Set(hasShifted ? [] : earlier.map(({ id }) => id));
  const isOurs = ({ id, serials }: Listed): boolean => serials.length > 0 && !wereOthers.has(id);
  const others = all.filter((each) => !isOurs(each)).map((each) => ({ ...each, serials: [] }));

  const keyOf = hasShifted ? contentOf : ({ id }: Listed): string => id;
  const unpaired = groupBy(others, keyOf);
  const stays = earlier.map((each) => unpaired.get(keyOf(each))?.pop() !== undefined);
  const reached = walk.ending.kind === 'end' ? earlier.length : stays.lastIndexOf(true) + 1;
  const gone = earlier.filter((_, n) => n < reached && !stays[n]);
  return { walk, ours: all.filter(isOurs), others: [...others, ...earlier.slice(reached)], gone, hasShifted };
}

/** Some item has a new identity, and another item has its old one or had its new one. */
function showsShift(before: Inventory, all: Listed[], walk: Walk): boolean {
  const earlier = [...before.ours, ...before.others];
  const now = new Map(all.map(({ id, serials }) => [id, serials.join()]));
  if (earlier.every(({ id, serials }) => now.get(id) === serials.join())) return false;
  const [was, is] = [groupBy(earlier, contentOf), groupBy(all, contentOf)];
  return [...was].some(([content, [old, ...twins]]) => {
    const [current, twin] = is.get(content) ?? [];
    if (!current || twin || twins.length > 0 || current.id === old.id) return false;
    return walk.items.has(old.id) || before.walk.items.has(current.id);
  });
}

/** What an item is known by apart from its identity. */
function contentOf({ id, item, serials }: Listed): string {
  const fields = isObject(item) ? Object.values(item) : [item];
  return (
    serials.join() ||
    stringifyJson(
      fields.filter((value) => (typeof value === 'object' ? stringifyJson(value) !== id : String(value) !== id)),
    )
  );
}
