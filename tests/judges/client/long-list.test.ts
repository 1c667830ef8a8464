import { expect, test } from 'vitest';
import { inARow } from '../../../harness/hosting/workloads/row.js';
import { LONG, withSizes } from '../../../harness/hosting/workloads/scripts.js';
import { longList } from '../../../suites/client/long-list.js';
import { has, judgeBy } from '../support.js';
import { CUT_SHORT, FOLLOWS, PLAIN, STOPS, scene, twice, upTo } from './support.js';

const judged = judgeBy(longList);

test.each([
  ['stops in the plain list', [STOPS, twice(LONG, [1])], 'skip', 'plain list'],
  ['never met the long one', [FOLLOWS], 'skip', 'as far as'],
  ['gave up once', [FOLLOWS, scene(LONG, upTo(99))], 'skip', 'as far as'],
  ['was cut short in another list', [FOLLOWS, scene(PLAIN, [1], CUT_SHORT)], 'skip', 'as far as'],
  ['is too slow', [FOLLOWS, twice(LONG, upTo(7), CUT_SHORT)], 'skip', 'after 7 pages'],
  ['always gives up a page short', [FOLLOWS, twice(LONG, upTo(99))], 'warn', '99 of 100 pages'],
  ['reads the last page', [FOLLOWS, scene(LONG)], 'pass', '100 pages'],
])('the verdict on a client that %s', (_name, steps, status, words) => {
  expect(judged(steps)).toMatchObject({ status, message: has(words) });
});

test.each([
  ['clears the long list', 103, 'pass'],
  ['stops a page short of its end, even twice, accuses nobody', 102, 'skip'],
])('a row in which the client %s', (_name, depth, status) => {
  const { row } = inARow([withSizes([0, 1]), LONG]);
  expect(judged([FOLLOWS, twice(row, upTo(depth))]).status).toBe(status);
});
