import { expect, test } from 'vitest';
import { firstPagesOf, queryOf, sizesAskedBy } from '../../harness/proof/calls.js';
import { page, refused, wireOf } from './support.js';

test('the end of a range may be the last item or the one after it', () => {
  const range = { ...page({ offset: 10, end: 15 }, ''), sizePath: ['end'] };
  const calls = [page({}, ''), page({ limit: 0 }, ''), page({ limit: 3 }, ''), range];
  expect(calls.map(sizesAskedBy)).toEqual([[], [], [3], [5, 6, 4]]);
});

test('first pages are served, of one query, and at the position of the first call', () => {
  const own = [page({ cursor: '', limit: 2 }, 'ab'), page({ cursor: '', limit: 3 }, 'abc')];
  const others = [page({ cursor: 'tok1' }, 'cd'), page({ cursor: '', sort: 'due' }, 'zy'), refused({ cursor: '' })];
  expect(firstPagesOf(wireOf([...own, ...others]))).toEqual(own);
});

test('an argument whose name begins like the position is a part of the query', () => {
  expect(queryOf(page({ page: 1, page_type: 'blog' }, ''))).not.toBe(queryOf(page({ page: 1, page_type: 'wiki' }, '')));
});
