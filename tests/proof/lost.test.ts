import { describe, expect, test } from 'vitest';
import { byCursor, byOffset, call, holds, item, page, refused } from './support.js';

const whole = (letters = 'abcde') => page({ cursor: undefined, limit: 9 }, letters);

/** "c" is claimed lost by a walk between two other calls. */
function isLost(write, { before = whole, after = whole, isWhole = true, marks = item('c') } = {}) {
  const [earlier, walk, later] = [before(), write(), after()];
  return holds({ kind: 'lost', item: marks, walk, isWhole, seenIn: [earlier, later] });
}

describe('an item is lost', () => {
  const skipping = () => byCursor('ab de');

  test('if it is served before and after a walk that has it nowhere', () => {
    expect(isLost(skipping)).toBe(true);
  });

  test('not if it is new, or gone', () => {
    const without = () => whole('abde');
    expect([isLost(skipping, { before: without }), isLost(skipping, { after: without })]).toEqual([false, false]);
  });

  test('not if the walk has it where the reader did not look', () => {
    expect(isLost(() => byCursor('ab de', {}, { pinned: [{ id: 'c' }] }))).toBe(false);
  });

  test('though a longer id begins with its own', () => {
    expect(isLost(() => byCursor('ab de', {}, { owner: { id: 'c2' } }))).toBe(true);
  });

  test('by a sample only if that has got beyond it, in the same order', () => {
    const sample = (pages) => isLost(() => byCursor(pages), { isWhole: false });
    expect([sample('ab d'), sample('a b'), sample('ed b')]).toEqual([true, false, false]);
  });

  test('by a lone page only if that has nothing that could lead on', () => {
    const lone = (beside) => isLost(() => [page({ cursor: undefined }, 'ab', beside)]);
    expect([{}, { has_more: false }].map(lone)).toEqual([true, true]);
    expect([{ has_more: true }, { nextCursor: 'tok1' }, { weiter: 'Zm9vYmFyMTIz' }].map(lone)).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('in another order, unless the walk may end at a window, which holds as many other items', () => {
    const all = () => page({ offset: 0, limit: 9 }, 'abcde');
    const sorted = (letters, reply) => {
      const walk = () => [
        page({ offset: 0, sort: 'due' }, letters),
        reply({ offset: letters.length, sort: 'due' }, ''),
      ];
      return isLost(walk, { before: all, after: all });
    };
    expect([sorted('edba', refused), sorted('hgfed', refused), sorted('hgfed', page)]).toEqual([true, false, true]);
  });

  test('not by a walk that ends where a value of the reply is refused', () => {
    const endingIn = (reply) =>
      isLost(() => [page({ cursor: undefined }, 'ab', { weiter: 'tok1' }), reply({ cursor: 'tok1' }, '')]);
    expect([page, refused].map(endingIn)).toEqual([true, false]);
  });

  test('not if we sent a cursor that the page did not give', () => {
    const walk = () => [page({ cursor: undefined }, 'ab', { nextCursor: 'tok1' }), page({ cursor: 'tok9' }, 'de')];
    expect(isLost(walk)).toBe(false);
  });

  test.each([
    ['follows under both strides', [0, 2], 2, true],
    ['skips by itself', [0, 3], 2, false],
    ['follows by the size asked, and not by the items held', [0, 3], 3, false],
  ])('where our offset %s: %j at size %i', (_name, offsets, limit, expected) => {
    const all = () => page({ offset: 0, limit: 9 }, 'abcde');
    expect(isLost(() => byOffset('ab de', offsets, limit), { before: all, after: all })).toBe(expected);
  });

  test('in a text, if it is a line like others, and not if it is the count above them', () => {
    const lines = (args, names, foot = '') =>
      call(args, [`Found ${names.length} tickets`, ...names.map((name) => `- ${name}`), foot].join('\n'), {
        items: names.map((name) => [name]),
      });
    const all = () => lines({ cursor: undefined }, ['ant', 'bee', 'cat', 'dog', 'eel']);
    const walk = () => [
      lines({ cursor: undefined }, ['ant', 'bee'], 'Next cursor: tok1'),
      lines({ cursor: 'tok1' }, ['dog', 'eel']),
    ];
    const isLostAs = (mark) => isLost(walk, { before: all, after: all, marks: [mark] });
    expect([isLostAs('cat'), isLostAs('Found 5 tickets')]).toEqual([true, false]);
  });
});

describe('text is lost', () => {
  const chunks = (text) =>
    text.split('|').map((chunk, n, all) => {
      const nextCursor = n < all.length - 1 ? `tok${n + 1}` : undefined;
      return call({ cursor: n > 0 ? `tok${n}` : undefined }, { text: chunk, nextCursor }, { chunk });
    });
  const isTextLost = (own, { after = 'one two three', isWhole = true } = {}) =>
    holds({ kind: 'lost text', before: chunks('one two three'), walk: chunks(own), after: chunks(after), isWhole });

  test('if the chunks join into another text, or end early', () => {
    expect([isTextLost('one t|o three'), isTextLost('one |two')]).toEqual([true, true]);
  });

  test('not if they are only cut elsewhere, we stopped early, or the text has changed', () => {
    expect(isTextLost('one t|wo three')).toBe(false);
    expect(isTextLost('one |two', { isWhole: false })).toBe(false);
    expect(isTextLost('one t|o three', { after: 'one to three' })).toBe(false);
  });
});
