import { expect, test } from 'vitest';
import { terminates } from '../../../suites/walk/terminates.js';
import { BUDGET, looping, numbered, page, refusal, SAMPLE, stalling } from '../../support/story.js';
import { broken, has, judgeBy, request, TOOL, walk } from '../support.js';

const judged = judgeBy(terminates);
const jump = (answer) => request(answer, { purpose: 'jump' });
const sample = walk('ab cd', SAMPLE);

test.each([
  ['a walk that ends passes', 'ab cc', 'pass', '2 pages and 3 items'],
  [
    'a sample passes if a far position is an empty last page',
    [sample, jump(page('')), request(page('a'))],
    'pass',
    'first 2',
  ],
  ['a sample alone is skipped', sample, 'skip', '--max-pages'],
  ['so is one whose far position has items', [sample, jump(page('z'))], 'skip', '--max-pages'],
  ['so is one whose far position has a cursor', [sample, jump(page('', 'x'))], 'skip', '--max-pages'],
  ['so is one whose far position is refused', [sample, jump(refusal())], 'skip', '--max-pages'],
  ['a walk that breaks is left to another check', broken('a b', refusal()), 'skip', 'page 3'],
  ['so is a list with no first page', broken([], refusal()), 'skip', 'no first page'],
  [
    'loops in a list that keeps changing prove nothing',
    [walk('a a', looping(1)), walk('b b', looping(1))],
    'inconclusive',
    'kept changing',
  ],
])('%s', (_name, steps, status, words) => {
  expect(judged(steps)).toMatchObject({ status, message: has(words) });
});

test('a spent budget is inconclusive, and shows the cursor that was left', () => {
  expect(judged(walk('a b c', BUDGET))).toMatchObject({ status: 'inconclusive', proof: [['page 3', '3']] });
});

test('a loop fails, with the page that it leads back to', () => {
  expect(judged(walk('a b c b c', looping(3)))).toMatchObject({
    status: 'fail',
    message: has('on page 3 leads back to page 2'),
    actual: has('"3" gives "b"'),
    advice: undefined,
    proof: [
      ['page 2', 'b'],
      ['page 3', '3'],
      ['page 4', 'b'],
    ],
  });
});

test('a cursor that is ignored has advice of its own', () => {
  expect(judged(walk('a a', looping(1)))).toMatchObject({
    advice: has('no effect'),
    proof: [
      ['page 1', 'a'],
      ['page 1', 'a'],
      ['page 2', 'a'],
    ],
  });
});

test('a stall fails, with the last items and the first and last empty pages', () => {
  expect(judged(walk(['a', 'b', '', '', ''], stalling(2)))).toMatchObject({
    status: 'fail',
    message: has('After page 2, 3 pages'),
    proof: [
      ['page 2', '2'],
      ['page 3', '2'],
      ['page 5', '2'],
    ],
  });
  expect(judged(walk(['', ''], stalling(0))).proof).toEqual([
    ['page 1', '0'],
    ['page 2', '0'],
  ]);
});

test("a tool's result that ends at a round number may be capped, unless a baseline would show that", () => {
  const uncovered = (items, options) => judged(walk(numbered(1, items)), options).uncovered;
  expect([100, 250, 1000, 10, 99, 300].map((items) => uncovered(items, TOOL)?.includes('cap'))).toEqual([
    true,
    true,
    true,
    undefined,
    undefined,
    undefined,
  ]);
  expect([uncovered(100, {}), uncovered(100, { ...TOOL, terms: { baseline: {} } })]).toEqual([undefined, undefined]);
});

test('the pages beyond a sample are not ruled out, whether or not its end was seen', () => {
  for (const steps of [sample, [sample, jump(page(''))]])
    expect(judged(steps, TOOL).uncovered).toContain('first 50 pages');
});

test('a page number is not called a cursor', () => {
  const { message, advice } = judged(walk('a a', looping(1)), { kind: 'tool', traits: { position: 'page' } });
  expect([message, advice]).toEqual([has('The page number after page 1'), has('The page number has no effect')]);
});
