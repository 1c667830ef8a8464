import { expect, test } from 'vitest';
import { pageSize } from '../../../suites/tool/page-size.js';
import { replies } from '../../support/replies.js';
import { BUDGET, page, refusal, SAMPLE } from '../../support/story.js';
import { broken, has, judgeBy, TURBULENT, times, walk } from '../support.js';

const SIZES = { smallest: 1, usual: 2, largest: 5, optional: true };
const judged = (steps, traits = {}) => judgeBy(pageSize)(steps, { kind: 'tool', traits: { sizes: SIZES, ...traits } });
const LIST = 'ab cd e';
const largest = (pages = 'abcde', about = {}) => walk(pages, { purpose: 'largest size', sizes: [5], ...about });
const sized = (sizes, pages, about = {}) => walk(pages, { purpose: 'resized', sizes, ...about });
const unserved = broken([], refusal(), { purpose: 'resized', sizes: [1] });
const twice = (step, reference = largest()) => [LIST, reference, step, reference, step, reference];
const skipping = sized([2], 'ab de');

test('a tool with no size is skipped, and a turbulent one is inconclusive', () => {
  expect([judged(LIST, { sizes: undefined }).status, judged(TURBULENT).status]).toEqual(['skip', 'inconclusive']);
});

test('a pass says whether the sizes were compared', () => {
  expect(judged(twice(sized([3], 'ab cde')))).toMatchObject({ status: 'pass', message: has('size 5') });
  expect(judged([LIST, sized([3], 'abc de')])).toMatchObject({
    status: 'pass',
    message: expect.not.stringContaining('5'),
  });
});

test('a pass needs half of the sequences served', () => {
  const statuses = [1, 2].map((amount) => judged([LIST, sized([2], LIST), times(amount, unserved)]).status);
  expect(statuses).toEqual(['pass', 'inconclusive']);
});

test('the earliest page that is longer than asked fails, also at the largest size', () => {
  expect(judged([LIST, sized([1], 'a b cd'), sized([2], 'a bcd')], { position: 'offset' })).toMatchObject({
    status: 'fail',
    expected: has('2 items'),
    actual: has('3 items'),
    proof: [['page 2']],
  });
  expect(judged([LIST, largest('abcdef')]).status).toBe('fail');
});

test('a size that holds on page 1, but not beside a cursor, is a warning that hides no loss', () => {
  const longer = sized([2], 'ab cde');
  expect(judged([LIST, longer])).toMatchObject({ status: 'warn', message: has('not beside a cursor') });
  expect(judged([twice(sized([1], 'a c d e')), longer])).toMatchObject({ status: 'fail', message: has('"b"') });
});

test('a size that repeats an item fails', () => {
  expect(judged(twice(sized([3], 'abc cde')))).toMatchObject({
    status: 'fail',
    message: 'With size 3, "c" comes twice.',
    proof: [
      ['page 1 with size 3', 'c'],
      ['page 2 with size 3', 'c'],
    ],
  });
});

test('sizes that lose an item twice fail, beside the largest size', () => {
  expect(judged(twice(skipping))).toMatchObject({
    status: 'fail',
    message: has('"c" never comes'),
    expected: '"c" between pages 1 and 2',
    actual: 'a walk without "c"',
    advice: has('last item'),
    proof: [
      ['page 1 with size 2', 'b'],
      ['page 2 with size 2', 'd'],
      ['page 1 with size 5', 'c'],
    ],
    explainedBy: ['walk/terminates', 'walk/no-duplicates', 'walk/cursor-accepted'],
  });
  expect(judged(twice(skipping), { position: 'offset' })).toMatchObject({ status: 'fail', advice: undefined });
});

test.each([
  ['it comes once', [LIST, largest(), skipping, largest()], {}],
  ['it comes at two places', [LIST, largest(), skipping, sized([2], 'ab ce'), largest()], {}],
  ['it comes at two sizes', [LIST, largest(), skipping, sized([3], 'abd e'), largest()], {}],
  ['no reference follows', [LIST, largest(), skipping, skipping], {}],
  ['no reference precedes', [LIST, skipping, skipping, largest()], {}],
  ['the references differ', [LIST, largest(), skipping, skipping, largest('abcdx')], {}],
  ['the later reference ends before it', [LIST, largest('abc', SAMPLE), skipping, skipping, largest('ab', SAMPLE)], {}],
  ['no reference is whole', twice(skipping, largest('abcde', BUDGET)), {}],
  ['the order is unsteady anyway', [LIST, 'ba cd e', twice(skipping)], {}],
  ['the tool takes no position', twice(skipping), { position: 'none' }],
])('a departure is not charged if %s', (_name, steps, traits) => {
  expect(judged(steps, traits).status).toBe('pass');
});

