import { expect, test } from 'vitest';
import { formatOf, issuedFor, pagesByCursor } from '../../harness/history/cursors.js';
import { departureOf, oversizePageIn } from '../../harness/history/sizes.js';
import * as walks from '../../harness/history/walk.js';
import { BUDGET, looping, numbered, refusal, SAMPLE, stalling, story } from '../support/story.js';

const walk = (pages, about = {}) => story().walk(pages, about);
const numbers = (pages) => pages.map(({ number }) => number);

test('a walk is finished at its end, or at the end of a sample', () => {
  const finished = [{}, SAMPLE, BUDGET, looping(1)].map((about) => walks.isFinished(walk('a b', about)));
  expect(finished).toEqual([true, true, false, false]);
});

test('a walk knows its repeats, its cursors and its longest page', () => {
  expect(['ab c', 'ab b'].map((pages) => walks.hasRepeats(walk(pages)))).toEqual([false, true]);
  expect([[], 'ab', 'a b'].map((pages) => walks.issuesCursors(walk(pages)))).toEqual([false, false, true]);
  expect(walks.longestPage(walk('ab cde f'))).toBe(3);
});

test('an item is on the page that holds its index, whatever empty pages lie before', () => {
  const made = walk('ab  c def g');
  expect(numbers([0, 1, 2, 3, 5, 6, 7].map((index) => walks.pageAt(made, index)))).toEqual([1, 1, 3, 4, 4, 5, 5]);
  expect(walks.idsOn(made, walks.pageOf(made, 'e'))).toEqual(['d', 'e', 'f']);
});

test('the repeats of a page are the places of items that stood earlier', () => {
  const made = walk('ab cadc');
  expect(made.pages.map((page) => walks.repeatIndexes(made, page))).toEqual([[], [1, 3]]);
});

test('a loop begins at the first stale page that has items', () => {
  const made = walk('a b c  b c', looping(3));
  expect(walks.loopOf(made)).toMatchObject({ again: { number: 5 }, original: { number: 2 }, id: 'b' });
  expect(numbers(walks.freshPages(made))).toEqual([1, 2, 3]);
  expect([walk('a a'), walk('a  ', stalling(1)), walk('a ', looping(1))].map(walks.loopOf).filter(Boolean)).toEqual([]);
});

test.each([
  ['ab c', 'a bc', {}, {}, true],
  ['ab c', 'ac b', {}, {}, false],
  ['ab c', 'ab', {}, {}, false],
  ['ab c', 'ab', SAMPLE, SAMPLE, true],
  ['ab c', 'ab c', SAMPLE, {}, false],
])('whether %s and %s are the same walk, as %j and %j', (a, b, aboutA, aboutB, isSame) => {
  expect(walks.sameWalk(walk(a, aboutA), walk(b, aboutB))).toBe(isSame);
});

test('broken walks are the same only if they break at the same place', () => {
  const broken = (pages) => story().brokenWalk(pages, refusal());
  expect(['a b', 'a'].map((pages) => walks.sameWalk(broken('ab'), broken(pages)))).toEqual([true, false]);
});

test.each([
  ['abc', 'cba', '', 0, true],
  ['abc', 'cbaa', '', 0, true],
  ['abc', 'abd', 'c', 2, false],
  ['ab', 'abc', '', 1, false],
  ['abcc', 'a', 'bc', 2, false],
])('%s against %s has only %j, at a distance of %i', (a, b, only, distance, isSameSet) => {
  const pair = [walk(a), walk(b)];
  const found = [walks.idsOnlyIn(...pair).join(''), walks.distanceBetween(...pair), walks.sameSet(...pair)];
  expect(found).toEqual([only, distance, isSameSet]);
});

test('a longer sample of the same list has no items of its own', () => {
  const pair = [walk('ab c', SAMPLE), walk('ab', SAMPLE)];
  expect([walks.idsOnlyIn(...pair), walks.sameSet(...pair)]).toEqual([[], true]);
});

test.each([
  ['a bc', {}, 'abc', {}, -1],
  ['a xc', {}, 'abc', {}, 1],
  ['ax', {}, 'abc', {}, 1],
  ['a b', {}, 'abc', {}, 2],
  ['abc', {}, 'ab', {}, 2],
  ['a b', SAMPLE, 'abc', {}, -1],
  ['abc', {}, 'ab', SAMPLE, -1],
  ['abc', SAMPLE, 'abc', {}, -1],
  ['abc', {}, 'abc', SAMPLE, -1],
])('%s as %j departs from %s as %j at %i', (own, about, reference, aboutReference, index) => {
  expect(departureOf(walk(own, about), walk(reference, aboutReference))).toBe(index);
});

test('a page is oversize only beyond the size that it asked for', () => {
  const oversize = (sizes) => oversizePageIn(walk('ab cde', { sizes }))?.number;
  expect([[3], [2], [1], [null], [2, 3]].map(oversize)).toEqual([undefined, 2, 1, undefined, undefined]);
});

test('only the fresh cursors that are text, and not empty, are studied', () => {
  const made = walk([{ ids: 'a', next: '' }, { ids: 'b', next: 2 }, 'cd', 'ef', 'a'], looping(4));
  expect(numbers(pagesByCursor(made))).toEqual([4]);
  expect(issuedFor(made, made.pages[3])).toEqual({
    cursor: '4',
    number: 4,
    start: 4,
    count: 2,
    neighbours: ['d', 'e'],
  });
});

test('the format is read once, from a bounded spread of the cursors', () => {
  const made = walk(numbered(40));
  expect([formatOf(made).content, formatOf(made).issued.length]).toEqual(['number', 24]);
  expect(formatOf(made)).toBe(formatOf(made));
  expect(formatOf(walk('a'))).toBeUndefined();
});
