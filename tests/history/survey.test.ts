import { describe, expect, test } from 'vitest';
import { surveyOf, usualTurnover } from '../../harness/history/survey.js';
import { BUDGET, failure, looping, refusal, story } from '../support/story.js';

/** A step is the pages of a walk, "!" for a notice, "~" for the end of a session, or a function of the story. */
function survey(steps) {
  const s = story();
  for (const step of steps) {
    if (typeof step === 'function') step(s);
    else if (step === '!') s.announce();
    else if (step === '~') s.event({ kind: 'session end', cause: 'expired' });
    else s.walk(step);
  }
  const found = surveyOf(s.history);
  const place = (walk) => s.history.walks.indexOf(walk);
  return found && { ...found, walk: place(found.walk), walks: found.walks.map(place), usual: usualTurnover(found) };
}

const A = 'ab cd ef gh';
const SHUFFLED = 'ba cd ef gh';
const MOVED = 'ha bc de fg';
const walk = (pages, about) => (s) => s.walk(pages, about);
const broken =
  (pages, answer = refusal(), about = {}) =>
  (s) =>
    s.brokenWalk(pages, answer, about);
/** A broken walk, with an event between its last page and its failure. */
const brokenAfter =
  (event, answer = refusal()) =>
  (s) =>
    s.event({ ...event, at: s.brokenWalk('ab cd', answer).pages[1].request.ended });

test('there is no survey before a walk that was made for it', () => {
  expect(survey([walk(A, { purpose: 'probe' })])).toBeUndefined();
});

test.each([
  ['equal walks, wherever their pages break', [A, 'abc def gh'], 'still'],
  ['an arrival', [A, `${A}x`], 'changing'],
  ['half the items leaving', [A, 'ab cd'], 'changing'],
  ['more than half leaving', [A, 'ab c'], 'turbulent'],
  ['more than half leaving, after a small change', [`${A}x`, A, 'ab c'], 'turbulent'],
  ['an item that blinks inside a page', ['abc def', 'ac def', 'abc def'], 'changing'],
  ['an item that flickers between pages', [A, 'a cd ef gh', A], 'unsteady'],
  ['a flicker that was announced each time', [A, '!', 'a cd ef gh', '!', A], 'changing'],
  ['a flicker that was announced once', [A, '!', 'a cd ef gh', A], 'unsteady'],
  ['a flicker between sessions', [A, A, '~', 'a cd ef gh', '~', A], 'changing'],
  ['a flicker with a new order', [A, 'a cd fe gh', 'ab cd fe gh'], 'unsteady'],
  ['two flickers for one arrival', [A, 'a c ef gh', `${A}x`], 'changing'],
  ['three flickers for one arrival', [A, 'a c e gh', `${A}x`], 'unsteady'],
  ['a repeat that comes and goes', [A, 'ab bc de fgh', A], 'unsteady'],
  ['one shuffle', [A, SHUFFLED], 'changing'],
  ['one shuffle, and then a repeat', [A, SHUFFLED, `${SHUFFLED}h`], 'changing'],
  ['two shuffles', [A, SHUFFLED, A], 'unsteady'],
  ['two shuffles that were announced', [A, '!', SHUFFLED, '!', A], 'turbulent'],
  ['two far moves', [A, MOVED, A], 'changing'],
  ['two shuffles and one far move', [A, SHUFFLED, A, MOVED], 'unsteady'],
  ['two shuffles and two far moves', [A, SHUFFLED, A, MOVED, A], 'changing'],
  ['a list that empties with a notice, and stays so', ['ab', '!', '', '', ''], 'changing'],
  ['a list that empties in silence, and stays so', ['ab', '', '', ''], 'turbulent'],
  ['a single item that leaves for good', ['a', '', '', ''], 'changing'],
  ['a list that is always empty', ['', ''], 'still'],
])('the state after %s', (_name, steps, state) => {
  expect(survey(steps).state).toBe(state);
});

test.each([
  ['a still list has settled', [A], { isSettled: true, walk: 0, walks: [0] }],
  ['two equal walks after a change have not', [A, MOVED, MOVED], { isSettled: false, walk: 2, walks: [0, 1, 2] }],
  ['three have', [A, MOVED, MOVED, MOVED], { isSettled: true, walks: [0, 1, 2, 3] }],
  ['two equal walks do not end turbulence', [A, 'xy', 'xy'], { state: 'turbulent', walks: [0, 1, 2] }],
  ['three do, and stand for the list alone', [A, 'xy', 'xy', 'xy'], { state: 'changing', walks: [1, 2, 3] }],
  ['a drained list is shown as it first was', [A, ''], { state: 'turbulent', walk: 0 }],
  ['a walk that spent its budget stands alone', [A, walk('xy', BUDGET)], { state: 'still', walk: 1, walks: [1] }],
  ['the usual turnover is the median', ['abcdef', 'abcdefxyz', 'abcdefxyz', 'abcdefxy'], { usual: 1 }],
  ['one walk has no turnover', [A], { usual: 0, turnover: { absences: [] } }],
])('%s', (_name, steps, expected) => {
  expect(survey(steps)).toMatchObject(expected);
});

