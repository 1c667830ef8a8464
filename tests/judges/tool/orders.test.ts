import { expect, test } from 'vitest';
import { toolOrders } from '../../../suites/tool/orders.js';
import { failure, looping, refusal, SAMPLE, stalling } from '../../support/story.js';
import { broken, has, judgeBy, TOOL, times, walk } from '../support.js';

const judged = judgeBy(toolOrders, { ...TOOL, traits: { orders: ['desc'] } });
const [LIST, REVERSED] = ['ab cd ef', 'fe dc ba'];
const CHANGING = [`${LIST}g`, LIST];
const ORDER = { purpose: 'order', variant: 'desc' };
const desc = (pages, about = {}) => walk(pages, { ...ORDER, ...about });
const twice = (pages, about) => times(2, desc(pages, about));
const failing = (pages, answer, rounds = 8) => times(2, broken(pages, answer, { ...ORDER, rounds }));

test.each([
  ['there is no other order', [LIST], { traits: {} }, 'no other order'],
  [
    'the tool gives only its first results',
    ['ab', twice('fe')],
    { traits: { orders: ['desc'], position: 'none' } },
    'no position',
  ],
  ['the usual walk is a sample', [walk(LIST, SAMPLE), twice('fe')], {}, 'whole walks'],
  ['the usual walks differ', [LIST, 'ab de f', LIST, twice('fe')], {}, 'even in one order'],
  ['the order is refused outright', [LIST, failing([], refusal())], {}, 'No walk'],
  ['the other walk is a sample', [LIST, twice('fe', SAMPLE)], {}, 'No walk'],
  ['noise could explain a refusal', [LIST, failing('fe', refusal(), 2)], {}, 'No walk'],
  ['a cursor gets no answer', [LIST, failing('fe', failure('timeout'))], {}, 'No walk'],
  ['a change could explain a refusal', [CHANGING, failing('fe', refusal())], {}, 'No walk'],
])('it is skipped if %s', (_name, steps, options, words) => {
  expect(judged(steps, options)).toMatchObject({ status: 'skip', message: has(words) });
});

test.each([
  ['the same items', [LIST, twice(REVERSED)], 'pass'],
  ['a loss in the only walk', [LIST, desc('fe dc b')], 'skip'],
  ['a loss in one walk, between usual walks that agree', [LIST, desc('fe dc b'), LIST], 'fail'],
  ['a loss in one walk of two', [LIST, desc('fe dc b'), desc(REVERSED)], 'pass'],
  ['a whole walk after one that was cut short', [LIST, desc('fe', SAMPLE), desc(REVERSED)], 'pass'],
  ['a loss in each of two orders', [LIST, desc('fe dc b'), desc('fe dc b', { variant: 'name' })], 'skip'],
  ['two different losses in a still list', [LIST, desc('fe dc b'), desc('fe dc a')], 'fail'],
  ['those in a changing list', [CHANGING, desc('fe dc b'), desc('fe dc a')], 'pass'],
  ['the same loss twice in a changing list', [CHANGING, twice('fe dc b')], 'fail'],
  ['the loss of an item that has left', [CHANGING, twice(REVERSED)], 'pass'],
  ['an item that has since arrived', [LIST, twice(`g${REVERSED}`), `${LIST}g`], 'pass'],
  ['a further item once in a changing list', [CHANGING, desc(`x${REVERSED}`), desc(REVERSED)], 'pass'],
  ['a further item twice in a changing list', [CHANGING, twice(`x${REVERSED}`)], 'fail'],
  ['a repeat in a changing list', [CHANGING, twice('fe ed cb a')], 'pass'],
])('the verdict on %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test('a repeat passes where two items may be equal', () => {
  expect(judged([LIST, twice('fe ed cb a')], { traits: { orders: ['desc'], hasEqualItems: true } }).status).toBe(
    'pass',
  );
});

test('a pass names the orders, and says if there are more', () => {
  const steps = [LIST, desc(REVERSED), desc(LIST, { variant: 'name' })];
  const messageOf = (...orders) => judged(steps, { traits: { orders } }).message;
  expect(messageOf('desc', 'name')).toMatch(/desc, and with name\.$/);
  expect(messageOf('desc', 'name', 'age')).toContain('2 of the 3');
  const uncoveredOf = (...orders) => judged(steps, { traits: { orders } }).uncovered;
  expect([uncoveredOf('desc', 'name'), uncoveredOf('desc', 'name', 'age')]).toEqual([undefined, has('not walked')]);
});

const on = (number, ...focus) => [`page ${number} with desc`, ...focus];
const usually = (number, id) => [`page ${number} in the usual order`, id];

test.each([
  ['never ends', twice('fe dc fe dc', looping(2)), 'after page 2', [on(2), on(3, 'f')]],
  ['never ends', twice('fe dc  ', stalling(2)), 'after page 2', [on(2), on(4)]],
  ['page 3 is refused', failing('fe dc b', refusal()), '-32602', [on(3, '5'), [has('after it'), '5']]],
  ['"c" never comes', twice('fe d b a'), '5 items in 4 pages, without "c"', [on(2), on(3), usually(2, 'c')]],
  ['"a" never comes', twice('fe dc b'), 'without "a"', [on(3), usually(1, 'a')]],
  ['"a" never comes', twice('f e d'), 'without "a", "b", "c"', [on(3), usually(1, 'a')]],
  ['"x" comes, which', twice('fe dxc ba'), '7 items in 3 pages', [on(2, 'x')]],
  ['"e" comes twice', twice('fe dc bea'), '6 items in 3 pages', [on(1, 'e'), on(3, 'e')]],
])('a finding says %j and shows where', (words, steps, actual, proof) => {
  expect(judged([LIST, steps])).toMatchObject({
    status: 'fail',
    message: expect.stringMatching(`^With desc, .*${words}`),
    expected: has('6 items'),
    actual: has(actual),
    proof,
    explainedBy: expect.arrayContaining(['walk/no-gaps']),
  });
});
