import { expect, test } from 'vitest';
import { SORT_EXTREMES } from '../../../harness/paging/cursors/garbage.js';
import { rejected } from '../../../suites/forged/rejected.js';
import { looping, page, refusal } from '../../support/story.js';
import { forged, has, judgeBy, MUST_REFUSE, request, TOOL, walk, withCursors } from '../support.js';

const judged = judgeBy(rejected);
const FIRST = page('ab', '2');
const garbage = (cursor, answer = FIRST) => forged('garbage', cursor, answer);
const EXTREMES = [SORT_EXTREMES.low, ...SORT_EXTREMES.high].map((cursor) => garbage(cursor));

test('garbage that is served fails, by its shortest cursor', () => {
  const outcome = judged(['ab cd', garbage('?', refusal()), garbage('xx'), garbage('xxx')]);
  expect(outcome).toMatchObject({
    status: 'fail',
    expected: 'error -32602',
    actual: has('2 items from "a"'),
    advice: undefined,
    proof: [['the garbage cursor', 'xx']],
    explainedBy: [],
  });
  expect(outcome.basis).toBeUndefined();
});

test('a tool is advised to use isError, and tasks/list is held to a MUST', () => {
  expect(judged(['ab cd', garbage('x'), EXTREMES], TOOL)).toMatchObject({
    expected: 'isError: true',
    advice: has('isError'),
  });
  expect(judged(['ab cd', garbage('x')], MUST_REFUSE).basis).toMatchObject({ level: 'MUST', url: has('2025-11-25') });
});

test('a tool is not accused before the extremes have shown that its cursor is no sort key', () => {
  expect(judged(['ab cd', garbage('x')], TOOL)).toMatchObject({ status: 'skip', message: has('sort key') });
});

test('a list that never pages gets only a minor warning', () => {
  expect(judged(['ab', garbage('x')])).toMatchObject({ status: 'warn', minor: true, advice: has('-32602') });
  expect(judged(['ab', garbage('x'), EXTREMES], TOOL)).toMatchObject({ status: 'warn', advice: has('isError') });
});

test('a server that ignores every cursor has that one fault, and one that loops later has two', () => {
  expect(judged([walk('ab ab', looping(1)), garbage('x')]).explainedBy).toEqual(['walk/terminates']);
  expect(judged([walk('ab cd ab', looping(2)), garbage('x')]).explainedBy).toEqual([]);
});

const KEYS = walk(withCursors('b0', 'b1'));
const ENCODED = walk(withCursors(btoa('after:b0'), btoa('after:b1')));
const [low, END] = [garbage('!!!'), page('')];

test.each([
  ['the extremes land at either end', [KEYS, low, garbage('~~~', END)], 'skip'],
  ['the high one has only items', [KEYS, low, garbage('~~~', page('ab'))], 'skip'],
  ['the high one has only a cursor', [KEYS, low, garbage('~~~', page('', 'x'))], 'skip'],
  ['the order is that of a dictionary', [KEYS, low, garbage('~~~'), garbage('zzzzzzzz', END)], 'skip'],
  ['the list has one page, in such an order', ['ab', low, garbage('~~~'), garbage('zzzzzzzz', END)], 'skip'],
  ['encoded keys land at either end', [ENCODED, low, garbage('~~~', END)], 'skip'],
  ['only letters decode to a high key', [ENCODED, low, garbage('~~~'), garbage('zzzzzzzz', END)], 'fail'],
  ['only letters are a high offset', ['ab cd ef', low, garbage('~~~'), garbage('zzzzzzzz', END)], 'fail'],
  ['both extremes get the first page', [KEYS, low, garbage('~~~')], 'fail'],
  ['the low one is refused', [KEYS, garbage('!!!', refusal()), garbage('~~~', END)], 'fail'],
  ['the list is empty, and cannot show it', ['', garbage('!!!', END), garbage('~~~', END)], 'skip'],
  ['the list is empty, and the high one is refused', ['', garbage('!!!', END)], 'warn'],
  ['the list is two empty pages', [' ', garbage('!!!', END), garbage('~~~', END)], 'fail'],
  ['the list has one page, which both get', ['ab', low, garbage('~~~')], 'warn'],
])('the verdict on a cursor that may be a sort key, when %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test('a list of one page that has lost its last item since cannot show a sort key either', () => {
  const emptied = walk('', { purpose: 'checkup' });
  const extremes = [garbage('!!!', END), garbage('~~~', END)];
  expect([judged(['a', extremes]).status, judged(['a', extremes, emptied]).status]).toEqual(['warn', 'skip']);
});

test('a race may explain it only where the cursor could be a plain key, and the extremes overlapped', () => {
  const causesOf = (list, overlapped) =>
    judged([
      list,
      request(FIRST, { purpose: 'forgery', cursor: '!!!', forgery: { kind: 'garbage', cursor: '!!!' }, overlapped }),
    ]).explainedBy;
  expect([causesOf(KEYS, true), causesOf(KEYS, false), causesOf(ENCODED, true)]).toEqual([
    ['stable/concurrent'],
    [],
    [],
  ]);
});
