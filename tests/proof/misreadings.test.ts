import { describe, expect, test } from 'vitest';
import { byCursor, call, holds, item, page, rows, taking } from './support.js';

// Each pair is a true fault, and a correct tool that was read so that it looks the same.

function isLost(write, whole, { others = [], isWhole = true, marks = item('c') } = {}) {
  const [earlier, walk, later] = [whole(), write(), whole()];
  return holds({ kind: 'lost', item: marks, walk, isWhole, seenIn: [earlier, later] }, { others });
}
const whole = () => page({ cursor: undefined, limit: 9 }, 'abcde');

describe('the start of a walk has passed an item', () => {
  const sample = () => [page({ cursor: undefined }, 'ad', { nextCursor: 'tok1' })];

  test('by the order of one array, and not by that of two', () => {
    const inTwo = () =>
      call({ limit: 9 }, { open: rows('abc'), closed: rows('de') }, { items: [...'abcde'].map(item) });
    expect([whole, inTwo].map((large) => isLost(sample, large, { isWhole: false }))).toEqual([true, false]);
  });

  test('not by the order of another sort', () => {
    expect(isLost(sample, () => page({ limit: 9, sort: 'due' }, 'abcde'), { isWhole: false })).toBe(false);
  });
});

test('a lone page is no end if a field like one of its own has led on', () => {
  const lone = () => [page({ cursor: undefined }, 'ab', { resume: { pk: 'b' } })];
  const keyed = (beside) => [page({ cursor: undefined }, 'a', beside), page({ cursor: { pk: 'a' } }, 'b')];
  const endsFor = (others) =>
    isLost(lone, () => page({ cursor: undefined, limit: 9 }, 'abcde', { resume: { pk: 'e' } }), { others });
  expect([endsFor([]), endsFor(keyed({ resume: { pk: 'a' } }))]).toEqual([true, false]);
});

test('paging backward ends where there is no previous page', () => {
  const back = (before, letters, hasPreviousPage) => ({
    ...page({ before }, letters, { hasNextPage: true, hasPreviousPage, startCursor: `at-${letters[0]}` }),
    positionPath: ['before'],
  });
  const walkTo = (goesOn) => () => [back(undefined, 'de', true), back('at-d', 'ab', goesOn)];
  expect([false, true].map((goesOn) => isLost(walkTo(goesOn), whole))).toEqual([true, false]);
});

test('only the cursor of the last item leads on', () => {
  const edges = (cursor, letters) =>
    call(
      { cursor },
      { items: [...letters].map((id) => ({ id, cursor: `tok-${id}` })) },
      { items: [...letters].map(item) },
    );
  const repeats = (cursor) =>
    holds({ kind: 'repeated', item: item('c'), walk: [edges(undefined, 'abc'), edges(cursor, 'cde')] });
  expect(['tok-c', 'tok-b'].map(repeats)).toEqual([true, false]);
});

test('the head of a table is no row', () => {
  const table = (held) =>
    call({}, '| Id |\n|---|\n| a |\n| b |\n| c |\n\nTotal: 9', {
      sizePath: undefined,
      items: [...held].map((id) => [id]),
    });
  const isWrong = (held) => holds({ kind: 'wrong total', total: 9, walk: [table(held)], isWhole: true });
  expect(['abc', 'bc'].map(isWrong)).toEqual([true, false]);
});

test('a page that says it is the last is not stuck', () => {
  const idle = (beside) => ['ab', '', '', ''].map((letters, n) => page({ page: n + 1 }, letters, beside));
  const isStuck = (beside) => holds({ kind: 'stuck', walk: idle(beside) }, { definition: taking('page') });
  expect([{ has_more: true }, { has_more: false }].map(isStuck)).toEqual([true, false]);
});

test('lines are no items where the size counts characters', () => {
  const text = 'one two\nsix ten\nred hot\nold map\n';
  const chunk = (limit) =>
    call({ limit }, text.slice(0, limit), {
      items: text
        .slice(0, limit)
        .trim()
        .split('\n')
        .map((line) => [line]),
    });
  const [short, long] = [chunk(3), chunk(31)];
  expect(
    holds(
      {
        kind: 'wrong total',
        total: 3,
        walk: [{ ...long, reply: { result: { content: [{ type: 'text', text: `${text}\nof 3` }] } } }],
        isWhole: true,
      },
      { others: [short] },
    ),
  ).toBe(false);
  expect(holds({ kind: 'wrong total', total: 3, walk: byCursor('ab cd', {}, { total: 3 }), isWhole: true })).toBe(true);
});
