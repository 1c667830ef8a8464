import { expect, test } from 'vitest';
import {
  deepestPage,
  droppedIn,
  gaveUpIn,
  haltIn,
  isSuspect,
  provenHalts,
  relayFaultIn,
} from '../../harness/history/scenes.js';
import {
  BROKEN,
  BY_HAND,
  CUT_SHORT,
  carrying,
  HASTY,
  ONE_PAGE,
  PLAIN,
  relay,
  STALE,
  scene,
  sized,
  twice,
} from '../judges/client/support.js';
import { refusal, story } from '../support/story.js';
import { historyOf } from './support.js';

const played = (step) => step(story());
const EMPTY = carrying([''], 'empty cursor');

test.each([
  [[], 0],
  [[1, 2, 1], 2],
  [[1, 2, -3], 2],
  [[1, 'x'], 1],
])('the deepest page served for %j is %i', (asks, page) => {
  expect(deepestPage(played(scene(PLAIN, asks)))).toBe(page);
});

test.each([
  ['asks for nothing', scene(PLAIN, [])],
  ['gets to the end', scene(PLAIN)],
  ['gets there after a wrong cursor', scene(PLAIN, [1, 'x', 2, 3])],
  ['gives up on a loop', scene(sized([1, 1, 1], 'shape', { sequel: 'loop' }), [1, 2])],
  ['stops in a list that fails', scene(BROKEN, [1, 2, -3])],
  ['was cut short', scene(PLAIN, [1], CUT_SHORT)],
])('a program that %s has not halted', (_name, step) => {
  expect(haltIn(played(step))).toBeUndefined();
});

test.each([
  ['stops', PLAIN, [1, 2], [2, 'shape', 1, -1]],
  ['starts again', PLAIN, [1, 2, 1, 2], [2, 'shape', 1, -1]],
  ['is served on its second try', PLAIN, [1, -2, 2], [2, 'shape', 2, -1]],
  ['changes the cursor', PLAIN, [1, 2, 'x'], [2, 'cursor', 1, 2]],
  ['sent a wrong cursor earlier', PLAIN, [1, 'x', 2], [2, 'shape', 2, -1]],
  ['changes ""', EMPTY, [1, 'x'], [1, 'empty cursor', 0, 1]],
])('the halt of a program that %s', (_name, script, asks, expected) => {
  const made = played(scene(script, asks));
  const { page, hurdle, served, changed } = haltIn(made);
  expect([page, hurdle, made.requests.indexOf(served), made.requests.indexOf(changed)]).toEqual(expected);
});

test('a changed cursor counts from the moment that the page was served', () => {
  const made = played(scene(PLAIN, [1, 'x']));
  made.requests[1].began = made.requests[0].ended;
  expect(haltIn(made).hurdle).toBe('cursor');
});

const OTHER = sized([3, 3, 3]);

test.each([
  ['one patient halt', [scene(PLAIN, [1])], 0],
  ['two hasty ones', [scene(PLAIN, [1], HASTY), scene(PLAIN, [1], HASTY)], 0],
  ['a hasty and a patient one', twice(PLAIN, [1]), 1],
  ['two patient ones', [scene(PLAIN, [1]), scene(PLAIN, [1])], 2],
  ['halts in two scripts', [scene(PLAIN, [1]), scene(OTHER, [1])], 0],
  ['halts on two pages', [scene(PLAIN, [1]), scene(PLAIN, [1, 2])], 0],
  ['a try that got further', [twice(PLAIN, [1]), scene(PLAIN, [1, 2], HASTY)], 0],
  ['another script in which it got further', [twice(PLAIN, [1]), scene(OTHER)], 1],
  ['a proven halt, and one in another script', [twice(PLAIN, [1]), scene(OTHER, [1])], 2],
  ['halts at another hurdle', twice(EMPTY, [1]), 0],
])('the proven halts, given %s', (_name, steps, amount) => {
  expect(provenHalts(historyOf(steps), 'shape')).toHaveLength(amount);
});

test('one patient halt is proof where there is only one scene', () => {
  const halts = (more) => provenHalts(historyOf(scene(PLAIN, [1], more), BY_HAND), 'shape').length;
  expect([halts({}), halts(HASTY)]).toEqual([1, 0]);
});

