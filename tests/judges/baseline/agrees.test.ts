import { describe, expect, test } from 'vitest';
import { agrees } from '../../../suites/baseline/agrees.js';
import { BUDGET, SAMPLE } from '../../support/story.js';
import { has, judgeBy, walk } from '../support.js';

const mask = (text) => text.replaceAll('S', '***');
function judged(steps, items, { isTarget = false, ...list } = {}) {
  const baseline = { source: 'the file', isTarget, lists: [{ method: 'prompts/list', items: [...items], ...list }] };
  return judgeBy(agrees)(steps, { terms: { baseline, mask } });
}
/** A walk with its items, which have the fields that `fieldsOf` gives for their name. */
const compared = (pages, fieldsOf = (_name) => ({})) =>
  walk(pages, { purpose: 'compare', contents: itemsOf(pages, fieldsOf) });
const itemsOf = (pages, fieldsOf) => [...pages.replaceAll(' ', '')].map((name) => ({ name, ...fieldsOf(name) }));
const seen = (pages, fieldsOf = undefined) => [pages, compared(pages, fieldsOf)];
const LIST = 'ab cd';

test('the check is skipped without a baseline of this list, and knows whether one was given', () => {
  expect(judgeBy(agrees)(LIST)).toMatchObject({ status: 'skip', message: has('No baseline') });
  expect(judged(LIST, '', { method: 'tools/list' })).toMatchObject({ status: 'skip', message: has('not in the file') });
  expect([{}, { baseline: {} }].map(agrees.given.isGiven)).toEqual([false, true]);
});

test.each([
  ['a sample', [walk(LIST, SAMPLE), compared(LIST)], '--max-pages'],
  ['a walk that did not end', [LIST, walk(LIST, { purpose: 'compare', ...BUDGET })], 'did not reach'],
])('%s cannot be compared', (_name, steps, words) => {
  expect(judged(steps, 'abcd')).toMatchObject({ status: 'inconclusive', message: has(words) });
});

test('the same items pass, and another order is noted', () => {
  expect(judged(seen(LIST), 'abcd')).toMatchObject({ status: 'pass', message: 'The 4 items agree with the file.' });
  expect(judged(seen(LIST), 'dcba')).toMatchObject({ status: 'pass', message: has('order differs') });
});

test.each([
  [LIST, true, 2, 'skip'],
  [LIST, true, 1, 'pass'],
  [LIST, false, 2, 'pass'],
  ['abcd', true, 1, 'pass'],
])('%s, against itself (%s) in %i pages, ends as %s', (pages, isTarget, inPages, status) => {
  expect(judged(seen(pages), 'abcd', { isTarget, pages: inPages }).status).toBe(status);
});

test('a missing item fails, with the items on either side of its place', () => {
  expect(judged(seen('abc de'), 'abcxd')).toMatchObject({
    status: 'fail',
    message: has('"x" is missing: it belongs between pages 1 and 2'),
    actual: '5 items: 1 missing, 1 extra, 0 changed',
    advice: undefined,
    proof: [
      ['page 1', 'c'],
      ['page 2', 'd'],
      ['the item in the baseline', 'x'],
    ],
    impact: has('1 missing item'),
    marks: { gaps: [{ page: 1, side: 'after' }], changed: [] },
    difference: { missing: [{ id: 'x', where: 'between pages 1 and 2' }], extra: [{ id: 'e', page: 2 }] },
  });
  expect(judged(seen(LIST), 'axbcd').proof).toEqual([
    ['page 1', 'b'],
    [has('baseline'), 'x'],
  ]);
});

test("a baseline server's own reply is shown: the page that holds the item, or the first for an extra one", () => {
  const replies = [0, 3].map((start) => ({ start, count: 3, request: { start } }));
  expect(judged(seen(LIST), 'abcxd', { replies }).shown.at(-1)).toBe(replies[1].request);
  expect(judged(seen(LIST), 'abc', { replies }).proof.at(-1)).toEqual([has('which lacks it')]);
});

test.each([
  [{ y: 1 }, '"x" is absent before "y"'],
  [{ x: 1 }, '"y" is absent at the end of the item'],
])('the page with the item %j says where %s', (fields, words) => {
  const baseline = itemsOf(LIST, () => ({ x: 1, y: 1 }));
  expect(
    judged(
      seen(LIST, () => fields),
      baseline,
    ).proof[0],
  ).toEqual([`page 1, where ${words}`, 'a']);
});

test('an extra item fails', () => {
  expect(judged(seen(LIST), 'abc')).toMatchObject({
    status: 'fail',
    message: has('"d" on page 2'),
    proof: [['page 2', 'd']],
  });
});

