import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../harness/common/limits.js';
import { WalkBuilder } from '../../harness/history/walk-builder.js';
import { failure, page, refusal } from '../support/story.js';

/** Adds pages until there is an ending. Unless they say otherwise, each has a cursor of its own. */
function build(pages, limits = {}, like = undefined) {
  const builder = new WalkBuilder({ maxPages: 100, maxStall: 50, isSample: false, ...limits }, like);
  let ending: unknown;
  for (const [n, spec] of pages.entries()) {
    ending ??= builder.add({ cursor: builder.cursor, answer: page(spec, `c${n}`) });
  }
  return { builder, ending, length: builder.pages.length };
}
const times = (amount, spec) => Array(amount).fill(spec);

test('pages are numbered, placed, and told their repeats', () => {
  const { builder, ending } = build(['ab', 'bcc', { ids: 'd', next: undefined }]);
  expect(ending).toEqual({ kind: 'end' });
  expect(builder.pages).toMatchObject([
    { number: 1, cursor: undefined, next: 'c0', start: 0, count: 2, repeats: 0 },
    { number: 2, cursor: 'c0', next: 'c1', start: 2, count: 3, repeats: 2 },
    { number: 3, cursor: 'c1', next: undefined, start: 5, count: 1, repeats: 0 },
  ]);
});

test.each([
  ['a stale page with the same cursors loops when it comes a third time', times(9, { ids: 'ab', next: 'x' }), {}, 4],
  ['a stale page with fresh cursors loops when it comes a twelfth time', times(20, 'ab'), {}, 13],
  ['two stale pages are counted apart', ['ab', ...times(20, ['a', 'b']).flat()], {}, 24],
  ['stale pages that reach the stall limit are a loop', ['ab', 'a', '', '', ''], { maxStall: 3 }, 4],
])('%s', (_name, pages, limits, length) => {
  expect(build(pages, limits)).toMatchObject({ ending: { kind: 'loop', lastNew: 1 }, length });
});

test('empty pages are a stall at the limit, and never a loop', () => {
  const empty = { ids: '', next: 'x' };
  expect(build(['a', 'b', ...times(13, empty)], { maxStall: 14 }).ending).toBeUndefined();
  expect(build(['a', 'b', ...times(14, empty)], { maxStall: 14 }).ending).toEqual({ kind: 'stall', lastNew: 2 });
});

test('a new item starts the count of stale pages afresh', () => {
  expect(build(['a', 'a', 'ab', '', ''], { maxStall: 2 }).ending).toEqual({ kind: 'stall', lastNew: 3 });
});

test.each([
  ['below the page budget a walk goes on', ['a', 'b'], false, undefined],
  ['at the page budget it stops', ['a', 'b', 'c'], false, 'budget'],
  ['below its size a sample goes on', ['a', 'b'], true, undefined],
  ['at its size a sample ends', ['a', 'b', 'c'], true, 'sample'],
  ['a sample does not end on a stale page', ['a', 'b', 'b'], true, undefined],
  ['it ends on the next new one', ['a', 'b', 'b', 'c'], true, 'sample'],
])('%s', (_name, pages, isSample, kind) => {
  expect(build(pages, { maxPages: 3, isSample }).ending?.kind).toBe(kind);
});

test('a walk stops at the limit of items', () => {
  const { builder } = build(['a']);
  builder.items.length = LIMITS.walkItems - 2;
  expect(builder.add({ answer: page('b', 'x') })).toBeUndefined();
  expect(builder.add({ answer: page('c', 'y') })).toMatchObject({
    kind: 'budget',
    limit: expect.stringContaining('items'),
  });
});

test.each([
  ['a string', 'abc', 3],
  ['a number', 1234, 4],
])('a walk stops at the limit of characters, counting identities and a cursor that is %s', (_name, next, length) => {
  // The identity only claims its length, since one so long would take seconds to hash.
  const endingWith = (characters) => {
    const { builder } = build([]);
    builder.items.push = () => true;
    return builder.add({ answer: page([{ length: characters - length }], next) })?.kind;
  };
  expect([endingWith(LIMITS.walkCharacters - 1), endingWith(LIMITS.walkCharacters)]).toEqual([undefined, 'budget']);
});

test.each([
  ['no page', [], false],
  ['the first page', ['a'], true],
  ['a later page of a loop', ['a', 'b', 'a', 'b'], false],
  ['a page of new items', ['a', 'b'], false],
  ['a page with a flaw', ['b', { ids: 'a', flaws: [{}] }], true],
  ['a page with a repeat', ['a', 'ab'], true],
  ['the first empty page', ['a', ''], true],
  ['the second empty page', ['a', '', ''], false],
])('whether %s is likely to be named by a finding', (_name, pages, isTelling) => {
  expect(build(pages).builder.isLatestTelling).toBe(isTelling);
});

describe('a cursor that was not properly issued', () => {
  const assumed = (total) => ({ ids: 'c', nextIs: 'assumed', facts: { total } });
  const misplaced = { ids: 'c', nextIs: 'misplaced' };

  test.each([
    ['a proper cursor that is refused', ['ab', 'c'], refusal(), false],
    ['a proper cursor that gets an empty page', ['ab', 'c'], page(''), false],
    ['a first request that is refused', [], refusal(), false],
    ['a misplaced one that times out', ['ab', misplaced], failure('timeout'), true],
    ['a misplaced one that gets old items', ['ab', misplaced], page('ab'), true],
    ['a misplaced one that gets a new item', ['ab', misplaced], page('cd'), false],
    ['an assumed one that is refused', ['ab', assumed()], refusal(), true],
    ['an assumed one that times out', ['ab', assumed()], failure('timeout'), false],
    ['an assumed one that gets nothing', ['ab', assumed()], page(''), true],
    ['an assumed one that gets the last page again, past the total', ['ab', assumed(3)], page('c'), true],
    ['an assumed one that gets it again, short of the total', ['ab', assumed(4)], page('c'), false],
    ['an assumed one that gets the only page again', [assumed(1)], page('c'), false],
  ])('whether %s led nowhere', (_name, pages, answer, isNowhere) => {
    expect(build(pages).builder.ledNowhere({ answer })).toBe(isNowhere);
  });

  test('is taken off the last page, with the flaws that hung on it', () => {
    const { builder } = build(['a', 'b', { ids: 'c', flaws: [{ tentative: true }, { kind: 'null-cursor' }] }]);
    expect(builder.endBefore('the request')).toEqual({ kind: 'end', beyond: 'the request' });
    expect(builder.pages[2]).toMatchObject({ next: undefined, flaws: [{ kind: 'null-cursor' }] });
  });
});
