import { expect, test } from 'vitest';
import { moveBetween, numbersAfter } from '../../harness/proof/moves.js';
import { page } from './support.js';

const wireOf = (properties = {}, calls = []) => ({ calls, definition: { inputSchema: { properties } } });

test.each([
  ['an offset, by the items held and by the size asked', { offset: 4, limit: 3 }, {}, [6, 7]],
  ['an offset, by the default size', { offset: 4 }, { limit: { default: 5 } }, [6, 9]],
  ['a page number', { page: 4 }, {}, [5]],
  ['a first page whose number the schema states', { page: undefined }, { page: { minimum: 1 } }, [2]],
  ['a first page that may be 0 or 1', { page: undefined }, {}, [1, 2]],
  ['a cursor', { cursor: '4' }, {}, []],
])('the numbers that may follow %s', (_name, args, properties, numbers) => {
  const call = page(args, 'ab');
  expect([...new Set(numbersAfter(call, wireOf(properties, [call])))]).toEqual(numbers);
});

test.each([
  [{ cursor: undefined }, { next: 'tok1' }, { cursor: 'tok1' }, 'named'],
  [{ cursor: undefined }, { weiter: 'tok1' }, { cursor: 'tok1' }, 'unnamed'],
  [{ after_id: undefined }, {}, { after_id: 'c' }, 'key'],
  [{ after_id: undefined }, {}, { after_id: 'b' }, undefined],
  [{ offset: 0 }, {}, { offset: 3 }, 'computed'],
  [{ offset: 0 }, {}, { offset: 4 }, undefined],
  [{ offset: 0 }, { next_offset: 4 }, { offset: 4 }, 'named'],
])('the move from %j with %j to %j is %s', (args, beside, next, move) => {
  const call = page(args, 'abc', beside);
  expect(moveBetween(call, page(next, 'de'), wireOf({}, [call]), 'skips')).toBe(move);
});

test.each([
  ['items, if it has led so many items on', 4, 'efg', [7]],
  ['pages, if 2 has led a page on', 2, 'def', [3]],
  ['pages, if 2 has led beyond the longest page', 2, 'xyz', [3]],
  ['nothing that we know, if it has not moved', 2, 'abc', []],
  ['nothing that we know, if it has led elsewhere', 9, 'def', []],
])('a number whose name says nothing counts %s', (_name, ab, letters, numbers) => {
  const at = (args, shown) => ({ ...page(args, shown), positionPath: ['ab'] });
  const calls = [at({ limit: 9 }, 'abcdefghi'), at({ ab, limit: 3 }, letters)];
  expect([...new Set(numbersAfter(calls[1], wireOf({}, calls)))]).toEqual(numbers);
});
