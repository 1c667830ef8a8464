import { expect, test } from 'vitest';
import { isOnlyOurs, slipsIn, spoiledByChanges } from '../../harness/history/changes.js';
import { times } from '../judges/support.js';
import { looping, refusal, SAMPLE, stalling, story } from '../support/story.js';
import { cutOff, deleted, disturbed, historyOf, inserted, walked } from './support.js';

const LIST = 'ab cd ef';
const slips = (...parts) => slipsIn(disturbed(...parts)(story())).map(({ kind, id, page }) => `${id} ${kind} ${page}`);

test.each([
  ['is the same', LIST, []],
  ['breaks its pages elsewhere', 'a bcd ef', []],
  ['has another order', 'ef ab cd', []],
  ['has one more item', 'ab cx def', []],
  ['lacks the first item', 'bc de f', ['a lost 0']],
  ['lacks one between two pages', 'ab de f', ['c lost 1']],
  ['lacks one inside a page', 'ab ce f', ['d lost 2']],
  ['ends early', 'ab cd', ['e lost 2', 'f lost 2']],
  ['repeats an item', 'ab cd edf', ['d twice 2']],
  ['repeats one and lacks one', 'ab bd ef', ['b twice 1', 'c lost 1']],
  ['stalls', walked('ab cd  ', stalling(2)), ['e lost 2', 'f lost 2']],
  ['loops', walked('ab cd ab', looping(2)), ['a twice 2', 'b twice 2']],
  ['is a sample', walked('ab cd', SAMPLE), []],
  ['is a sample with a gap', walked('ab d', SAMPLE), ['c lost 1']],
  ['is refused', cutOff('ab', refusal()), []],
  ['is refused after a gap', cutOff('ab de', refusal()), ['c lost 1']],
  ['gets no page', cutOff([], refusal()), []],
])('the slips of a walk that %s', (_name, during, expected) => {
  expect(slips(LIST, during, LIST)).toEqual(expected);
});

test.each([
  ['it was not there before', ['ac d', 'ab bc d', 'ab cd'], []],
  ['it is not there afterwards', ['ab cd', 'ab d', 'ab d'], []],
  ['we changed that very item', ['ab cd', 'ab d', 'ab cd'], [inserted('x', 1), deleted('c', 1)]],
  ['the walk before has repeats too', ['aa bc', 'ab bc', 'ab c'], []],
  ['the walk after has repeats too', ['ab c', 'ab bc', 'aa bc'], []],
])('an item has not slipped if %s', (_name, walks, changes) => {
  expect(slips(...walks, ...changes)).toEqual([]);
});

test.each([
  ['nothing', 'ab c', 'ab c', true],
  ['our two items', 'ab cy', 'ab cx', true],
  ['another that came', 'ab cy', 'ab cxz', false],
  ['another that left', 'ab cy', 'ab x', false],
  ['the end of a sample', walked('ab cy', SAMPLE), walked('ab cd', SAMPLE), true],
])('whether only ours changed, when the walks around differ by %s', (_name, before, after, expected) => {
  expect(isOnlyOurs(disturbed(before, 'ab c', after, inserted('x', 1), deleted('y', 1))(story()))).toBe(expected);
});

const CHANGING = [`${LIST}g`, LIST];
const BLINKING = ['abc def', 'ab cd ef', 'acd ef', 'ab cd ef'];
const pushed = disturbed(LIST, 'ab bc de f', 'xa bc de f', inserted('x', 1));
const pushedBesideAnother = disturbed(LIST, 'ab bc de f', 'xa bc de fz', inserted('x', 1));
const pushedElsewhere = disturbed(LIST, 'ab bc de f', 'xa bc de f', inserted('x', 2));
const pushedByOneOfTwo = disturbed(LIST, 'ab bcd f', 'xa bc de fy', inserted('x', 1), inserted('y', 3));

test.each([
  ['a sound walk', [LIST, disturbed(LIST, LIST, 'xa bc de f', inserted('x', 1))], 0],
  ['a slip with no change', [LIST, disturbed(LIST, 'ab bc de f', LIST)], 0],
  ['one slip in a still list', [LIST, pushed], 1],
  ['one slip in a still list, far from the change', [LIST, pushedElsewhere], 1],
  ['one slip with no survey', [pushed], 0],
  ["two slips beside someone else's change", [LIST, times(2, pushedBesideAnother)], 0],
  ['three of those', [LIST, times(3, pushedBesideAnother)], 3],
  ['three of those and a certain one', [LIST, times(3, pushedBesideAnother), pushed], 1],
  ['two slips in a changing list', [CHANGING, times(2, pushed)], 0],
  ['three slips in a changing list', [CHANGING, times(3, pushed)], 3],
  ['three with one slip at one of the changes', [CHANGING, times(3, pushedByOneOfTwo)], 3],
  ['three, one of them far from the change', [CHANGING, times(2, pushed), pushedElsewhere], 0],
  ['three slips of an item that comes and goes', [BLINKING, times(3, pushed)], 0],
])('the walks that our changes spoiled, given %s', (_name, steps, amount) => {
  expect(spoiledByChanges(historyOf(steps))).toHaveLength(amount);
});
