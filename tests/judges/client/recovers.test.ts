import { expect, test } from 'vitest';
import { recovers } from '../../../suites/client/recovers.js';
import { has, judgeBy } from '../support.js';
import { BROKEN, FOLLOWS, HASTY, PLAIN, STALE, STOPS, scene, twice } from './support.js';

const judged = judgeBy(recovers);
const GIVING_UP = [1, 2, -3];
const RESTARTS = scene(STALE, [...GIVING_UP, 1, 2, 3, 4]);

test.each([
  ['stops in the plain list', [STOPS, twice(STALE, GIVING_UP)], 'skip'],
  ['stops before the stale cursor', [FOLLOWS, scene(STALE, [1, 2])], 'skip'],
  ['met only other errors', [FOLLOWS, scene(BROKEN, GIVING_UP), scene(PLAIN, [1, 'x'])], 'skip'],
  ['starts again', [FOLLOWS, RESTARTS], 'pass'],
  ['starts again when given the time', [FOLLOWS, scene(STALE, GIVING_UP, HASTY), RESTARTS], 'pass'],
  ['always gives up', [FOLLOWS, twice(STALE, GIVING_UP)], 'warn'],
  ['only tries the cursor again', [FOLLOWS, twice(STALE, [...GIVING_UP, -3])], 'warn'],
])('the verdict on a client that %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test('a hasty try alone is no warning', () => {
  expect(judged([FOLLOWS, scene(STALE, GIVING_UP, HASTY)]).status).not.toBe('warn');
});

test('a warning shows the stale cursor after its page, and how the client ended', () => {
  expect(judged([FOLLOWS, twice(STALE, GIVING_UP)])).toMatchObject({
    actual: 'no such request',
    walk: { ending: 'broken', blocks: [{ items: 2 }, { items: 2 }] },
    proof: [
      ['page 2', 'after1'],
      [has('stale'), 'after2'],
    ],
  });
  const failing = twice(STALE, GIVING_UP, { ending: 'exited with code 1', output: 'Expired' });
  expect(judged([FOLLOWS, failing]).actual).toMatch(/code 1\nExpired$/);
});
