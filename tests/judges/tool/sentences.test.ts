import { expect, test } from 'vitest';
import { totals } from '../../../suites/tool/totals.js';
import { looping } from '../../support/story.js';
import { has, judgeBy, TOOL, walk } from '../support.js';

const judged = judgeBy(totals, TOOL);
/** A walk with the right total, of which one page states more. */
const saying = (number, facts, about = {}, pages = ['abc', 'def', 'g']) =>
  walk(
    pages.map((ids, n) => ({ ids, facts: { total: 7, ...(n + 1 === number && facts) } })),
    about,
  );
const hinting = (hint, about) => saying(2, { hint: { text: 'Go on.', ...hint } }, about);
const ranging = (number, from, to, more = {}) => saying(number, { range: { text: 'Rows.', from, to }, ...more });

test('a sentence that names an argument which the tool lacks fails', () => {
  expect(judged(hinting({ lacking: 'skip' }))).toMatchObject({
    status: 'fail',
    message: expect.stringMatching(/Page 2 says "Go on\."/),
    expected: has('"skip"'),
    proof: [['page 2', 'Go on.']],
  });
});

test.each([
  ['offset', 5, 6, 'fail'],
  ['offset', 6, 6, 'pass'],
  ['offset', 7, 6, 'pass'],
  ['page', 2, 3, 'fail'],
  ['page', 3, 3, 'pass'],
  ['page', 4, 3, 'fail'],
  ['cursor', '2', 3, 'pass'],
  ['page', 2, undefined, 'pass'],
])('the %s %j, where %j is due, ends as %s', (position, value, due, status) => {
  expect(judged(hinting({ value, due }), { traits: { position } }).status).toBe(status);
});

test.each([
  ['offset', 2, 'leads back', 'number of items'],
  ['page', 4, 'skips a page', 'plus one'],
])('a wrong %s says where it leads', (position, value, words, advice) => {
  expect(judged(hinting({ value, due: 3 }), { traits: { position } })).toMatchObject({
    message: has(words),
    expected: `the ${position} 3`,
    actual: `the ${position} ${value}`,
    advice: has(advice),
    proof: [['page 2', 'Go on.']],
  });
});

test.each([
  ['a walk that never ends', [hinting({ lacking: 'skip' }, looping(2))], 'fail'],
  ['a walk of another size', [saying(0), hinting({ lacking: 'skip' }, { purpose: 'resized' })], 'fail'],
  ['a walk in another order', [saying(0), hinting({ lacking: 'skip' }, { purpose: 'order', variant: 'desc' })], 'pass'],
])('a wrong sentence in %s ends as expected', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test.each([
  [1, 1, 3, 'pass'],
  [1, 0, 3, 'pass'],
  [1, 0, 2, 'pass'],
  [1, 0, 1, 'fail'],
  [1, 1, 2, 'fail'],
  [1, 1, 4, 'fail'],
  [1, 2, 4, 'fail'],
  [2, 4, 6, 'pass'],
  [2, 3, 6, 'pass'],
  [2, 3, 5, 'pass'],
  [2, 5, 7, 'pass'],
  [2, 2, 4, 'fail'],
  [2, 4, 5, 'fail'],
  [2, 4, 8, 'fail'],
])('page %i of three items, with the range %i-%i, ends as %s', (number, from, to, status) => {
  expect(judged(ranging(number, from, to)).status).toBe(status);
});

test('a range is free on an empty page, and where characters can be counted in two ways', () => {
  const empty = saying(2, { range: { from: 8, to: 14 } }, {}, ['abcdefg', '']);
  expect([judged(empty).status, judged(ranging(1, 1, 9, { countMargin: 1 })).status]).toEqual(['pass', 'pass']);
});

test('a wrong range is shown beside the right one', () => {
  expect(judged(ranging(2, 1, 3))).toMatchObject({
    expected: '4-6',
    actual: '1-3',
    proof: [['page 2', 'Rows.']],
    explainedBy: expect.arrayContaining(['walk/no-duplicates']),
  });
});
