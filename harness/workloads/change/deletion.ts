import { isObject, type JsonObject, stringifyJson } from '../../common/json.js';
import { quote } from '../../common/text.js';
import type { History } from '../../history/history.js';
import { valueFor } from '../../settings/placeholders.js';
import type { Hooks } from './hooks.js';
import type { Listed } from './inventory.js';
import type { Watch } from './watch.js';

const textOf = (value: unknown): string => (typeof value === 'string' ? value : (stringifyJson(value) ?? ''));

/** The list whose item fills the placeholders of a delete: the first in which it has them all. */
export const homeAmong = (watches: Watch[], token: string, { needs }: Hooks): Watch | undefined =>
  watches.find((watch) =>
    watch.holders(token).some((listed) => needs.every((name) => valueFor({ token, ...listed }, name) !== undefined)),
  );

/**
 * Why a delete of the item with this token could hit another item. `mayBeStale` says that the list may change
 * before the delete lands.
 */
export function dangerOfDeleting(
  token: string,
  hooks: Hooks,
  watches: Watch[],
  home: Watch | undefined,
  mayBeStale: boolean,
): string | undefined {
  const { needs, hasArguments } = hooks;
  const crowded = watches.find((watch) => watch.holders(token).length > 1);
  if (crowded) return `Several items of ${crowded.list.history.list.label} hold its token.`;
  if (needs.every((name) => name === 'token')) return undefined;
  const [listed] = (home ?? watches.find((watch) => watch.holders(token).length > 0))?.holders(token) ?? [];
  if (!listed) return 'No list shows it.';
  const valueIn = (each: Listed, name: string): unknown => valueFor({ token, ...each }, name);
  const lacking = needs.find((name) => valueIn(listed, name) === undefined);
  if (lacking || !home) return `--delete needs {${lacking}}, which the inserted item lacks.`;

  const holdsToken = (name: string): boolean =>
    textOf(valueIn(listed, name)).toLowerCase().includes(token.toLowerCase());
  if (needs.every(holdsToken)) return undefined;
  if (home.session !== home.list.connection.sessions.count) return 'The session in which it was seen has ended.';
  if (home.hasShifted && (mayBeStale || !home.isStill))
    return 'Its identity may pass to another item before a delete lands. Delete by the token.';

  const isUnique = (name: string): boolean => {
    const value = valueIn(listed, name);
    const text = textOf(value);
    // Where part of the list is unread, only an identity is known to be unique.
    const isKnown = text === listed.id || home.latest.walk.ending.kind === 'end';
    const isTelling = value !== null && value !== '' && typeof value !== 'boolean';
    return (
      isKnown &&
      isTelling &&
      watches.every(({ latest }) => latest.others.every((other) => textOf(valueIn(other, name)) !== text))
    );
  };
  if (!hasArguments || needs.some((name) => holdsToken(name) || isUnique(name))) return undefined;
  const values = needs.map((name) => `{${name}} is ${quote(valueIn(listed, name))}`).join(' and ');
  return `The arguments of --delete do not single out our item: ${values}, which may fit other items too. Delete by {token} or by a unique id.`;
}

/** An identity is text, and the field that it comes from may be a number. */
export function typedId({ identify }: History, { id, item }: Pick<Listed, 'id' | 'item'>): unknown {
  const sourceIn = (part: unknown, whole: (changed: unknown) => unknown): unknown[] =>
    Object.entries(isObject(part) ? part : {}).flatMap(([key, value]) => {
      const withValue = (changed: unknown): unknown => whole({ ...(part as JsonObject), [key]: changed });
      return textOf(value) === id && identify(withValue('')) === '' ? [value] : sourceIn(value, withValue);
    });
  return sourceIn(item, (changed) => changed)[0] ?? id;
}
