import { expect, test } from 'vitest';
import { sameScope } from '../../../suites/cache/same-scope.js';
import { judgeBy, walk } from '../support.js';

const judged = (scopes) =>
  judgeBy(sameScope)(walk(scopes.map((cacheScope, n) => ({ ids: `${n}`, facts: { cacheScope } }))));

test.each([
  [['public', 'public'], 'pass'],
  [['private', 'shared', 'private'], 'pass'],
  [['private', undefined], 'skip'],
  [[undefined, undefined], 'skip'],
  [['public'], 'skip'],
])('the scopes %j end as %s', (scopes, status) => {
  expect(judged(scopes).status).toBe(status);
});

test('the first page of another scope fails', () => {
  expect(judged(['public', 'public', 'private'])).toMatchObject({
    status: 'fail',
    expected: '"public"',
    actual: '"private"',
    proof: [
      ['page 1', 'public'],
      ['page 3', 'private'],
    ],
  });
});