test('changed items fail, by the fields of the first', () => {
  const fields = { c: { x: 2, y: 2 }, d: { z: 2 } };
  const baseline = itemsOf(LIST, () => ({ x: 1 }));
  expect(
    judged(
      seen(LIST, (name) => ({ x: 1, ...fields[name] })),
      baseline,
    ),
  ).toMatchObject({
    status: 'fail',
    message: has('"c" on page 2 differs from the baseline in "x", "y".'),
    actual: has('2 changed'),
    advice: has('same code'),
    impact: has('wrong or missing fields'),
    proof: [
      ['page 2', 'c'],
      ['the item in the baseline', 'c'],
    ],
    marks: { changed: [2, 2] },
    difference: { changed: [{ id: 'c', page: 2, field: 'x', expected: '1', actual: '2' }, { expected: 'absent' }, {}] },
  });
});

test.each([
  ['an item left during the run', ['ab cde', seen(LIST)], 'abcde', 'inconclusive'],
  ['an item arrived during the run', ['ab c', seen(LIST)], 'abc', 'inconclusive'],
  ['an item left between two compared walks', [LIST, compared('ab cde'), compared(LIST)], 'abcde', 'inconclusive'],
  ['one left, and another was never there', ['ab cde', seen(LIST)], 'abcdex', 'fail'],
  ['one arrived, and another was always there', ['ab c', seen(LIST)], 'ab', 'fail'],
  ['only a walk at another size had it', [walk('abcde', { purpose: 'resized' }), seen(LIST)], 'abcde', 'fail'],
  ['only an unfinished walk lacked it', [seen(LIST), walk('ab', { purpose: 'compare', ...BUDGET })], 'abc', 'fail'],
  ['it comes and goes at a boundary', [LIST, 'a cd', LIST, compared('a cd')], 'abcd', 'fail'],
])('the verdict on a difference when %s', (_name, steps, items, status) => {
  expect(judged(steps, items)).toMatchObject({ status, difference: { counts: {} } });
});

describe('a field that differs from the baseline', () => {
  const at = (time) => () => ({ time });
  const moving = (names) => (name) => ({ time: names.includes(name) ? 2 : 1 });
  const after = (earlier, later, pages = 'abc') =>
    judged([seen(pages, earlier), compared(pages, later)], itemsOf(pages, at(0)));

  test('is left out if it also differs between our walks, in a third of the items', () => {
    expect(after(at(1), moving('a'))).toMatchObject({ status: 'pass', message: has('"time"') });
    expect(after(at(1), moving('a'), 'abcd').difference.counts.changed).toBe(3);
    expect(after(at(1), at(1)).difference.counts.changed).toBe(3);
  });

  test('is not left out where it is gone in both walks', () => {
    const goneInB = (time) => (name) => (name === 'b' ? {} : { time });
    expect(after(goneInB(1), goneInB(2)).difference.changed).toMatchObject([{ id: 'b', actual: 'absent' }]);
  });

  test('is not left out where the baseline lacks it and it holds still', () => {
    const baseline = [
      { name: 'a', time: 0 },
      { name: 'b', time: undefined },
    ];
    const steps = [seen('ab', at(1)), compared('ab', moving('a'))];
    expect(judged(steps, baseline).difference.changed).toMatchObject([{ id: 'b', expected: 'absent' }]);
  });
});

test.each([
  ['an identity whose secret this run lacks', 'ab', ['***', 'x'], {}, 'inconclusive'],
  ['an identity that is only missing', 'a', ['a', '***'], {}, 'fail'],
  ['an identity that is masked here too', 'aS', ['a', 'x***'], {}, 'fail'],
  ['one that is masked here too, beside one that is not', 'aS', ['x***'], {}, 'inconclusive'],
  ['a field whose secret this run lacks', 'a', [{ name: 'a', key: '***', x: 1 }], { key: 'k' }, 'inconclusive'],
  ['a field that is gone', 'a', [{ name: 'a', key: '***' }], {}, 'fail'],
  ['a field that is masked here too', 'a', [{ name: 'a', key: '***' }], { key: 'Sx' }, 'fail'],
])('the verdict on a masked baseline with %s', (_name, pages, items, fields, status) => {
  const outcome = judged(
    seen(pages, () => fields),
    items,
    { isMasked: true },
  );
  expect(outcome).toMatchObject({ status, difference: { counts: {} } });
});

test('a walk that lacks only the end of the list is told to look for a cap, and how much it lacks', () => {
  expect(judged(seen(LIST), 'abcdef')).toMatchObject({ message: has('In all, 2 items'), advice: has('a cap') });
  expect(judged(seen(LIST), 'abxcde').advice).toBeUndefined();
});
