import { ServerError } from '../../common/errors.js';
import { canonicalJson, isNumber, isObject, valueAt } from '../../common/json.js';
import { quote } from '../../common/text.js';
import { type Field, fieldsOf } from '../../schema/document.js';
import { named, normalise, vocabulary, wordsOf } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { GROUP } from '../forms/json.js';
import type { Identity, Layout } from '../model.js';
import { givenPlace } from '../patterns.js';
import { identify, keyOf } from '../read/identify.js';

/** The `possible` ones can be unique only within a group, as issue numbers are within a repository. */
const IDS = vocabulary('id uuid guid uid sha hash oid uri', 'key number');
const PLACE_ON_PAGE = /^(|no|rank|index|idx|position|row|rownumber|score|cursor)$/;

/** `items` is the longest page that we have, `earlier` another reading of its start. */
export function guessIdentity(
  tool: Tool,
  layout: Layout,
  items: unknown[],
  earlier: unknown[],
  isWhole: boolean,
): Identity {
  const { id: given } = tool.paging;
  if (given) return givenIdentity(tool.name, given, items);
  const distinctItems = new Set(items.map(canonicalJson)).size;
  const id = given === '' ? undefined : idField(layout, items, distinctItems, isWhole);
  if (id) return { path: id.path, omitted: [] };

  const keys = [...new Set([...items, ...earlier].flatMap((item) => (isObject(item) ? Object.keys(item) : [])))];
  const moves = (key: string): boolean =>
    earlier.some(
      (item, n) => n < items.length && canonicalJson(valueAt(item, key)) !== canonicalJson(valueAt(items[n], key)),
    );
  const unreliable = keys.filter((key) => PLACE_ON_PAGE.test(normalise(key)) || moves(key));
  // If leaving them out makes different items equal, they are what tells the items apart.
  const stillDiffer = new Set(items.map((item) => identify({ omitted: unreliable }, item))).size === distinctItems;
  const exact = { omitted: stillDiffer && unreliable.length < keys.length ? unreliable : [] };
  const namedBy = namingFields(items, exact.omitted);
  return { ...(layout.isForDisplay ? loosened(exact, items) : exact), namedBy };
}

/** The field that tells the most items apart, and a second if that one does not tell all. Words come before numbers. */
function namingFields(items: unknown[], unreliable: string[]): string[][] {
  const valuesAt = (path: string[]): unknown[] => items.slice(0, 200).map((item) => valueAt(item, ...path));
  const fields = fieldsOf(items[0])
    .slice(0, 40)
    .flatMap(({ path, value }) => {
      const isFit =
        (typeof value === 'string' || isNumber(value)) && path[0] !== GROUP && !unreliable.includes(path[0] ?? '');
      const isWordy = typeof value === 'string' && value.length <= 60 && /\p{L}{2}/u.test(value);
      return isFit ? [{ path, rank: new Set(valuesAt(path)).size + Number(isWordy) / 2 }] : [];
    });
  const [best, second] = fields.sort((a, b) => b.rank - a.rank);
  return [best, (best?.rank ?? 0) < valuesAt([]).length ? second : undefined].flatMap((field) =>
    field ? [field.path] : [],
  );
}

/** An age ticks on, and a column is as wide as the page needs. Neither counts, unless it tells two items apart. */
function loosened(exact: Identity, items: unknown[]): Identity {
  const loose = { ...exact, isLoose: true };
  const [before = [], after = []] = [exact, loose].map((identity) => items.map((item) => identify(identity, item)));
  return new Set(after).size === new Set(before).size && after.join() !== before.join() ? loose : exact;
}

function idField(
  layout: Layout,
  items: unknown[],
  distinctItems: number,
  isWhole: boolean,
): Pick<Field, 'path'> | undefined {
  const itemsKey = layout.paths?.[0]?.at(-1) ?? '';
  const isUnique = (path: string[]): boolean =>
    items.map((item) => valueAt(item, ...path)).every((value) => typeof value === 'string' || isNumber(value)) &&
    new Set(items.map((item) => identify({ path, omitted: [] }, item))).size >= distinctItems;
  if (itemsKey === '*' && isUnique([GROUP]) && (isWhole || items.length > 5)) return { path: [GROUP] };

  const fields = fieldsOf(items[0]).filter(
    ({ path }) => path.length === 1 || (path.length === 2 && /^(node|data)$/.test(path[0] ?? '')),
  );
  const names = [...IDS.sure, `${wordsOf(itemsKey).join('')}id`, ...(isWhole ? IDS.possible : [])];
  return names.flatMap((name) => named(fields, [name])).find(({ path }) => isUnique(path));
}

/** Fields beside which an id may come again, as person 3 and deal 3 do. */
export const qualifiersOf = (items: unknown[]): string[] =>
  Object.keys(isObject(items[0]) ? items[0] : {}).filter((key) => /(type|kind|version|revision|variant)$/i.test(key));

function givenIdentity(tool: string, id: string, items: unknown[]): Identity {
  const identity = { ...givenPlace(id, fieldsOf(items[0])), omitted: [] };
  const lacking = items.find((item) => keyOf(identity, item) === undefined);
  if (lacking === undefined) return identity;
  throw new ServerError(
    `Not every item of ${tool} has ${identity.path ? 'the field' : 'a match for'} "${id}".`,
    `This one has not: ${quote(lacking)}`,
  );
}
