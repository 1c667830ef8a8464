import { isNumber, isObject, valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { quote } from '../common/text.js';
import { contentIdentity } from './identity.js';
import type { ListMethod } from './methods.js';
import type { Flaw, PageWithItems } from './paged-list.js';

const CURSOR_LIKE = /(^|\/)(next[-_]?(cursor|page[-_]?token|page[-_]?cursor|token)|cursor)$/i;
const CURSOR_HOLDERS = ['_meta', 'meta', 'pagination', 'pageInfo'];

/** Reads list results as forgivingly as it can, so that the walk goes on, and records what it forgave. */
export function pageReader(shape: ListMethod): (result: unknown, sent: unknown) => PageWithItems {
  const { tiebreak } = shape;
  if (!tiebreak) return (result, sent) => readPage(result, shape, sent);

  // The first item that is seen with an identity keeps it plain, and its namesakes are told apart.
  const owners = new Map<string, unknown>();
  const distinguished = (id: string, item: unknown): string => {
    const mark = valueAt(item, tiebreak);
    if (typeof mark !== 'string') return id;
    if (!owners.has(id) && owners.size < LIMITS.namesakes) owners.set(id, mark);
    return (owners.get(id) ?? mark) === mark ? id : `${id} (${mark})`;
  };
  return (result, sent) => {
    const page = readPage(result, shape, sent);
    return { ...page, ids: page.ids.map((id, n) => distinguished(id, page.items[n])) };
  };
}

const flaw = (kind: Flaw['kind'], expected: string, actual: string, focus?: string): Flaw => ({
  kind,
  expected,
  actual,
  focus,
});

function readPage(result: unknown, { key, identity }: ListMethod, sent: unknown): PageWithItems {
  const flaws: Flaw[] = [];
  const array = valueAt(result, key);
  const items = Array.isArray(array) ? array : [];
  if (items !== array)
    flaws.push(
      flaw('no-array', `an array under "${key}"`, `"${key}" is ${array === undefined ? 'missing' : quote(array)}`),
    );

  const ids = items.map((item: unknown) => {
    const id = (item as Record<string, unknown> | null)?.[identity];
    if (typeof id === 'string') return id;
    if (flaws.length === 0)
      flaws.push(flaw('no-identity', `a string "${identity}" on every item`, `an item is ${quote(item)}`));
    return contentIdentity(item);
  });

  const fact = (name: string): unknown => brief(valueAt(result, name));
  const facts = { resultType: fact('resultType'), ttlMs: fact('ttlMs'), cacheScope: fact('cacheScope') };
  return { kind: 'page', items, ids, ...readCursor(result, sent, flaws), flaws, facts };
}

/** Facts are kept for every page, so they must stay small whatever the server sends. */
export const brief = (value: unknown): unknown =>
  (typeof value === 'object' && value !== null) || (typeof value === 'string' && value.length > 100)
    ? quote(value)
    : value;

function readCursor(result: unknown, sent: unknown, flaws: Flaw[]): Pick<PageWithItems, 'next' | 'nextIs'> {
  const cursor = valueAt(result, 'nextCursor');
  if (typeof cursor === 'string') return { next: cursor };
  if (cursor !== undefined && cursor !== null) {
    flaws.push(flaw('cursor-type', 'a string under "nextCursor"', `"nextCursor" is ${quote(cursor)}`, 'nextCursor'));
    return { next: cursor === false ? undefined : cursor };
  }

  const misplaced = misplacedCursor(result, sent);
  if (misplaced) {
    const { path, key } = misplaced;
    const found = flaw('misplaced-cursor', 'the cursor under "nextCursor"', `the cursor is under "${path}"`, key);
    flaws.push({ ...found, tentative: !/next/i.test(path) });
  }
  if (cursor === null)
    flaws.push(flaw('null-cursor', 'no "nextCursor" key on the last page', '"nextCursor" is null', 'nextCursor'));
  return misplaced ? { next: misplaced.value, nextIs: 'misplaced' } : { next: undefined };
}

function misplacedCursor(result: unknown, sent: unknown): { path: string; key: string; value: unknown } | undefined {
  for (const holder of [undefined, ...CURSOR_HOLDERS]) {
    const object = holder ? valueAt(result, holder) : result;
    for (const [key, value] of Object.entries(isObject(object) ? object : {})) {
      const usable = (typeof value === 'string' || isNumber(value)) && value && value !== sent;
      if (usable && CURSOR_LIKE.test(key)) return { path: holder ? `${holder}.${key}` : key, key, value };
    }
  }
  return undefined;
}
