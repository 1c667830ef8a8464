import { describe, expect, test } from 'vitest';
import { byCursor, byOffset, call, holds, item, page, refused, rows, textPage } from './support.js';

describe('a page is too long', () => {
  const isOversize = (long, ...others) => holds({ kind: 'oversize', call: long }, { others });

  test('if its array has more than was asked for', () => {
    expect([isOversize(page({ limit: 2 }, 'abc')), isOversize(page({ limit: 3 }, 'abc'))]).toEqual([true, false]);
  });

  test('if its lines of one shape are more, and not if the reader counted advice among them', () => {
    const lines = (...texts) => call({ limit: 2 }, texts.join('\n'), { items: texts.map((text) => [text]) });
    expect(isOversize(lines('- ant', '- bee', '- cat'))).toBe(true);
    expect(isOversize(lines('- ant', '- bee', 'Ask for more if you like'))).toBe(false);
  });

  test('in bare lines, by more than the few that may close a result', () => {
    const bare = (lines) => textPage({ limit: 2 }, [...'abcdef'].slice(0, lines).join('\n'));
    expect([6, 5].map((lines) => isOversize(bare(lines)))).toEqual([true, false]);
  });

  test('not by a row that every page has', () => {
    const [first, ...later] = byCursor('pab pcd pef', { limit: 2 });
    expect(isOversize(first, ...later)).toBe(false);
  });

  test('not if another array follows the size', () => {
    const at = (limit) => page({ limit }, 'vwxyz', { results: rows('abcd'.slice(0, limit)) });
    expect(isOversize(at(2), at(3))).toBe(false);
  });

  test('not if the argument is no size, or the inclusive end of a range', () => {
    const by = (name) => ({ ...page({ [name]: 2 }, 'abc'), sizePath: [name], size: 2 });
    expect(['depth', 'end', 'per_page'].map((name) => isOversize(by(name)))).toEqual([false, false, true]);
  });
});

describe('a total is wrong', () => {
  const isWrong = (total, walk = byCursor('ab cd', {}, { total }), isWhole = true) =>
    holds({ kind: 'wrong total', total, walk, isWhole });

  test('if the pages hold fewer items, or more', () => {
    expect([3, 4, 9].map((total) => isWrong(total))).toEqual([true, false, true]);
  });

  test('by a sample only if that already has more', () => {
    expect([3, 9].map((total) => isWrong(total, undefined, false))).toEqual([true, false]);
  });

  test('not if no reply states it', () => {
    expect(isWrong(9, byCursor('ab cd'))).toBe(false);
  });

  test('not if something else in the pages adds up to it', () => {
    expect(isWrong(6, byCursor('ab cd', {}, { total: 6, tags: ['x', 'y', 'z'] }))).toBe(false);
  });

  test('not if our own offsets skipped the rest', () => {
    const from = (offset) => [
      page({ offset: 0, limit: 2 }, 'ab', { total: 5 }),
      page({ offset, limit: 2 }, 'de'),
      page({ offset: offset + 2, limit: 2 }, ''),
    ];
    expect([isWrong(5, from(2)), isWrong(5, from(3))]).toEqual([true, false]);
  });

  test('not if our next offset is refused, as at a window', () => {
    const endingIn = (reply) => [
      ...['ab', 'cd'].map((letters, n) => page({ offset: 2 * n, limit: 2 }, letters, { total: 5 })),
      reply({ offset: 4, limit: 2 }, ''),
    ];
    expect([page, refused].map((reply) => isWrong(5, endingIn(reply)))).toEqual([true, false]);
    const others = [refused({ offset: 1, limit: 2 })];
    expect(holds({ kind: 'wrong total', total: 5, walk: endingIn(page), isWhole: true }, { others })).toBe(true);
  });

  test('not if a lone page leads on', () => {
    const lone = (beside) => isWrong(9, [page({}, 'ab', { total: 9, ...beside })]);
    expect([lone({}), lone({ next: 'tok1' })]).toEqual([true, false]);
  });
});

describe('a range is wrong', () => {
  const words = 'Rows 1-2 of 4';
  const isWrong = (offset, shown = words, read = {}) => {
    const walk = [...byOffset('ab', [0], 2), page({ offset, limit: 2 }, 'cd', { note: shown })];
    return holds({ kind: 'wrong range', walk: walk.map((each) => ({ ...each, ...read })), words });
  };

  test('only if the reply states it, we went on rightly, and the count rests on the reply', () => {
    expect(isWrong(2)).toBe(true);
    expect([isWrong(2, 'Rows 3-4 of 4'), isWrong(1), isWrong(3)]).toEqual([false, false, false]);
    expect(isWrong(2, words, { items: [...'cdefg'].map(item) })).toBe(false);
  });
});
