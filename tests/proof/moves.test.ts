import { expect, test } from 'vitest';
import { moveBetween, numbersAfter } from '../../harness/proof/moves.js';
import { page, wireOf } from './support.js';

test.each([
  ['an offset, by the items held and by the size asked', { offset: 4, limit: 3 }, {}, [6, 7]],
  ['an offset, by the default size', { offset: 4 }, { limit: { default: 5 } }, [6, 9]],
  ['a page number', { page: 4 }, {}, [5]],
  ['a first page whose number the schema states', { page: undefined }, { page: { minimum: 1 } }, [2]],
  ['a first page that may be 0 or 1', { page: undefined }, {}, [1, 2]],
  ['a cursor', { cursor: '4' }, {}, []],
])('the numbers that may follow %s', (_name, args, properties, numbers) => {
  const call = page(args, 'ab');
  expect([...new Set(numbersAfter(call, wireOf([call], properties)))]).toEqual(numbers);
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
  const later = page(next, 'de');
  expect(moveBetween(call, later, wireOf([call, later]), 'skips')).toBe(move);
});

test('a move must follow under each meaning that fits', () => {
  const at = (x, letters, sort) => ({ ...page({ x, sort }, letters), positionPath: ['x'] });
  // The ids 1, 2, 3 fit an offset and a key alike, until a call in another order tells them apart.
  const [usual, down] = [[at(undefined, '123'), at(3, '456')], at(undefined, '987', 'down')];
  const moveTo = (next, ...others) => moveBetween(down, next, wireOf([...usual, down, next, ...others]), 'skips');
  expect(moveTo(at(3, '21', 'down'))).toBe(undefined);
  expect(moveTo(at(3, '654', 'down'), at(1, '876', 'down'))).toBe('computed');
  expect(moveTo(at(7, '654', 'down'), at(9, '876', 'down'))).toBe('key');
});

test('a page number follows only at the same size', () => {
  const first = page({ page: undefined, limit: 2 }, 'ab', { next_page: 2 });
  const moveTo = (next) => moveBetween(first, next, wireOf([first, next]), 'skips');
  expect([page({ page: 2, limit: 2 }, 'cd'), page({ page: 2, limit: 3 }, 'def')].map(moveTo)).toEqual([
    'named',
    undefined,
  ]);
});
