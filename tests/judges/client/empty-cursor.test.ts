import { expect, test } from 'vitest';
import { emptyCursor } from '../../../suites/client/empty-cursor.js';
import { has, judgeBy } from '../support.js';
import { carrying, FOLLOWS, STOPS, scene, twice } from './support.js';

const judged = judgeBy(emptyCursor);
const EMPTY = carrying([''], 'empty cursor');

test.each([
  ['stops in the plain list', [STOPS, twice(EMPTY, [1])], 'skip'],
  ['never met ""', [FOLLOWS], 'skip'],
  ['stopped there once', [FOLLOWS, scene(EMPTY, [1])], 'skip'],
  ['sends it back', [FOLLOWS, scene(EMPTY)], 'pass'],
  ['goes on without it', [FOLLOWS, twice(EMPTY, [1, 1])], 'warn'],
  ['sends another in its place', [FOLLOWS, twice(EMPTY, [1, 'null'])], 'warn'],
])('the verdict on a client that %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test.each([
  ['2025-11-25', 'warn', 'own'],
  ['2026-07-28', 'fail', undefined],
])('in %s, to stop at "" ends as %s', (revision, status, level) => {
  const outcome = judged([FOLLOWS, twice(EMPTY, [1])], { terms: { revision } });
  expect(outcome).toMatchObject({ status, expected: has('""'), proof: [['page 1', 'nextCursor']] });
  expect(outcome.basis?.level).toBe(level);
});