test('the witness has the fewest sizes, and then the earliest item', () => {
  const steps = [sized([1, 2], 'x'), sized([3], 'abc e'), skipping, sized([4], 'abcd x'), largest('abcde', BUDGET)];
  expect(judged(twice(steps)).message).toContain('size 2,');
});

test.each([
  [undefined, 'the usual size'],
  [[null], 'size left out'],
  [[2, 3], 'the sizes 2, 3'],
])('the sizes %j are called "%s"', (sizes, words) => {
  expect(judged(twice(sized(sizes, 'ab de'))).message).toContain(words);
});

test.each([
  [
    'too soon',
    'ab cd',
    { expected: has('"e" after'), actual: has('the end'), message: has('With size 2, the result ends') },
  ],
  [
    'too soon at the largest size',
    'ab cd ef',
    { expected: has('"f" after'), actual: has('the end'), message: has('With size 5, the result ends') },
  ],
])('a result that ends %s fails, unless a wrong total explains it', (_name, pages, evidence) => {
  expect(judged(twice(sized([2], pages)))).toMatchObject({
    status: 'fail',
    ...evidence,
    advice: has('there is more'),
    explainedBy: expect.arrayContaining(['tool/totals']),
  });
});

test.each([
  ['ends early', sized([2], 'ab'), ['c', 'd', 'e'], 'at least 3 items', [{ lostAfter: 3 }]],
  ['skips an item', sized([2], 'ab d', SAMPLE), ['c'], 'at least 1 item', [{ lostAfter: 1 }, { lostAfter: 0 }]],
])('a size that %s is drawn beside the largest, with what it loses', (_name, step, ids, amount, blocks) => {
  expect(judged(twice(step))).toMatchObject({
    message: has(`loses ${amount}`),
    items: [{ what: 'lost', ids }],
    walk: { label: 'With size 2', blocks },
    reference: { label: 'With size 5', blocks: [{ items: 5 }] },
    marks: { gaps: [] },
  });
});

test('the largest size may be the one that loses, and the usual walk may lose too', () => {
  expect(judged(twice(sized([2], 'ab cd ef')))).toMatchObject({
    walk: { label: 'With size 5', blocks: [{ lostAfter: 1 }] },
    marks: { gaps: [{ page: 3, side: 'after' }] },
  });
});

test.each([
  ['a whole walk', sized([2], 'ba dc e')],
  ['a sample', sized([2], 'ae b', SAMPLE)],
])('%s in another order is a warning, and no loss', (_name, step) => {
  expect(judged(twice(step))).toMatchObject({ status: 'warn', message: has('the same items come in another order') });
});

test('a call beyond the end that gets nothing points to a limit that is applied first', () => {
  const ending = (pages) => (s) => {
    sized([2], pages)(s).ending.beyond = s.request(page(''), { cursor: 'beyond' });
  };
  const early = judged(twice(ending('ab')));
  expect([early.advice, early.proof[1]]).toEqual([has('position first'), [expect.any(String), 'beyond']]);
  expect(judged(twice(ending('ab de'))).advice).toContain('last item');
});

const onDays = (days) => replies((id) => ({ day: days['abcde'.indexOf(id)] }));

test.each([
  ['is lost at a tie', [2], 'ab de', true],
  ['is lost at a tie, at the usual size', undefined, 'ab de', true],
  ['is lost elsewhere', [3], 'abc e', false],
  ['only comes later', [2], 'ab dc e', false],
  ['is lost at size 1, and at no other boundary', [1], 'a b d e', true],
  ['is lost with all after it', [2], 'ab', false],
])('whether ties are blamed when an item %s', (_name, sizes, pages, isTie) => {
  expect(judged([twice(sized(sizes, pages)), onDays([1, 2, 2, 3, 4])]).advice.includes(' tie ')).toBe(isTie);
});

test.each([
  ['one at each boundary', [1, 1, 2, 2, 3], 'a c e', false],
  ['the rest of a run', [1, 1, 1, 2, 2], 'a d', true],
  ['two, of which one ties', [1, 1, 2, 2, 3], 'a d', false],
])('whether ties are blamed when size 1 skips %s, and no walk gets past a boundary', (_name, days, pages, isTie) => {
  expect(judged([twice(sized([1], pages)).with(0, 'abcde'), onDays(days)]).advice.includes(' tie ')).toBe(isTie);
});

test('page numbers that differ from the first item on point to where the first page starts', () => {
  expect(judged(twice(sized([2], 'cd e')), { position: 'page' }).advice).toContain('(page - 1) * size');
});
