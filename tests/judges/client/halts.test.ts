import { expect, test } from 'vitest';
import { follows } from '../../../suites/client/follows.js';
import { haltAt, needFollower, pictureOfScene } from '../../../suites/client/halts.js';
import { historyOf } from '../../history/support.js';
import { story } from '../../support/story.js';
import { has, judgeBy } from '../support.js';
import { BY_HAND, carrying, FOLLOWS, PLAIN, STOPS, scene, sized, twice, upTo } from './support.js';

const needing = judgeBy({ judge: (history) => needFollower(history) ?? { status: 'pass' } });

test.each([
  ['asked for nothing', [], {}, 'skip'],
  ['always halts in the first script', [STOPS, scene(sized([1, 1]))], {}, 'skip'],
  ['got through it once', [STOPS, FOLLOWS], {}, 'pass'],
  ['halts in its only scene', [scene(PLAIN, [1])], BY_HAND, 'pass'],
])('whether a client that %s can be judged further', (_name, steps, options, status) => {
  expect(needing(steps, options).status).toBe(status);
});

test.each([
  ['the earliest page', [['long cursor'], ['a', 'b']], 0],
  ['then the shortest cursor', [['abc'], ['a'], ['ab']], 1],
  ['then the latest script', [['a'], ['b']], 1],
])('the witness has %s', (_name, lists, index) => {
  const scripts = lists.map((cursors) => carrying(cursors));
  const history = historyOf(scripts.map((script) => twice(script, upTo(script.pages.length - 1))));
  expect(haltAt(history, 'cursor').scene.script).toBe(scripts[index]);
});

test.each([
  [[2, 2, 2], 3],
  [[2, 2, 3], undefined],
  [[1, 1, 1, 0], undefined],
])('under a cap at the fourth page of two items, a halt after %j is put at page %s', (sizes, page) => {
  const cap = twice(sized([2, 2, 2, 2, 2], 'length'), upTo(4));
  const history = historyOf([cap, twice(sized([...sizes, 9]), upTo(sizes.length))]);
  expect([haltAt(history, 'shape')?.page, haltAt(history, 'length').page]).toEqual([page, 4]);
});

const halting = (asks, more) => judgeBy(follows)(twice(PLAIN, asks, more));

test('the evidence of a halt shows the last two pages, and a new start after them', () => {
  expect(halting([1, 2])).toMatchObject({
    expected: has('"after2"'),
    actual: 'no further request',
    steps: [has(PLAIN.name)],
    proof: [['page 1'], ['page 2', 'after2']],
    shown: [{ page: 1 }, { page: 2 }],
  });
  expect(halting([1, 2, 2, 1])).toMatchObject({
    actual: 'a request without a cursor',
    shown: [{ page: 1 }, { page: 2 }, { page: 1 }],
  });
  expect(halting([1]).proof).toEqual([['page 1', 'after1']]);
});

test.each([
  [undefined, 'no further request'],
  ['exited with code 0', 'no further request, and the client exited with code 0'],
  ['exited with code 1', 'no further request, and the client exited with code 1\nb\nc\nd'],
])('a client whose ending is %j has its last lines shown only after a failure', (ending, actual) => {
  expect(halting([1], { ending, output: 'a\nb\nc\nd' }).actual).toBe(actual);
});

test('a client may fail without a word', () => {
  expect(halting([1], { ending: 'exited with code 1' }).actual).toMatch(/code 1$/);
});

test.each([
  [[1, 1, -2, 'x', 2], 'cut', [2, 2]],
  [[1, 2, 3, 4], 'end', [2, 2, 2]],
])('the picture of the requests %j has each served page once, and no latency', (asks, ending, sizes) => {
  const picture = pictureOfScene(scene(PLAIN, asks)(story()));
  expect([picture.ending, picture.blocks.map(({ items }) => items), picture.latency]).toEqual([ending, sizes, []]);
});
