import { expect, test } from 'vitest';
import { follows } from '../../../suites/client/follows.js';
import { has, judgeBy } from '../support.js';
import { BROKEN, BY_HAND, FOLLOWS, HASTY, ONE_PAGE, PLAIN, STOPS, scene, sized, twice, upTo } from './support.js';

const judged = judgeBy(follows);
const UNEVEN = sized([2, 2, 1, 0, 3, 1]);

test.each([
  ['no request', [], 'skip'],
  ['one halt', [scene(PLAIN, [1])], 'inconclusive'],
  ['a list of one page', [scene(ONE_PAGE)], 'inconclusive'],
  ['two halts', STOPS, 'fail'],
  ['a halt that a patient try got past', [scene(PLAIN, [1], HASTY), FOLLOWS], 'pass'],
])('the verdict on %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test('a changed cursor is left to another check, and one halt is enough where there is only one scene', () => {
  expect(judged(twice(PLAIN, [1, 'x']))).toMatchObject({ status: 'inconclusive', explainedBy: ['client/opaque'] });
  expect(judged(scene(PLAIN, [1]), BY_HAND).status).toBe('fail');
});

test.each([
  [[FOLLOWS, FOLLOWS], /2 pages\.$/],
  [[scene(sized([1, 0, 2, 1]))], /3 pages, empty and short/],
  [[FOLLOWS, scene(UNEVEN, [1, 2, 3])], /4 pages\.$/],
  [
    [FOLLOWS, scene(BROKEN, [1, 2]), scene({ ...PLAIN, sequel: 'endless' }), scene(sized([1, 1], 'length'))],
    /2 pages\.$/,
  ],
])('a pass counts the pages of sound lists that it went on from: %#', (steps, message) => {
  expect(judged(steps)).toMatchObject({ status: 'pass', message: expect.stringMatching(message) });
});

test.each([
  [1, 'page 1, though'],
  [2, 'page 2, though'],
  [3, 'page 3, which is shorter'],
  [4, 'page 4, which is empty'],
  [5, 'page 5, though'],
])('a halt at page %i says what is special about it', (last, words) => {
  expect(judged([FOLLOWS, twice(UNEVEN, upTo(last))])).toMatchObject({ status: 'fail', message: has(words) });
});
