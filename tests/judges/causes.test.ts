import { expect, test } from 'vitest';
import { causeOfLoss, withCause } from '../../suites/causes.js';
import { historyOf, walked } from '../history/support.js';
import { replies } from '../support/replies.js';
import { numbered } from '../support/story.js';
import { has } from './support.js';

const ALL = 'abcdefgh';

/** Why a walk of these pages lacks items of the whole list, whose items are due on these `days`. */
function causeOf(pages, { sizes = [2], days = [], all = ALL, kind = 'tool', position = 'cursor' } = {}) {
  const fieldsOf = (id) => ({ site: 'home', due: days[all.indexOf(id)] });
  const history = historyOf([walked(pages, { sizes }), walked([all]), replies(fieldsOf)], {
    kind,
    traits: { position },
  });
  return causeOfLoss(history, ...history.walks);
}

test('items with a null key', () => {
  const days = [1, 2, 3, 4, 5, 6, null, null];
  expect(causeOf('ab cd ef', { days })).toMatchObject({ remark: has('null for due'), tellingField: ['due'] });
});

test.each([
  ['only one is lost', 'ab cd ef g', [1, 2, 3, 4, 5, 6, 7, null]],
  ['others with null do come', 'ab cd ef', [1, 2, null, null, null, 6, null, null]],
  ['one of them has a key', 'ab cd ef', [1, 2, 3, 4, 5, 6, 7, null]],
])('null is not blamed if %s', (_name, pages, days) => {
  expect(causeOf(pages, { days })).toBeUndefined();
});

test('items that tie with the end of a page, in the field by which the list is sorted', () => {
  const days = [1, 2, 2, 2, 3, 4, 5, 6];
  expect(causeOf('ab ef gh', { days })).toMatchObject({ remark: has('same due'), tellingField: ['due'] });
});

test.each([
  ['the list is not sorted by that field', [1, 2, 2, 2, 1, 4, 5, 6]],
  ['the next item of the tie does come', [1, 2, 2, 2, 2, 4, 5, 6]],
  ['all items have that value', [2, 2, 2, 2, 2, 2, 2, 2]],
])('a tie is not blamed if %s', (_name, days) => {
  expect(causeOf('ab ef gh', { days })).toBeUndefined();
});

test('a page number in the cursor, also where the lost items happen to tie', () => {
  const options = { sizes: [2, 3], days: [1, 2, 2, 3, 4, 5, 6, 7] };
  expect(causeOf('ab def', options).remark).toContain('the cursor holds a page number');
  expect(causeOf('ab def', { sizes: [2, 3], position: 'offset' })).toBeUndefined();
});

test('a page that is trimmed after the cut, if every loss follows a short one', () => {
  expect(causeOf('ab def gh', { sizes: [3], position: 'offset' }).advice).toContain('filtered or trimmed');
  expect(causeOf('ab def h', { sizes: [3], position: 'offset' })).toBeUndefined();
});

test('a short page is not taken for a page number in the cursor, where the size never changed', () => {
  expect(causeOf('ab def gh', { sizes: [3] }).advice).toContain('filtered or trimmed');
});

test('a cap, if the walk ends at a round number', () => {
  const endingAt = (pages) => causeOf(numbered(pages, 10), { sizes: [10], all: numbered(1, 70)[0] });
  expect([endingAt(5)?.remark, endingAt(6)]).toEqual(['The walk ends after exactly 50.', undefined]);
});

test('with no sign there is no guess, and the general fix stays', () => {
  const finding = { status: 'fail', message: 'It loses.', advice: 'In general.' };
  expect(withCause(finding, causeOf('ab de gh'))).toEqual(finding);
  expect(withCause(finding, { remark: 'Here is why.', advice: 'Do this.' })).toMatchObject({
    message: 'It loses. Here is why.',
    advice: 'Do this.',
  });
});

test('no tie, if a page of the walk has gone on in the middle of one', () => {
  const days = [1, 1, 1, 1, 2, 2, 2, 2];
  expect(causeOf('ab ef', { days })?.remark).toContain('the same due');
  expect(causeOf('ab cd ef', { days })).toBeUndefined();
});
