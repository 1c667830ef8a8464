import { expect, test } from 'vitest';
import {
  collectionsIn,
  isGroupOf,
  isReferredTo,
  isSiblingOf,
} from '../../../harness/inference/guessers/collections.js';
import { sampleOf, times, toolWith } from '../support.js';

const OUTPUT = { outputSchema: { properties: { promised: { type: 'array' }, total: { type: 'integer' } } } };
const countsIn = (...pages) =>
  Object.fromEntries(
    collectionsIn(
      toolWith({}, OUTPUT),
      pages.map((page) => sampleOf(page)),
    ).map(({ path, counts }) => [path.join('.'), counts]),
  );
const at = (place, ...items) => ({ path: place.split('.'), items });

test.each([
  [
    'arrays',
    [
      { a: [1], b: { c: [] } },
      { a: [1, 2], b: { c: [] } },
    ],
    { a: [1, 2], 'b.c': [0, 0] },
  ],
  ['arrays within items', [{ a: [{ tags: [1, 2], n: 1 }, { tags: [3] }, 7] }], { a: [3], 'a.*.tags': [3] }],
  ['an object that grows', [{ m: { x: {} } }, { m: { x: {}, y: {} }, n: 1 }], { 'm.*': [1, 2] }],
  ['objects under keys like ids', [{ m: { k1: { n: 1 }, 'a/b': { n: 2 } }, n: 1 }], { 'm.*': [2] }],
  ['arrays under keys like ids', [{ m: { k1: [1, 2], k2: [3] }, n: [1] }], { n: [1], 'm.*': [3] }],
  ['arrays within keyed items', [{ m: { k1: { tags: [1, 2] } }, n: 1 }], { 'm.*': [1], 'm.*.tags': [2] }],
  ['arrays beside a keyed object', [{ d: { m: { k1: { n: 1 } }, list: [1] }, n: 1 }], { 'd.list': [1], 'd.m.*': [1] }],
  [
    'growing values under keys like ids',
    [
      { m: { k1: 1 }, n: 1 },
      { m: { k1: 1, k2: 2 }, n: 1 },
    ],
    { 'm.*': [1, 2] },
  ],
  [
    'no growing values under words',
    [
      { m: { x: 1 }, a: [] },
      { m: { x: 1, y: 2 }, a: [] },
    ],
    { a: [0, 0] },
  ],
  ['no values that stay', [{ m: { k1: 1, k2: 2 }, a: [] }], { a: [0] }],
  ['no objects of which one key is a word', [{ m: { k1: { n: 1 }, other: { n: 2 } }, a: [] }], { a: [0] }],
  ['no values of several types', [{ m: { k1: { n: 1 }, k2: 2 }, a: [] }], { a: [0] }],
  ['what the output schema promises, if the result has none', [{ total: 0 }], { promised: [0] }],
])('the collections are %s', (_name, pages, counts) => {
  expect(countsIn(...pages)).toEqual(counts);
});

test('a huge result is looked at only in part', () => {
  expect(Object.keys(countsIn(Object.fromEntries([['n', 1], ...times(201, (n) => [`a${n}`, []])])))).toHaveLength(200);
  expect(countsIn({ a: [...times(10, () => ({})), { late: [1] }] })).toEqual({ a: [11] });
});

test.each([
  ['its ids are their values', [{ id: 7 }, { id: 8 }], [{ owner: 7 }, { owner: 8 }], true],
  ['only half are', [{ id: 7 }, { id: 8 }], [{ owner: 7 }], false],
  ['both count from 1', [{ id: 1 }], [{ id: 1 }], false],
  ['both have the same word as id', [{ id: 'a' }], [{ id: 'a' }], true],
  ['its first field is their value', [{ login: 'ann', n: 1 }], [{ by: 'ann' }], true],
  ['its items are empty', [{}], [{ by: 'ann' }], false],
])('a table is referred to where %s: %j, %j, %s', (_name, table, main, is) => {
  expect(isReferredTo(at('a', ...table), at('b', ...main))).toBe(is);
});

test.each([
  [at('days', { a: 1, b: 1, c: 1, rows: [] }), at('days.*.rows', {}), true],
  [at('days.*', { rows: [] }), at('days.*.rows', {}), true],
  [at('days', { a: 1, b: 1, c: 1, d: 1, rows: [] }), at('days.*.rows', {}), false],
  [at('days', { rows: [] }), at('days.*.rows', 'word'), false],
  [at('days', { rows: [] }), at('weeks.*.rows', {}), false],
  [at('days', { rows: [] }), at('days.*', {}), false],
])('%j is a group of %j: %s', (outer, inner, is) => {
  expect(isGroupOf(outer, inner)).toBe(is);
});

test.each([
  [at('d.e.a', { id: 1 }), at('d.e.b', { id: 2 }), true],
  [at('d.e.a', { id: 1 }), at('d.f.b', { id: 2 }), false],
  [at('a', { id: 1 }), at('b', { name: 2 }), false],
  [at('a', 1), at('b', 2), false],
  [at('d.*.a', { id: 1 }), at('d.*.b', { id: 2 }), false],
])('%j is a sibling of %j: %s', (a, b, is) => {
  expect(isSiblingOf(a, b)).toBe(is);
});
