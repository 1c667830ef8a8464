import { expect, test } from 'vitest';
import { totals } from '../../../suites/tool/totals.js';
import { has, judgeBy, walk } from '../support.js';

const judged = (steps, tool = {}, traits = {}) =>
  judgeBy(totals)(steps, { kind: 'tool', traits: { position: 'none', tool: { name: 'search', ...tool }, ...traits } });
const stating = (ids, facts, about = {}) => walk([{ ids, facts }], about);
const smaller = (ids, facts) => stating(ids, facts, { purpose: 'resized' });

test.each([
  [{ total: 9 }, {}, '6 of 9 items cannot be read: the tool takes no position and no size'],
  [{ hasMore: true }, { sizes: { largest: 3 } }, 'the rest cannot be read: the tool takes no position, and size 3'],
])('a tool with no position that states %j gets a warning', (facts, traits, words) => {
  expect(judged(stating('abc', facts), {}, traits)).toMatchObject({ status: 'warn', message: has(words) });
});

test('it passes if a larger size reaches the rest', () => {
  expect(judged([stating('abc', { hasMore: false }), smaller('a', { hasMore: true })]).status).toBe('pass');
  expect(judged([stating('abc', { total: 3 }), smaller('a', { total: 3 })]).status).toBe('pass');
});

test('a search need only say that it has more', () => {
  expect(judged(stating('abc', { total: 9 }), { isSearch: true })).toMatchObject({
    status: 'pass',
    message: has('ranking'),
  });
});

test('a cursor that nothing takes fails, also in a search, and also at a smaller size', () => {
  const steps = [stating('abc', {}), smaller('a', { hasMore: true, isNextStated: true })];
  const { status, charges, shown } = judged(steps, { isSearch: true });
  expect([status, charges()]).toEqual(['fail', [{ kind: 'stranded', call: shown[0] }]]);
  expect(shown[0].answer.ids).toEqual(['a']);
});

test('a total that follows the size only counts the page', () => {
  expect(judged([stating('abc', { total: 3 }), smaller('a', { total: 1 })])).toMatchObject({
    status: 'warn',
    message: has('only counts each page'),
    proof: [
      ['page 1', 1],
      ['page 1 at a larger size', 3],
    ],
    explains: ['tool/cut'],
  });
});

test('a smaller number beside the only reply of an unpaged tool may count something else', () => {
  const statusOf = (isUnpaged) => judged(stating('abc', { total: 2 }), { isUnpaged }).status;
  expect([statusOf(true), statusOf(false)]).toEqual(['pass', 'fail']);
});
