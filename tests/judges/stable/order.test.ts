import { expect, test } from 'vitest';
import { order } from '../../../suites/stable/order.js';
import { SAMPLE } from '../../support/story.js';
import { has, judgeBy, walk } from '../support.js';

const judged = judgeBy(order);
const [LIST, OTHER] = ['ab cd', 'ab dc'];
const visit = (session, pages, about = {}) => walk(pages, { purpose: 'reconnect', each: { session }, ...about });

test('equal walks pass, and so does one new order, as a change', () => {
  expect(judged([LIST, LIST])).toMatchObject({ status: 'pass', message: '2 walks gave the same order.' });
  expect(judged([LIST, OTHER])).toMatchObject({ status: 'pass', message: has('but for changes') });
});

test('an order that keeps changing gets a warning, at the first item that differs', () => {
  expect(judged([LIST, OTHER, LIST])).toMatchObject({
    status: 'warn',
    message: has('from item 3 on'),
    expected: has('"d"'),
    actual: '"c"',
    proof: [
      ['page 2 of one walk', 'd'],
      ['page 2 of the other', 'c'],
    ],
    explainedBy: ['walk/no-duplicates'],
  });
});

test('walks with other items are left to other checks', () => {
  expect(judged([LIST, 'a cd', LIST]).status).toBe('skip');
});

const TWO_TURNS = [visit(1, OTHER), visit(1, OTHER), visit(2, LIST)];

test('a new order on two connections gets a warning, for a list that the SDKs have a call for', () => {
  expect(judged([LIST, TWO_TURNS])).toMatchObject({ status: 'warn', message: has('two connections') });
  expect(judged([LIST, TWO_TURNS], { traits: { isCore: false } }).status).toBe('pass');
});

test.each([
  ['it comes once', [LIST, visit(1, OTHER), visit(2, OTHER)]],
  ['the items differ too', [LIST, visit(1, 'ab dx'), visit(2, LIST)]],
  ['it also changes on one connection', [LIST, TWO_TURNS, visit(2, LIST), visit(2, OTHER)]],
  ['a walk did not end as the first did', [LIST, TWO_TURNS, visit(3, [], SAMPLE)]],
  ['the list changes', [`${LIST}e`, LIST, TWO_TURNS]],
  ['the walks were made for something else', [LIST, visit(1, OTHER, { purpose: 'probe' }), visit(2, LIST)]],
])('a new order on a new connection passes if %s', (_name, steps) => {
  expect(judged(steps).status).toBe('pass');
});
