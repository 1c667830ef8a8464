import { isObject, valueAt } from '../json.js';
import type { Exchange } from '../report.js';
import { quote } from '../text.js';
import { contentIdentity } from './identity.js';
import type { ListMethod } from './methods.js';
import type { Flaw, PageAnswer } from './paged-list.js';

const CURSOR_LIKE = /(^|\/)(next[-_]?(cursor|page[-_]?token|page[-_]?cursor|token)|cursor)$/i;
const CURSOR_HOLDERS = ['_meta', 'meta', 'pagination', 'pageInfo'];

/** Reads a list result as forgivingly as it can, so that the walk goes on, and records what it forgave. */
export function readPage(result: unknown, shape: ListMethod, sent: unknown, exchange: Exchange): PageAnswer {
  const flaws: Flaw[] = [];
  const array = valueAt(result, shape.key);
  const items = Array.isArray(array) ? array : [];
  if (items !== array) {
    flaws.push({
      kind: 'no-array',
      expected: `an array under "${shape.key}"`,
      actual: `"${shape.key}" is ${array === undefined ? 'missing' : quote(array)}`,
    });
  }

  const ids = items.map((item: unknown) => {
    const id = (item as Record<string, unknown> | null)?.[shape.identity];
    if (typeof id === 'string') return id;
    if (flaws.length === 0) {
      flaws.push({
        kind: 'no-identity',
        expected: `a string "${shape.identity}" on every item`,
        actual: `an item is ${quote(item)}`,
      });
    }
    return contentIdentity(item);
  });

  const [resultType, ttlMs, cacheScope] = ['resultType', 'ttlMs', 'cacheScope'].map((key) =>
    brief(valueAt(result, key)),
  );
  const facts = { cache: { resultType, ttlMs, cacheScope } };
  return { kind: 'page', items, ids, ...readCursor(result, sent, flaws), flaws, facts, exchange };
}

/** Facts are kept for every page, so they must stay small whatever the server sends. */
const brief = (value: unknown): unknown =>
  (typeof value === 'object' && value !== null) || (typeof value === 'string' && value.length > 100)
    ? quote(value)
    : value;

function readCursor(result: unknown, sent: unknown, flaws: Flaw[]): Pick<PageAnswer, 'next' | 'nextIs'> {
  const cursor = valueAt(result, 'nextCursor');
  if (typeof cursor === 'string') return { next: cursor };
  if (cursor !== undefined && cursor !== null) {
    flaws.push({
      kind: 'cursor-type',
      expected: 'a string under "nextCursor"',
      actual: `"nextCursor" is ${quote(cursor)}`,
    });
    return { next: cursor === false ? undefined : cursor };
  }

  const misplaced = misplacedCursor(result, sent);
  if (misplaced) {
    const actual = `the cursor is under "${misplaced.path}"`;
    const tentative = !/next/i.test(misplaced.path);
    flaws.push({ kind: 'misplaced-cursor', expected: 'the cursor under "nextCursor"', actual, tentative });
  }
  if (cursor === null) {
    flaws.push({
      kind: 'null-cursor',
      expected: 'no "nextCursor" key on the last page',
      actual: '"nextCursor" is null',
    });
  }
  return misplaced ? { next: misplaced.value, nextIs: 'misplaced' } : { next: undefined };
}

function misplacedCursor(result: unknown, sent: unknown): { path: string; value: unknown } | undefined {
  for (const holder of [undefined, ...CURSOR_HOLDERS]) {
    const object = holder ? valueAt(result, holder) : result;
    for (const [key, value] of Object.entries(isObject(object) ? object : {})) {
      const usable = (typeof value === 'string' || typeof value === 'number') && value && value !== sent;
      if (usable && CURSOR_LIKE.test(key)) return { path: holder ? `${holder}.${key}` : key, value };
    }
  }
  return undefined;
}
