import { expect, test } from 'vitest';
import { asText } from '../support/replies.js';
import { byCursor, byOffset, call, holds, item, page, refused } from './support.js';

test('an item is unfiltered if a later page has it, and a first page that reaches further does not', () => {
  const isUnfiltered = (longer, walk = byCursor('ab Xc')) =>
    holds({ kind: 'unfiltered', item: item('X'), walk, longerPage: page({ limit: 9 }, longer) });
  expect(['abcd', 'abXc', 'ab'].map((longer) => isUnfiltered(longer))).toEqual([true, false, false]);
  expect(isUnfiltered('abcd', byCursor('Xa'))).toBe(false);
  expect(isUnfiltered('abcd', byOffset('ab Xc', [0, 7], 2))).toBe(false);
});

test('a link is unfiltered if the reply has it, and it lacks a value that was sent', () => {
  const isUnfiltered = (link, { next = link, state = 'to do' } = {}) =>
    holds({ kind: 'unfiltered link', call: page({ state }, 'ab', { next }), link, value: 'to do' });
  expect([isUnfiltered('/rows?page=2'), isUnfiltered('/rows?page=2&state=to%20do')]).toEqual([true, false]);
  expect(isUnfiltered('/rows?page=2&state=to+do')).toBe(false);
  expect(isUnfiltered('/rows?page=2', { next: '/rows' })).toBe(false);
  expect(isUnfiltered('/rows?page=2', { state: 'done' })).toBe(false);
});

test('garbage is served if a cursor argument answers it without an error', () => {
  const isServed = (garbage) => holds({ kind: 'served', call: garbage });
  expect([isServed(page({ cursor: '?' }, 'ab')), isServed(refused({ cursor: '?' }))]).toEqual([true, false]);
});

test('an argument of another name is a cursor only if it has taken one that the tool gave', () => {
  const from = (value, ...rest) => ({ ...page({ from: value }, ...rest), positionPath: ['from'] });
  const others = [from(undefined, 'ab', { next: 'tok1' }), from('tok1', 'cd')];
  const claim = { kind: 'served', call: from('?', 'ab') };
  expect([holds(claim), holds(claim, { others })]).toEqual([false, true]);
});

test('a call is broken by no reply, by an error, or by a breach of the schema', () => {
  const definition = { outputSchema: { type: 'object', properties: { total: { type: 'integer' } } } };
  const stating = (total) => call({}, { ...asText({ total }), structuredContent: { total } });
  const calls = [{ ...stating(1), reply: undefined }, refused({}), stating('many'), stating(1)];
  expect(calls.map((each) => holds({ kind: 'broken', call: each }, { definition }))).toEqual([true, true, true, false]);
});

test('a list is spoiled if the very same call has lost items', () => {
  const isSpoiled = (letters, args = {}) =>
    holds({ kind: 'spoiled', before: [page({}, 'abc')], after: [page(args, letters)] });
  expect([isSpoiled(''), isSpoiled('abc'), isSpoiled('abcd'), isSpoiled('a', { limit: 1 })]).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
