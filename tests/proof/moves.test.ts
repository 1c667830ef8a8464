import { expect, test } from 'vitest';
import { moveBetween, neverSkips, numbersAfter } from '../../harness/proof/moves.js';
import { page, refused, wireOf } from './support.js';

test.each([
  ['an offset, by the items held and by the size asked', { offset: 4, limit: 3 }, {}, [6, 7]],
  ['an offset, by the default size', { offset: 4 }, { limit: { default: 5 } }, [6, 9]],
  ['an offset, where the default size is null', { offset: 4 }, { limit: { default: null } }, [6]],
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

test('a position follows only in the argument that the reply gives it for', () => {
  const first = page({}, 'ab', { next: '/rows?start=2&limit=2' });
  const moveBy = (name) => {
    const [opening, next] = [first, page({ [name]: 2 }, 'cd')].map((each) => ({ ...each, positionPath: [name] }));
    return moveBetween(opening, next, wireOf([opening, next], { start: {}, title: {} }), 'skips');
  };
  expect(['start', 'title'].map(moveBy)).toEqual(['named', undefined]);
});

test('a walk skips if it opens further on, or asks for no items', () => {
  const usual = [page({ page: 0, limit: 2 }, 'ab'), page({ page: 1, limit: 2 }, 'cd')];
  const opensWith = (args) => neverSkips([page(args, '')], wireOf(usual));
  expect([{ page: 0 }, { page: 1 }, { page: 0, limit: 0 }].map(opensWith)).toEqual([true, false, false]);
});

test("a query may be dropped beside the tool's own cursor, and not beside a key of ours", () => {
  const moveAfter = (beside, after_id) => {
    const calls = [
      page({ after_id: undefined, sort: 'due' }, 'ab', beside),
      page({ after_id }, 'cd'),
      refused({ after_id: 'x', sort: 'due' }),
    ];
    return moveBetween(calls[0], calls[1], wireOf([...calls, page({ after_id: undefined }, 'ab')]), 'skips');
  };
  expect([moveAfter({ next: 'tok1' }, 'tok1'), moveAfter({}, 'b')]).toEqual(['named', undefined]);
});
