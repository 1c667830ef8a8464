import { expect, test } from 'vitest';
import { keeps } from '../../../suites/client/keeps.js';
import { has, judgeBy } from '../support.js';
import { FOLLOWS, HASTY, ONE_PAGE, PLAIN, STOPS, scene, sized, twice } from './support.js';

const judged = judgeBy(keeps);
const ALL = { named: [0, 1, 2, 3, 4, 5] };
const SOME = { named: [0, 1, 2, 3, 4] };
const PAGES = [1, 2, 3];
const CONTROL = scene(ONE_PAGE, [1], ALL);

test.each([
  ['met no list of one page', [scene(PLAIN, PAGES, ALL)]],
  ['has no output', [FOLLOWS, scene(ONE_PAGE)]],
  ['names nothing', [FOLLOWS, scene(ONE_PAGE, [1], { named: [] })]],
])('a client that %s is skipped, and told how to be checked', (_name, steps) => {
  expect(judged(steps)).toMatchObject({ status: 'skip', uncovered: has('print') });
});

test.each([
  ['stops in the plain list', STOPS, 'skip'],
  ['names all', twice(PLAIN, PAGES, ALL), 'pass'],
  ['drops an item once', [scene(PLAIN, PAGES, ALL), scene(PLAIN, PAGES, SOME)], 'pass'],
  ['drops one in two hasty tries', twice(PLAIN, PAGES, { ...SOME, ...HASTY }), 'pass'],
  ['drops one once in each of two lists', [scene(PLAIN, PAGES, SOME), scene(sized([3, 3]), [1, 2], SOME)], 'pass'],
  ['drops one twice', twice(PLAIN, PAGES, SOME), 'fail'],
])('the verdict on a client that %s', (_name, steps, status) => {
  expect(judged([steps, CONTROL]).status).toBe(status);
});

test('a client need only name what it names of one page', () => {
  const steps = [twice(PLAIN, PAGES, SOME), scene(ONE_PAGE, [1], SOME)];
  expect(judged(steps)).toMatchObject({ status: 'pass', message: has('5 items') });
});

test('a finding names the dropped items by their pages, each of which it shows once', () => {
  expect(judged([twice(PLAIN, [1, 1, 'x', 2, 3], { named: [0, 1, 4] }), CONTROL])).toMatchObject({
    message: has('"i2" on page 2'),
    expected: has('6 items'),
    actual: 'it lacks 3 items, from page 2 and page 3',
    steps: [has(PLAIN.name)],
    walk: { blocks: [{ lostInside: 0 }, { lostInside: 2 }, { lostInside: 1 }] },
    proof: PAGES.map((number) => [`page ${number}`, 'i2']),
  });
});