const CONTROL = scene(ONE_PAGE, [1], { named: [5, 0, 3] });
const NAMING = { named: [3, 4] };

test.each([
  ['it names only some', [CONTROL, scene(PLAIN, [1, 2, 3], NAMING)], [0, 5]],
  ['it names none', [CONTROL, scene(PLAIN)], [0, 3, 5]],
  ['a later control names fewer', [CONTROL, scene(ONE_PAGE, [1], { named: [0] }), scene(PLAIN)], [0]],
  ['there is no control', [scene(PLAIN, [1, 2, 3], NAMING)], []],
  ['the control names none', [scene(ONE_PAGE), scene(PLAIN)], []],
  ['the list has another length', [CONTROL, scene(sized([2, 2, 1]))], []],
  ['it did not fetch the last page', [CONTROL, scene(PLAIN, [1, 2])], []],
  ['it was cut short', [CONTROL, scene(PLAIN, [1, 2, 3], CUT_SHORT)], []],
  ['the list does not end', [CONTROL, scene({ ...PLAIN, sequel: 'endless' })], []],
  ['the list fails', [CONTROL, scene({ ...PLAIN, failure: STALE.failure })], []],
])('the items that a client dropped, if %s', (_name, steps, expected) => {
  const history = historyOf(steps);
  expect(droppedIn(history, history.scenes.at(-1))).toEqual(expected);
});

test.each([
  ['stops at the stale cursor', STALE, [1, 2, -3], true],
  ['starts again, and stops a page short', STALE, [1, 2, -3, 1, 2, 3], true],
  ['starts again, and gets to the end', STALE, [1, 2, -3, 1, 2, 3, 4], false],
  ['stops before the error', STALE, [1, 2], false],
  ['stops at a broken page', BROKEN, [1, 2, -3], false],
  ['stops at a cursor of its own', PLAIN, [1, 'x'], false],
])('whether a client that %s gave up', (_name, script, asks, expected) => {
  expect(gaveUpIn(played(scene(script, asks)))).toBe(expected);
});

const ALL = [1, 2, 3];
const ERROR = { error: refusal(-32603) };

test.each([
  ['a client', scene(PLAIN), undefined],
  ['every item, in any order', relay(PLAIN, ALL, ['543', '210']), undefined],
  ['one item too few', relay(PLAIN, ALL, ['01245']), { lost: ['i3'], repeated: [], isError: false }],
  ['one item twice', relay(PLAIN, ALL, ['012', '2345']), { lost: [], repeated: ['i2'], isError: false }],
  ['both', relay(PLAIN, ALL, ['012', '245']), { lost: ['i3'], repeated: ['i2'], isError: false }],
  ['every item, and an error', relay(PLAIN, ALL, ['012345'], ERROR), { lost: [], repeated: [], isError: true }],
  ['no connection', relay(sized([1]), [], undefined), { lost: ['i0'], repeated: [], isError: true }],
])('the fault in relaying, given %s', (_name, step, expected) => {
  expect(relayFaultIn(played(step))).toEqual(expected);
});

test.each([
  ['a client that follows', scene(PLAIN, ALL, { named: [0, 3, 5] }), false],
  ['one that halts', scene(PLAIN, [1]), true],
  ['one that gives up', scene(STALE, [1, 2, -3]), true],
  ['one that drops an item', scene(PLAIN, ALL, { named: [0, 3] }), true],
  ['a gateway that passes all on, whatever it asked for', relay(PLAIN, [1], ['012345']), false],
  ['one that loses an item', relay(PLAIN, ALL, ['01234']), true],
  ['one that fails on a sound list', relay(PLAIN, ALL, [], ERROR), true],
  ['one that fails with its upstream', relay(BROKEN, [1, 2, -3], [], ERROR), false],
  ['one that hides that failure', relay(BROKEN, [1, 2, -3], ['0123']), true],
])('whether %s is suspect', (_name, step, expected) => {
  const history = historyOf([CONTROL, step]);
  expect(isSuspect(history, history.scenes[1])).toBe(expected);
});