describe('walks that had company', () => {
  const [beside, crowd] = [{ isAlone: false }, { isAlone: false, purpose: 'parallel survey' }];
  test.each([
    ['all count until one is made alone', [walk(A, beside), walk(`${A}x`, crowd)], [0, 1]],
    ['then count only where they agree with it', [walk(A, beside), walk(MOVED, beside), A], [0, 2]],
    ['and those of a crowd not even then', [walk(A, crowd), A, MOVED], [1, 2]],
  ])('%s', (_name, steps, walks) => {
    expect(survey(steps).walks).toEqual(walks);
  });
});

describe('a walk that gets stuck', () => {
  const notice = { kind: 'notice', topic: 'prompts' };
  const [announced, expired] = [brokenAfter(notice), brokenAfter({ kind: 'session end' })];
  const crashed = brokenAfter(notice, failure('down'));
  const loop = walk('ab ab', looping(1));
  const retried = (first, again) => (s) => {
    s.brokenWalk('ab', again).ending.request.answer = first;
  };

  test.each([
    ['if it is the only one', [broken('ab')], 0, [0]],
    ['if it has no page, even without proof', [broken([], refusal(), { rounds: 0 })], 0, [0]],
    [
      'if it is refused at once, whatever was announced',
      [(s) => s.event({ ...notice, at: broken([])(s).began })],
      0,
      [0],
    ],
    ['if it loops twice', [loop, A, loop], 2, [0, 2]],
    ['if it breaks twice, once with no page', [broken('ab'), broken([])], 1, [0, 1]],
    ['if it breaks twice among equal walks', [A, broken('ab'), A, broken('ab cd')], 3, [1, 3]],
    ['if only the rest of its first page is new', [broken('ab'), broken('ax')], 1, [0, 1]],
    ['if it crashes the server after a notice', [crashed], 0, [0]],
    ['if its retry crashes the server', [retried(failure('lost'), failure('down'))], 0, [0]],
  ])('stands for the list %s', (_name, steps, place, walks) => {
    expect(survey(steps)).toMatchObject({ state: 'still', walk: place, walks });
  });

  test.each([
    ['once', [broken('ab'), A]],
    ['by noise', [broken('ab', refusal(), { rounds: 2 }), broken('ab', refusal(), { rounds: 2 }), A]],
    ['on a cursor from before a notice', [announced, announced, A]],
    ['on a cursor of a session that has ended', [expired, expired, A]],
    ['on a retry', [retried(failure('lost'), refusal()), retried(failure('lost'), refusal()), A]],
    ['while items arrive in front', [broken('ab'), broken('xa'), A]],
    ['while items leave in front', [broken('za'), broken('ab'), A]],
  ])('%s gives way to a whole walk', (_name, steps) => {
    expect(survey(steps)).toMatchObject({ state: 'still', walks: [steps.length - 1] });
  });

  test('gives way to whole walks that show a change', () => {
    expect(survey([A, broken('ab'), A, broken('ab'), `${A}x`])).toMatchObject({ state: 'changing', walks: [0, 2, 4] });
  });

  test.each([
    ['noise cut off every walk', [broken('ab', refusal(), { rounds: 0 }), broken('a', refusal(), { rounds: 0 })]],
    ['every walk met a change', [announced, announced]],
    ['the first page is new each time', [broken('ab'), broken('xab')]],
  ])('leaves nothing to judge by if %s', (_name, steps) => {
    expect(survey(steps)).toMatchObject({ state: 'turbulent', walk: 1 });
  });
});

test('a survey is read again only when its history has grown', () => {
  const [s, other] = [story(), story()];
  s.walk(A);
  const first = surveyOf(s.history);
  expect(surveyOf(s.history)).toBe(first);
  other.walk(A);
  expect(surveyOf(other.history)).not.toBe(first);
  s.walk(A);
  const second = surveyOf(s.history);
  expect([first.walks.length, second.walks.length]).toEqual([1, 2]);
  expect(surveyOf(s.history)).toBe(second);
});
