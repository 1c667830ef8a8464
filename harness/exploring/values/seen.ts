import { atBothEnds } from '../../common/collections.js';
import { type ExactNumber, isNumber, isObject, type JsonObject } from '../../common/json.js';
import { isAddress, isDangerousName } from '../../gate/user-only.js';
import { wordsOf } from '../../schema/names.js';

export type Scalar = string | number | boolean | ExactNumber;

/** One value of a result, under the words of its name: `owner.login` is "owner" and "login". */
export interface SeenValue {
  words: string[];
  value: Scalar;
  /** It is not the item's own, but that of the item around it or of the call. */
  isContext?: boolean;
  /** No field names it, so its words are our guess. */
  isUnlabelled?: boolean;
}

/** The values that go together, and what they are of: "ticket". */
export interface SeenItem {
  noun: string;
  values: SeenValue[];
  isListed?: boolean;
}

const WRAPPER = /^(item|result|data|node|edge|entry|record|row|hit|value|list|content|response|page|attribute|field)$/;
const VERB =
  /^(list|get|search|find|fetch|read|browse|show|query|lookup|describe|retrieve|all|my|recent|api|info|detail|v\d)$/;
const MOST = { depth: 6, members: 200, values: 60, characters: 300 };

/** What a tool lists: `list_project_issues` and `issues_for_project` both give "issue". */
export function nounOf(tool: string): string {
  const words = wordsOf(tool);
  const end = words.findIndex((word, n) => n > 0 && /^(for|by|in|of|from|with)$/.test(word));
  return words.slice(0, end === -1 ? undefined : end).findLast((word) => !VERB.test(word)) ?? '';
}

const isScalar = (value: unknown): value is Scalar =>
  (typeof value === 'string' && value !== '' && value.length <= MOST.characters) ||
  typeof value === 'boolean' ||
  isNumber(value);

/** The values in an item, in its objects and in its arrays. Addresses and secrets are never kept. */
export function valuesIn(item: unknown, words: string[] = [], depth = 0): SeenValue[] {
  if (isScalar(item)) return isAddress(item) ? [] : [{ words, value: item }];
  if (depth > 2) return [];
  if (Array.isArray(item)) return item.slice(0, 5).flatMap((member) => valuesIn(member, words, depth + 1));
  const fields = Object.entries(isObject(item) ? item : {}).filter(([key]) => !isDangerousName(key));
  const wordsWith = (key: string, value: unknown): string[] =>
    isObject(value) && WRAPPER.test(wordsOf(key).join()) ? words : [...words, ...wordsOf(key)];
  return fields.flatMap(([key, value]) => valuesIn(value, wordsWith(key, value), depth + 1)).slice(0, MOST.values);
}

/** Each member of an array is an item, and so is the result itself. An item within another keeps that one's ids. */
export function itemsInJson(data: unknown, noun: string, context: SeenValue[] = [], depth = 0): SeenItem[] {
  if (depth > MOST.depth) return [];
  if (Array.isArray(data))
    return atBothEnds(data, MOST.members).flatMap((member) => itemsInJson(member, noun, context, depth + 1));
  if (isScalar(data))
    return isAddress(data)
      ? []
      : [{ noun, values: [{ words: ['name'], value: data, isUnlabelled: true }, ...context], isListed: depth > 0 }];
  if (!isObject(data)) return [];
  const flat = Object.fromEntries(Object.entries(data).filter(([, value]) => !Array.isArray(value)));
  const own = valuesIn(flat).flatMap(withParts);
  const lengths = Object.entries(data).flatMap(([key, value]) =>
    Array.isArray(value) ? [{ words: [...wordsOf(key), 'count'], value: value.length }] : [],
  );
  const around = own
    .filter(({ words }) => words.length === 1)
    .slice(0, 4)
    .map(({ words, value }) => ({ words: [noun, ...words], value, isContext: true }));
  const within = Object.entries(data).flatMap(([key, value]) => {
    if (isScalar(value) || isDangerousName(key)) return [];
    const inner = wordsOf(key).at(-1) ?? '';
    const members = isKeyedByName(value)
      ? Object.entries(value).map(([name, member]) => ({ name, ...(member as JsonObject) }))
      : value;
    return itemsInJson(
      members,
      WRAPPER.test(inner) ? noun : inner,
      depth > 0 ? [...around, ...context] : context,
      depth + Number(Array.isArray(members)),
    ).map((item) => (isObject(members) && item.noun === inner ? { ...item, isListed: false } : item));
  });
  // A search may give things of any sort, each of which says what it is.
  const sorts = [data.object, data.kind, data.type].filter((sort) => typeof sort === 'string');
  const stated = depth > 0 ? sorts.flatMap((sort) => wordsOf(sort).slice(-1)) : [];
  const nouns = own.length > 0 ? [...new Set([noun, ...stated])] : [];
  return [
    ...nouns.map((each) => ({ noun: each, values: [...own, ...lengths, ...context], isListed: depth > 0 })),
    ...within,
  ];
}

/** A `full_name` such as `acme/site` holds an owner and a name. */
export function withParts(seen: SeenValue): SeenValue[] {
  const [, owner, name] = /^([\w.-]+)\/([\w.-]+)$/.exec(String(seen.value)) ?? [];
  if (!owner || !name || !seen.words.some((word) => /^(name|repo|repository|slug)$/.test(word))) return [seen];
  return [seen, { words: ['owner'], value: owner, isContext: true }, { words: ['repo'], value: name, isContext: true }];
}

/** `{"users": {…}, "orders": {…}}`, whose members all have the same fields. */
function isKeyedByName(value: unknown): value is JsonObject {
  const members = isObject(value) ? Object.values(value) : [];
  return (
    members.length > 1 &&
    members.every(isObject) &&
    new Set(members.map((member) => Object.keys(member).join())).size === 1
  );
}
