import { expect, test } from 'vitest';
import { UNSTEADY_ADVICE } from '../../../suites/advice.js';
import { noDuplicates } from '../../../suites/walk/no-duplicates.js';
import { BUDGET, SAMPLE } from '../../support/story.js';
import { has, judgeBy, TURBULENT, times, walk } from '../support.js';

const judged = judgeBy(noDuplicates);

test('a walk without repeats passes, and a sample is called a sample', () => {
  expect(judged('ab cd')).toMatchObject({ status: 'pass', message: has('in 2 pages.') });
  expect(judged(walk('ab cd', SAMPLE))).toMatchObject({ status: 'pass', message: has('the first 2 pages') });
});

test('an item on two pages fails, and both are shown', () => {
  expect(judged('ab cd ebd')).toMatchObject({
    status: 'fail',
    message: '"b" is on pages 1 and 3.',
    actual: '2 repeats among 7 items',
    advice: undefined,
    proof: [
      ['page 1', 'b'],
      ['page 3', 'b'],
    ],
    explainedBy: [],
  });
});

test('one page is judged even if the list never holds still', () => {
  expect(judged(['ab', 'xyx'])).toMatchObject({ status: 'fail', message: has('twice on page 1'), advice: has('join') });
});

test('a repeat in only some walks of an unchanged list is put down to its order', () => {
  expect(judged(['ab cd', 'ab bcd', 'ab cd'])).toMatchObject({ status: 'fail', advice: UNSTEADY_ADVICE });
});

test.each([
  [['cursor-type', 'no-identity'], ['walk/page-shape']],
  [['cursor-type'], []],
])('a repeat on a page with the flaws %j is explained by %j', (kinds, explainedBy) => {
  const flaws = kinds.map((kind) => ({ kind }));
  expect(judged(walk(['a', { ids: 'a', flaws }])).explainedBy).toEqual(explainedBy);
});

test('equal items without an id, an unfinished walk and a turbulent list are not judged', () => {
  const outcomes = [judged('a a', { traits: { hasEqualItems: true } }), judged(walk('aa', BUDGET)), judged(TURBULENT)];
  expect(outcomes.map(({ status }) => status)).toEqual(['skip', 'skip', 'inconclusive']);
});

/** Each walk has one more item than the one before. */
const growing = (...lists) => lists.map((pages, n) => pages + 'wxyz'.slice(0, n));

test.each([
  ['one repeat for each arrival', growing(...times(4, 'abc cde')), 'pass'],
  ['more repeats than arrivals in three walks', growing(...times(3, 'abc bcde')), 'pass'],
  ['more repeats than arrivals in four', growing(...times(4, 'abc bcde')), 'fail'],
  ['more repeats than arrivals in all walks but one', growing('abc bcde', 'abc de', 'abc bcde', 'abc bcde'), 'pass'],
  ['a repeat in two equal walks after a change', ['ab cd', ...times(2, 'ab bcdx')], 'pass'],
  ['a repeat in three equal walks after a change', ['ab cd', ...times(3, 'ab bcdx')], 'fail'],
  ['a repeat before three equal walks', ['ab bcd', ...times(3, 'ab cdx')], 'pass'],
  ['twins on one page of every walk', growing('ab ccd', 'ab bccd'), 'fail'],
  ['twins on one page of the last walk', growing('ab cd', 'ab ccd'), 'pass'],
  ['no repeat', growing('ab cd', 'ab cd'), 'pass'],
])('the verdict on a changing list with %s', (_name, steps, status) => {
  expect(judged(steps)).toMatchObject({ status, message: has(status === 'pass' ? 'unless the list changes' : 'page') });
});
