import { canonicalJson, isNumber, isObject, stringifyJson, valueAt } from '../../common/json.js';
import { contentIdentity } from '../../paging/identity.js';
import { GROUP } from '../forms/json.js';
import { contentOf, type Identity, type PagingModel } from '../model.js';
import { captured, patternOf } from '../patterns.js';
import type { ToolResult } from '../result.js';

/** "12s ago", "an hour ago", "Up 3 seconds", or a column that holds only "3m12s". */
const AGE =
  /\b(?:\d{1,4}|an?) ?(?:[smhd]|secs?|mins?|(?:second|minute|hour|day)s?) ago\b|(?<=\bUp )\d{1,4} (?:second|minute|hour|day)s?\b|(?<= {2})(?:\d{1,4}[smhd]){1,2}(?= {2}|$)/g;

/** The value that `identity` names in the item, if it has one. */
export function keyOf({ path, pattern }: Identity, item: unknown): unknown {
  if (!pattern) return path && valueAt(item, ...path);
  return captured(patternOf(pattern), typeof item === 'string' ? item : stringifyJson(item));
}

export function identify(identity: Identity, item: unknown): string {
  const id = keyOf(identity, item);
  const group = valueAt(item, GROUP);
  if (typeof id === 'string' || isNumber(id))
    return group === undefined || identity.path?.[0] === GROUP ? String(id) : `${id} in ${group}`;
  const content = contentText(identity, item);
  const plain = (text: string): string => (identity.isLoose ? text.replace(AGE, '…').replace(/ {2,}/g, ' ') : text);
  return contentIdentity(plain(content), plain(nameOf(identity, item) ?? content));
}

/** A number says little without the name of its field. */
function nameOf({ namedBy = [] }: Identity, item: unknown): string | undefined {
  const parts = namedBy.flatMap((path) => {
    const value = valueAt(item, ...path);
    return typeof value === 'string' ? [value] : isNumber(value) ? [`${path.at(-1)} ${value}`] : [];
  });
  return parts.length > 0 ? parts.join(', ') : undefined;
}

/** The first line of a text comes first, since a reader knows the item by it. */
function contentText({ omitted }: Identity, item: unknown): string {
  if (!isObject(item)) return typeof item === 'string' ? item : canonicalJson(item);
  const kept = Object.fromEntries(Object.entries(item).filter(([key]) => !omitted.includes(key)));
  const { text, ...rest } = kept;
  if (typeof text !== 'string') return canonicalJson(kept);
  return Object.keys(rest).length === 0 ? text : `${text} ${canonicalJson(rest)}`;
}

export const idsIn = (model: Omit<PagingModel, 'signs'>, result: ToolResult | undefined): string[] =>
  result ? contentOf(model, result).items.map((item) => identify(model.identity, item)) : [];
