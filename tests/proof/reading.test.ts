import { expect, test } from 'vitest';
import { hasMoved, readingHolds } from '../../harness/proof/reading.js';
import { page, rows, wireOf } from './support.js';

test.each([
  ['a position whose name says so', 'positionPath', 'offset', ['ab', 'ab'], true],
  ['a position that has moved the list', 'positionPath', 'x', ['ab', 'cd'], true],
  ['a position that has not', 'positionPath', 'x', ['ab', 'ab'], false],
  ['a size whose name says so', 'sizePath', 'per_page', ['ab', 'ab'], true],
  ['a size that was followed', 'sizePath', 'x', ['ab', 'abc'], true],
  ['a size that was not', 'sizePath', 'x', ['ab', 'ab'], false],
])('whether the reading holds of %s', (_name, role, name, pages, expected) => {
  const calls = pages.map((letters, n) => ({ ...page({ [name]: n + 2 }, letters), [role]: [name] }));
  expect(readingHolds(wireOf(calls))).toBe(expected);
});

test('it does not hold if the count follows what the reader takes for the position', () => {
  const holdsOf = (...pages) =>
    readingHolds(wireOf(pages.map((letters, n) => page({ page: n + 1, limit: 9 }, letters))));
  expect([holdsOf('ab', 'cd', 'ef'), holdsOf('a', 'bc', 'def')]).toEqual([true, false]);
});

test('it does not hold if the reader watches a part that stays, while another moves', () => {
  const holdsBeside = (...others) =>
    readingHolds(wireOf(others.map((letters, n) => page({ offset: 2 * n }, 'ab', { results: rows(letters) }))));
  expect([holdsBeside('vw', 'vw'), holdsBeside('vw', 'xy')]).toEqual([true, false]);
});

test('it does not hold if the reader knows most items by the same marks', () => {
  expect(['abcab', 'ababa'].map((letters) => readingHolds(wireOf([page({}, letters)])))).toEqual([true, false]);
});

test('a listed value that moves the page is a sort, and no position', () => {
  const calls = [page({ cursor: undefined }, 'ab'), page({ cursor: 'newest' }, 'zy')];
  expect([{}, { enum: ['newest'] }].map((cursor) => hasMoved(wireOf(calls, { cursor })))).toEqual([true, false]);
});

test('an argument that gives one reply to every value is a filter, and no position', () => {
  const movesTo = (...pages) =>
    hasMoved(wireOf(['ab', ...pages].map((letters, n) => page({ cursor: n && `v${n}` }, letters))));
  expect([movesTo('cd', 'ef'), movesTo('cd'), movesTo('z', 'z')]).toEqual([true, true, false]);
});

test('a page is held against the first page of its own order', () => {
  const calls = [
    page({ cursor: undefined }, 'ab'),
    page({ sort: 'due' }, 'zy'),
    page({ cursor: 'v', sort: 'due' }, 'zy'),
  ];
  expect(hasMoved(wireOf(calls))).toBe(false);
});
