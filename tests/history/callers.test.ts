import { expect, test } from 'vitest';
import { viewsIn } from '../../harness/history/callers.js';
import { walk } from '../judges/support.js';
import { page, refusal, SAMPLE } from '../support/story.js';
import { asFirst, asSecond, contentsOf, cutOff, historyOf } from './support.js';

const viewsOf = (steps) => viewsIn(historyOf(steps));
/** The own items of each caller, each with its index. */
const owned = (steps) => viewsOf(steps).views.map(({ own }) => [...own].flat().join(''));

test.each([
  ['only a survey', ['ab c']],
  ['only the second caller', [asSecond('ab c')]],
  ['a first caller that was refused', [asFirst(cutOff('ab', refusal())), asSecond('ab c')]],
])('there are no views after %s', (_name, steps) => {
  expect(viewsOf(steps)).toBeUndefined();
});

test('each view has the walks of its caller', () => {
  const { views } = viewsOf(['ab', asFirst('ab'), asSecond('x'), walk('x', { actor: 'other caller' }), asFirst('ab')]);
  expect(views.map(({ actor, walks }) => [actor, walks.length])).toEqual([
    ['main', 2],
    ['other caller', 1],
  ]);
});

test.each([
  ['the same items', [asFirst('ab c'), asSecond('cb a')], ['', '']],
  ['some of their own', [asFirst('ab cd'), asSecond('ax c')], ['b1d3', 'x1']],
  ['a part of the list', [asFirst('ab c'), asSecond('ab')], ['c2', '']],
  ['a second caller that may not list', [asFirst('ab')], ['a0b1', '']],
  ['an item that its caller lacked once', [asFirst('ab c'), asSecond('a'), asFirst('ac')], ['c2', '']],
  ['an item that the other got once', [asFirst('ab c'), asSecond('a'), asSecond('ab')], ['c2', '']],
  ['an item that came or went in the survey', ['ab c', 'ac', asFirst('ab c'), asSecond('a')], ['c2', '']],
  ['a sample of the second', [asFirst('ab c'), asSecond('ax'), asSecond('ax', SAMPLE)], ['', 'x1']],
  ['a sample of the first', [asFirst('ab c', SAMPLE), asSecond('ax')], ['b1c2', '']],
])('what each caller owns, given %s', (_name, steps, expected) => {
  expect(owned(steps)).toEqual(expected);
});

const holding = (as, text) => as([contentsOf(text).map(({ name }) => name)], { contents: contentsOf(text) });
const REQUEST = { answer: page('b'), contents: [{ version: '1', name: 'b' }] };

test('where both have the same identities, whole items are the keys, in any order of their fields', () => {
  const { views, keysOf } = viewsOf([holding(asFirst, 'a1 b1'), holding(asSecond, 'a1 b2')]);
  expect(views.map(({ own }) => [...own.values()])).toEqual([[1], [1]]);
  expect(keysOf(REQUEST)).toEqual([...views[0].own.keys()]);
  expect(keysOf({ answer: page('b') })).toEqual([]);
});

test.each([
  ['one caller has an identity of its own', [holding(asFirst, 'a1 b1'), holding(asSecond, 'a2')], ['b1', '']],
  ['the list changes', ['abc', 'ab', holding(asFirst, 'a1 b1'), holding(asSecond, 'a1 b2')], ['', '']],
])('identities stay the keys if %s', (_name, steps, expected) => {
  expect([owned(steps), viewsOf(steps).keysOf(REQUEST)]).toEqual([expected, ['b']]);
});
