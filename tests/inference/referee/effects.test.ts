import { expect, test } from 'vitest';
import { effectOf } from '../../../harness/inference/referee/effects.js';

const effect = (shown, all, ids, due, isUnordered = false) =>
  effectOf({ shown: [...shown], all: [...all], isUnordered }, ids === undefined ? undefined : [...ids], due);

test.each([
  [undefined, 'refused'],
  ['', 'empty'],
  ['abc', 'same'],
  ['def', 'follows'],
  ['defghij', 'follows'],
  ['efg', 'nearly'],
  ['cde', 'nearly'],
  ['c', 'unrelated'],
  ['fgh', 'shifted'],
  ['bcd', 'shifted'],
  ['bc', 'unrelated'],
  ['g', 'unrelated'],
  ['abcd', 'unrelated'],
  ['dfe', 'unrelated'],
  ['xyz', 'unrelated'],
])('after abc of abcdefgh, %j is: %s', (ids, expected) => {
  expect(effect('abc', 'abcdefgh', ids, 3)).toBe(expected);
});

test.each([
  ['xyz', 'follows'],
  ['cxy', 'nearly'],
  ['c', 'unrelated'],
  ['bcx', 'unrelated'],
])('after abc, where no more is known, %j is: %s', (ids, expected) => {
  expect(effect('abc', 'abc', ids, 3)).toBe(expected);
  expect(effect('abc', 'abcdefgh', ids, 3, true)).toBe(expected);
});

test.each([
  ['cd', 'follows'],
  ['d', 'nearly'],
  ['bcd', 'nearly'],
])('from the third of abcd, which is all on one page, %j is: %s', (ids, expected) => {
  expect(effect('abcd', 'abcd', ids, 2)).toBe(expected);
});

test('unordered items may repeat as many as the position leaves of the first page', () => {
  expect(effect('abcd', 'abcd', 'dc', 2, true)).toBe('follows');
});

test('a page that is not the last item is not taken for one past the end', () => {
  expect(effect('abc', 'abcd', 'xyz', 3)).toBe('unrelated');
});
