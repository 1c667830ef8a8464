import { expect, test } from 'vitest';
import { opaque } from '../../../suites/client/opaque.js';
import { has, judgeBy } from '../support.js';
import { carrying, FOLLOWS, PLAIN, STOPS, scene, twice } from './support.js';

const judged = judgeBy(opaque);
const ODD = carrying([' a ', '007']);

test.each([
  ['stops in the plain list', [STOPS, scene(ODD)], 'skip', 'plain list'],
  ['met no odd cursor', [FOLLOWS], 'skip', 'as far as'],
  ['stopped at the first one once', [FOLLOWS, scene(ODD, [1])], 'skip', 'as far as'],
  ['changed the second one once', [FOLLOWS, scene(ODD, [1, 2, '7'])], 'pass', '1 unusual cursor '],
  ['sends both back', [FOLLOWS, scene(ODD)], 'pass', '2 unusual cursors'],
  ['always stops at one', [FOLLOWS, twice(ODD, [1])], 'fail', 'stops at the cursor " a "'],
  ['changes even a plain one', twice(PLAIN, [1, 'AFTER1']), 'fail', '"after1" comes back as "AFTER1"'],
])('the verdict on a client that %s', (_name, steps, status, words) => {
  expect(judged(steps)).toMatchObject({ status, message: has(words) });
});

test('a changed cursor is shown after the page that issued it', () => {
  expect(judged([FOLLOWS, twice(ODD, [1, 2, '7'])])).toMatchObject({
    expected: has('"007"'),
    actual: 'the cursor "7"',
    proof: [['page 1'], ['page 2', '007'], [has('after it'), '7']],
  });
});
