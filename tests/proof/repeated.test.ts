import { describe, expect, test } from 'vitest';
import { byCursor, byOffset, call, holds, item, page, taking, textPage } from './support.js';

describe('an item is repeated', () => {
  const isRepeated = (walk, wire = {}) => holds({ kind: 'repeated', item: item('b'), walk }, wire);
  const withFields = (first, second) => [
    page({ cursor: undefined }, 'ab', { nextCursor: 'tok1' }, first),
    page({ cursor: 'tok1' }, 'bc', {}, second),
  ];

  test('if all of it is on two pages', () => {
    expect([isRepeated(byCursor('ab bc')), isRepeated(byCursor('ab cd'))]).toEqual([true, false]);
  });

  test('also if it is a plain string, unless one page has it twice', () => {
    const keys = (args, letters, nextCursor) =>
      call(args, { keys: [...letters], nextCursor }, { items: [...letters].map((key) => [key]) });
    const walk = [keys({ cursor: undefined }, 'ab', 'tok1'), keys({ cursor: 'tok1' }, 'bc')];
    const repeats = (others) => holds({ kind: 'repeated', item: ['b'], walk }, { others });
    expect([repeats([]), repeats([keys({ limit: 9 }, 'abbc')])]).toEqual([true, false]);
  });

  test('not if only its id is', () => {
    expect(isRepeated(withFields({ kind: 'issue' }, { kind: 'pull' }))).toBe(false);
  });

  test('though its rank differs', () => {
    expect(isRepeated(withFields({ rank: 2 }, { rank: 1 }))).toBe(true);
  });

  test('though a field differs that changes from one call to the next', () => {
    const walk = withFields({ views: 1 }, { views: 2 });
    const again = page({ cursor: undefined }, 'ab', { nextCursor: 'tok1' }, { views: 3 });
    expect([isRepeated(walk), isRepeated(walk, { others: [again] })]).toEqual([false, true]);
  });

  test('not if it is a row that every page has', () => {
    expect([isRepeated(byCursor('ba bc bd')), isRepeated(byCursor('ab bc de'))]).toEqual([false, true]);
  });

  test('not if a single page has it twice too', () => {
    expect(isRepeated(byCursor('ab bc'), { others: [page({ limit: 9 }, 'abbc')] })).toBe(false);
  });

  test.each([
    ['follows under both strides', [0, 2], 2, true],
    ['overlaps by itself', [0, 1], 2, false],
    ['follows by the items held, and not by the size asked', [0, 2], 3, false],
  ])('where our offset %s: %j at size %i', (_name, offsets, limit, expected) => {
    expect(isRepeated(byOffset('ab bc', offsets, limit))).toBe(expected);
  });

  test('not if we took its own key for the position', () => {
    const walk = [page({ after_id: undefined }, 'xab'), page({ after_id: 'b' }, 'bcd')];
    expect(isRepeated(walk, { definition: taking('after_id') })).toBe(false);
  });
});

describe('a walk is stuck', () => {
  const isStuck = (walk) => holds({ kind: 'stuck', walk });

  test('if two more cursors or offsets bring nothing new', () => {
    const walks = [byCursor('ab ab ab'), byCursor('ab cd ab cd'), byOffset('ab ab ab', [0, 2, 4], 2)];
    expect(walks.map(isStuck)).toEqual([true, true, true]);
  });

  test('not after one such page, or while pages bring more', () => {
    expect([isStuck(byCursor('ab cd cd')), isStuck(byCursor('ab cd ef'))]).toEqual([false, false]);
  });

  test('by a key of ours only if the whole page comes again, and not just the item that it names', () => {
    const byKey = (...pages) => pages.map((letters, n) => page({ after_id: pages[n - 1]?.at(-1) }, letters));
    const walks = [byKey('abc', 'abc', 'abc'), byKey('abc', 'c', 'c'), byKey('a', 'a', 'a')];
    expect(walks.map(isStuck)).toEqual([true, false, false]);
  });

  test('not by one line that may only say that there is nothing', () => {
    const endingIn = (last) =>
      ['ant\nbee', last, last, last, last].map((text, n) => textPage({ offset: n && n + 1 }, text));
    expect([isStuck(endingIn('bee')), isStuck(endingIn('Nichts'))]).toEqual([true, false]);
  });

  test('by short steps of ours only if the very same page comes', () => {
    const walks = ['abcd abcd abcd abcd', 'abcd bcd cd d'].map((pages) => byOffset(pages, [0, 1, 2, 3], 9));
    expect(walks.map(isStuck)).toEqual([true, false]);
  });

  test('not if we never moved', () => {
    expect(isStuck(byOffset('ab ab ab', [0, 0, 0], 2))).toBe(false);
  });

  test('not if the reader watched a part of the reply that stays, while another moves', () => {
    const walk = ['x', 'y', 'z'].map((id, n) => page({ offset: 2 * n, limit: 2 }, 'ab', { results: [{ id }] }));
    expect(isStuck(walk)).toBe(false);
  });

  test('not if the argument that we took for a position is none', () => {
    const walk = [undefined, 'eu', 'eu'].map((region) =>
      call({ region }, { items: [{ id: 'a' }], zone: 'eu' }, { positionPath: ['region'], items: [item('a')] }),
    );
    expect(isStuck(walk)).toBe(false);
  });
});
