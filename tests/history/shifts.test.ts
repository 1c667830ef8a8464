import { expect, test } from 'vitest';
import { turnoverOf } from '../../harness/history/differences.js';
import { shiftsIn } from '../../harness/history/shifts.js';
import { historyOf } from './support.js';

function shiftsOf(lists) {
  const { walks } = historyOf(lists);
  return { walks, shifts: shiftsIn({ walks, turnover: turnoverOf(walks) }) };
}
const told = (lists) =>
  shiftsOf(lists).shifts.map(({ slip: { id, kind, page }, cause = '?' }) => `${id} ${kind} ${page} by ${cause}`);

test('a shift holds its walk between the two beside it, and no change of ours', () => {
  const { walks, shifts } = shiftsOf(['ab cd', 'ab cd', 'ab bc d', 'xa bc d', 'xa bc d']);
  expect(shifts).toHaveLength(1);
  const [{ before, walk, after, changes }] = shifts;
  expect([[before, walk, after].map((each) => walks.indexOf(each)), changes]).toEqual([[1, 2, 3], []]);
});

test.each([
  ['an arrival pushes an item onto the next page', ['ab cd', 'ab bc d', 'xa bc d'], ['b twice 1 by x']],
  ['two arrivals push two', ['abc def', 'abc bcd ef', 'xya bcd ef'], ['b twice 1 by x']],
  ['that happens on a later page', ['ab cd e', 'ab cd de', 'ab xc de'], ['d twice 2 by x']],
  ['the arrival has left again', ['ab cd', 'ab bc d', 'ab cd'], ['b twice 1 by ?']],
  ['the only arrival lies further on', ['ab cd', 'ab bc d', 'ab xc d'], ['b twice 1 by ?']],
  ['only walks further off hold the item', ['ab cd', 'a cd', 'ab bc d', 'xa cd', 'xa bc d'], ['b twice 1 by x']],
  ['the repeat was not last on its page', ['ab cd', 'ab ac d', 'xa bc d'], []],
  ['the repeat is not first on its page', ['ab cd', 'ab cb d', 'xa bc d'], []],
  ['the item is new', ['ac d', 'ab bc d', 'xa bc d'], []],
  ['the item then leaves', ['ab cd', 'ab bc d', 'xa cd'], []],
  ['it is the first walk', ['ab bc d', 'xa bc d', 'xa bc d'], []],
  ['it is the last walk', ['ab cd', 'ab cd', 'ab bc d'], []],
])('the repeats that are shifts when %s', (_name, lists, expected) => {
  expect(told(lists)).toEqual(expected);
});

const [WHOLE, SKIPPING, REST] = ['abc def ghi', 'abc fgh i', 'cde fgh i'];
const BOTH = ['d lost 1 by a', 'e lost 1 by a'];

test.each([
  ['two departures pull two items back', [WHOLE, SKIPPING, REST], BOTH],
  ['one departure pulls one back', [WHOLE, 'abc efg hi', 'bcd efg hi'], []],
  [
    'that happens in two walks',
    [WHOLE, 'abc efg hi', 'bcd efg hi', 'bcd efg i', 'bcd egh i'],
    ['d lost 1 by a', 'h lost 2 by f'],
  ],
  ['the same item is lost twice', ['abc de', 'abc e', 'bc de', 'bc de', 'bc e', 'c de'], []],
  ['nothing has left', [WHOLE, SKIPPING, WHOLE], []],
  ['what left lies further on', [WHOLE, SKIPPING, 'abc deg hi'], []],
  ['the items have left themselves', [WHOLE, SKIPPING, 'cfg hi'], []],
  ['they belong inside a page', [WHOLE, 'abcf ghi', REST], []],
  ['they belong before the first page', [WHOLE, 'cde fgh i', 'abd efg hi'], []],
  ['they belong after the last page', [WHOLE, 'abc def', 'cdef ghi'], []],
  ['they came only with the walk before', [SKIPPING, WHOLE, SKIPPING, REST], []],
  ['they came one walk sooner', [SKIPPING, WHOLE, WHOLE, SKIPPING, REST], BOTH],
  ['another item comes and goes', [WHOLE, 'abc fgi', REST], []],
])('the losses that are shifts when %s', (_name, lists, expected) => {
  expect(told(lists)).toEqual(expected);
});

test('a loss inside a page is no shift, even where the survey saw nothing come and go', () => {
  const { walks } = historyOf([WHOLE, 'abcf ghi', REST]);
  expect(shiftsIn({ walks, turnover: turnoverOf([]) })).toEqual([]);
});

test('a repeat does not count as a second loss', () => {
  expect(told([WHOLE, 'abc efg ghi', 'bcd efg hi'])).toEqual(['g twice 2 by d']);
});
