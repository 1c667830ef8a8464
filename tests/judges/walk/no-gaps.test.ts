import { expect, test } from 'vitest';
import { UNSTEADY_ADVICE } from '../../../suites/advice.js';
import { noGaps } from '../../../suites/walk/no-gaps.js';
import { page, refusal } from '../../support/story.js';
import { forged, has, judgeBy, request } from '../support.js';

const judged = judgeBy(noGaps);
const LIST = 'ab cd ef';
const probe = (after, ids) => forged('neighbour', `near ${after}`, page(ids), { after, keepsScope: true });
const scenario = (ids) => request(page(ids), { purpose: 'scenario' });
const around = (...steps) => [LIST, steps, LIST, steps];
const after = (number) => ({ page: number, side: 'after' });

test.each([
  ['every boundary was probed', [LIST, probe(1, 'bc'), probe(3, 'de')], 'all 2 page boundaries'],
  [
    'one was',
    [LIST, probe(3, 'de'), probe(1, ''), forged('edit', 'x', page('b'), { after: 1 })],
    'a sample of 1 of the 2',
  ],
  ['the list changes', [LIST, `${LIST}g`, probe(1, 'bc')], 'on the items that stayed'],
  ['an item was seen only after the last walk', [LIST, probe(1, 'xc'), probe(1, 'xc')], '1 walk agree,'],
  ['only the order is unsteady', [LIST, 'ba cd ef', LIST, probe(1, 'bc')], '3 walks agree,'],
])('a pass says how far it looked when %s', (_name, steps, words) => {
  expect(judged(steps)).toMatchObject({ status: 'pass', message: has(words) });
});

test('with no probe served, a pass asks for a baseline, unless there is another way to look', () => {
  const steps = [LIST, forged('neighbour', 'x', refusal())];
  expect(judged(steps)).toMatchObject({ status: 'pass', uncovered: has('baseline') });
  expect(judged(steps, { terms: { baseline: {} } }).uncovered).toBeUndefined();
  expect(judged(steps, { traits: { sizes: {} } }).uncovered).toBeUndefined();
});

test('one page has no boundary to lose an item at', () => {
  expect(judged('ab').status).toBe('skip');
});

test('an item that is served before and after a walk that lacks it fails, at its earliest place', () => {
  expect(judged(around(probe(3, 'ye'), probe(1, 'xc')))).toMatchObject({
    status: 'fail',
    message: has('"x", which belongs between pages 1 and 2'),
    expected: has('"near 1"'),
    actual: has('lacks 2 items: "x", "y"'),
    advice: undefined,
    proof: [
      ['page 1', 'b'],
      ['page 2', 'c'],
      ['the probe', 'x'],
    ],
    marks: { gaps: [after(1), after(2)], unprobed: [] },
    explainedBy: ['baseline/agrees', 'tool/page-size', 'tool/totals'],
  });
});

test('a probe is a better witness than a scenario, and unprobed boundaries may hide more', () => {
  expect(judged(around(scenario('bx'), probe(3, 'ye')))).toMatchObject({
    message: has('"y"'),
    actual: has('at least 2 items'),
    marks: { unprobed: [1] },
  });
});

test('only a loss after the last page is put down to the missing cursor', () => {
  expect(judged(around(probe(5, 'x')))).toMatchObject({
    advice: has('Give a cursor'),
    proof: [
      ['page 3', 'f'],
      ['the probe', 'x'],
    ],
  });
  expect(judged(around(probe(4, 'exf')))).toMatchObject({ message: has('inside page 3'), advice: undefined });
});

test('an item that was seen once counts beside a proven loss, but only in a still list', () => {
  const steps = [around(probe(1, 'xc')), probe(3, 'ye')];
  expect([judged(steps).actual, judged([`${LIST}g`, steps]).actual]).toEqual([has('2 items'), has('1 item:')]);
});

test('an item that comes and goes at a boundary fails', () => {
  expect(judged([LIST, 'ab d ef', LIST, 'ab d ef'])).toMatchObject({
    status: 'fail',
    message: has('"c" comes and goes: it is in 2 of 4 walks'),
    actual: has('1 item came and went: "c"'),
    advice: UNSTEADY_ADVICE,
    proof: [['page 2 of one walk', 'c'], ['page 2 of another']],
    marks: { gaps: [after(1)] },
  });
});

test('that loss is marked in the walk that has it, also where the latest walk is whole', () => {
  expect(judged(['ab d ef', LIST, 'ab d ef', LIST])).toMatchObject({
    walk: { blocks: [{ lostAfter: 1 }, {}, {}] },
    items: [{ ids: ['c'] }],
  });
});

test('in a shuffling list the witness is an item that came back, or else the last one to differ', () => {
  expect(judged([LIST, 'ba d ef', LIST, 'ba cd e']).message).toMatch(/^"c"/);
  expect(judged([LIST, 'ba cd e', 'ab c e', 'ba c']).message).toMatch(/^"e"/);
});
