import { expect, test } from 'vitest';
import { acrossConnections } from '../../../suites/stable/reconnect.js';
import { failure, page, refusal } from '../../support/story.js';
import { CONTROL, experiment, has, judgeBy, request, times, walk } from '../support.js';

const judged = judgeBy(acrossConnections);
const LIST = 'ab cd';
const visits = (...lists) => lists.map((pages, n) => walk(pages, { purpose: 'reconnect', each: { session: n + 1 } }));
const carried = (answer) => request(answer, { purpose: 'carried', cursor: '2', start: 2 });

test('a pass says whether an old cursor was taken', () => {
  expect(judged([LIST, visits(LIST), carried(page('cd'))])).toMatchObject({
    status: 'pass',
    message: has('old cursor'),
  });
  expect(judged([LIST, visits(LIST), carried(refusal())]).message).toMatch(/same list\.$/);
});

test('a list that varies on one connection is skipped, unless only its order does', () => {
  expect([judged([LIST, 'a cd', LIST]).status, judged([LIST, 'ba cd', LIST]).status]).toEqual(['skip', 'pass']);
});

test.each([
  ['ab cy', 'lacks "x"; adds "y"', ['page 2 on one connection', 'x'], ['page 2 on the next', 'y']],
  ['ab c', 'lacks "x"', ['page 2 on one connection', 'x'], ['page 1 on the next']],
  ['ab cxy', 'adds "y"', ['page 1 on one connection'], ['page 2 on the next', 'y']],
])('a third new connection with other items, %s, fails', (last, actual, ...proof) => {
  expect(judged([LIST, visits('ab cw', 'ab cx', last)])).toMatchObject({ status: 'fail', actual, proof });
});

const VARYING = visits('ab cw', 'ab cx', 'ab cy');

test.each([
  ['there were only two', [LIST, VARYING.slice(0, 2)], {}],
  ['two of them agree', [LIST, visits('ab cw', 'ab wc', 'ab cy')], {}],
  ['the list changes anyway', [`${LIST}e`, LIST, VARYING], {}],
  ['it is a list of an extension', [LIST, VARYING], { isCore: false }],
])('other items on new connections pass if %s', (_name, steps, traits) => {
  expect(judged(steps, { traits }).status).toBe('pass');
});

test.each([
  ['refused', 'warn', 'is refused'],
  ['down', 'fail', 'brings down'],
  ['timeout', 'fail', 'gets no answer'],
])('an old cursor that is always "%s" ends as %s', (kind, status, words) => {
  expect(judged([LIST, experiment('carried', failure(kind), { about: { cursor: '2' } })])).toMatchObject({
    status,
    message: has(words),
    steps: [has('page 1'), has('anew'), has('cursor')],
    proof: [CONTROL, ['the old cursor', '2']],
  });
});

const moved = carried(page('ab', '2'));

test('an old cursor that gives another page twice gets a warning', () => {
  expect(judged([LIST, walk('x', { purpose: 'probe' }), visits(LIST), moved, moved])).toMatchObject({
    status: 'warn',
    expected: has('"c"'),
    actual: has('"a"'),
    proof: [
      ['page 2 on the old connection', 'c'],
      ['the old cursor', 'a'],
    ],
    explainedBy: ['stable/replay'],
  });
});

test.each([
  ['it does so once', [LIST, moved, carried(page('cd')), request(page('ab', '2'), { start: 2 })]],
  ['the new connection has its own order', [LIST, visits('cd ab'), times(2, moved)]],
  ['the list changes', [`${LIST}e`, LIST, times(2, moved)]],
])('another page for an old cursor passes if %s', (_name, steps) => {
  expect(judged(steps).status).toBe('pass');
});
