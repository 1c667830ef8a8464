import { describe, expect, test } from 'vitest';
import { countOf, hasWitness } from '../../harness/proof/counts.js';
import { byCursor, call, item, page, rows, textPage, wireOf } from './support.js';

const NAMES = ['ant', 'bee', 'cat', 'dog', 'eel', 'fox', 'gnu'];
const rests = (calls) => hasWitness(wireOf(calls));

describe("the reader's count rests", () => {
  test('on an array, and not on two that hold different things', () => {
    const beside = (read) => ({ ...page({}, 'ab', { tags: [{ name: 'x' }] }), items: [...read].map(item) });
    expect([rests([beside('ab')]), rests([beside('abx')])]).toEqual([true, false]);
  });

  test('not on an array that stays while another follows the size', () => {
    expect(rests([2, 3].map((limit) => page({ limit }, 'vw', { results: rows('abc'.slice(0, limit)) })))).toBe(false);
  });

  test('not on a side table, where there is no size to follow', () => {
    const beside = (...others) =>
      ['xy', 'z'].map((letters, n) => page({ offset: n }, letters, { results: rows(others[n], { a: 1 }) }));
    expect([rests(beside('abcd', 'abcd')), rests(beside('abcd', 'ef'))]).toEqual([true, false]);
  });

  test('on the size alone, where nothing else can be counted', () => {
    const inOneLine = (length) => (limit) =>
      textPage({ limit }, NAMES.slice(0, limit).join(), NAMES.slice(0, length(limit)));
    expect([(limit) => limit, (limit) => limit + 1].map((length) => rests([2, 3].map(inOneLine(length))))).toEqual([
      true,
      false,
    ]);
  });

  test('on bare lines within their frame, and not on those with their heading', () => {
    const read = (skipped) =>
      [0, 3].map((offset) => {
        const lines = ['Treffer', ...NAMES.slice(offset, offset + 3)];
        return textPage({ offset }, lines.join('\n'), lines.slice(skipped));
      });
    expect([1, 0, 2].map((skipped) => rests(read(skipped)))).toEqual([true, false, false]);
  });

  test('not on bare lines that are one more than each size', () => {
    const withHead = (limit) => textPage({ limit }, ['name', ...NAMES.slice(0, limit)].join('\n'));
    expect(rests([2, 3].map(withHead))).toBe(false);
  });

  test('on records of bullets, and not on each of their bullets', () => {
    const read = (pick) =>
      [NAMES.slice(0, 3), NAMES.slice(3, 5)].map((names, n) => {
        const lines = names.flatMap((name) => [`- Name: ${name}`, `- Home: ${name}hill`]);
        return textPage({ offset: 3 * n }, lines.join('\n'), lines.filter(pick));
      });
    expect([(line) => line.includes('Name'), () => true].map((pick) => rests(read(pick)))).toEqual([true, false]);
  });

  test('in a range, on the items and not on the rules between them', () => {
    const upTo = (missed) => (end) => {
      const lines = NAMES.slice(0, end).map((name) => `Name: ${name}`);
      return { ...textPage({ end }, lines.join('\n---\n'), lines.slice(missed)), sizePath: ['end'] };
    };
    expect([0, 1].map((missed) => rests([3, 4].map(upTo(missed))))).toEqual([true, false]);
  });

  test('for chunks, on a length that follows the size', () => {
    const upTo = (missed) => (limit) => {
      const text = [...'🙂 one two'].slice(0, limit).join('');
      return call({ limit }, `Text: ${text}`, { chunk: text.slice(0, text.length - missed) });
    };
    expect([0, 2].map((missed) => rests([3, 6].map(upTo(missed))))).toEqual([true, false]);
  });
});

describe('a page may hold', () => {
  test('fewer items by a fixed row', () => {
    const calls = byCursor('pab pcd');
    expect(countOf(calls[0], wireOf(calls))).toEqual({ least: 2, most: 3 });
  });

  test('more items by those of the same shape in another array', () => {
    const first = page({}, 'ab', { closed: rows('c') });
    expect(countOf(first, wireOf([first]))).toEqual({ least: 2, most: 3 });
  });

  test('any number if its chunk is only a part of a run of text', () => {
    const calls = [3, 6].map((limit) =>
      call({ limit }, `Text: ${'one two'.slice(0, limit)}`, { chunk: 'one two'.slice(0, limit) }),
    );
    const mostIn = (chunk) => countOf(call({ cursor: 'tok1' }, 'Text: three', { chunk }), wireOf(calls)).most;
    expect(['three', 'hree', 'thre'].map(mostIn)).toEqual([5, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY]);
  });

  test('any number if the count rests on nothing', () => {
    const first = { ...page({}, 'ab'), items: [...'abc'].map(item) };
    expect(countOf(first, wireOf([first]))).toEqual({ least: 0, most: Number.POSITIVE_INFINITY });
  });
});
