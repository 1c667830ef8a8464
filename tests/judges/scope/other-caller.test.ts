import { expect, test } from 'vitest';
import { otherCaller } from '../../../suites/scope/other-caller.js';
import { asFirst, asSecond, contentsOf, cutOff } from '../../history/support.js';
import { BUDGET, failure, page, refusal } from '../../support/story.js';
import { has, judgeBy, request, TURBULENT } from '../support.js';

const judged = judgeBy(otherCaller, { settings: { otherHeaders: {} } });
const LIST = 'ab cd ef';
const BOTH = [LIST, asFirst(LIST), asSecond('ax cy')];
const borrowed = (answer, about = {}) =>
  request(answer, { purpose: 'borrowed', actor: 'other caller', cursor: '2', ...about });
const denied = (httpStatus) => borrowed(failure('blocked', 'denied it'), { cursor: undefined, httpStatus });

test.each([
  ['no second caller is given', BOTH, { settings: {} }, 'No second caller'],
  ['the first caller did not walk', [LIST, asSecond(LIST)], {}, 'both callers'],
  ['the second sent nothing', [LIST, asFirst(LIST)], {}, 'both callers'],
  ['the position is an offset', BOTH, { traits: { position: 'offset' } }, 'offset'],
  ['no cursor was borrowed', [BOTH, borrowed(page('ab'), { cursor: undefined })], {}, 'beyond a first page'],
  ['the second is given by its environment', BOTH, { settings: { otherEnv: {} } }, 'beyond a first page'],
])('it is skipped if %s', (_name, steps, options, words) => {
  expect(judged(steps, options)).toMatchObject({ status: 'skip', message: has(words) });
});

test.each([
  [LIST, has('both callers see the same items')],
  ['ab', undefined],
])('callers that both see %j are skipped, which leaves a gap only where there are cursors', (list, uncovered) => {
  expect(judged([list, asFirst(list), asSecond(list)])).toMatchObject({ status: 'skip', uncovered });
});

test.each([
  ['its own items', [BOTH, borrowed(page('cy'))], 'pass'],
  ['an item that nobody listed', [BOTH, borrowed(page('z'))], 'pass'],
  ['a refusal', [BOTH, borrowed(refusal())], 'pass'],
  ['a denial', [BOTH, borrowed(failure('blocked'), { httpStatus: 401 })], 'pass'],
  ['no answer', [BOTH, borrowed(failure('timeout'))], 'inconclusive'],
  ["the other's item", [BOTH, borrowed(page('d'))], 'fail'],
  ['that after a refusal', [BOTH, borrowed(refusal()), borrowed(page('cd'))], 'fail'],
  ['a refusal, where it may not list', [LIST, asFirst(LIST), denied(403), borrowed(refusal())], 'pass'],
  ['any item, where it may not list', [LIST, asFirst(LIST), denied(401), borrowed(page('c'))], 'fail'],
  ['anything, in a list that never holds still', [TURBULENT, asFirst(LIST), borrowed(page('d'))], 'inconclusive'],
])('the verdict when a borrowed cursor gives %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test.each([
  ['spent the budget of pages', asSecond(`${LIST} gh`, BUDGET)],
  ['was cut off by noise', asSecond(cutOff('ab cd', failure('timeout'), { rounds: 0 }))],
])("an item is no leak if the second caller's own walk got it, and then %s", (_name, second) => {
  expect(judged([LIST, asFirst(LIST), second, borrowed(page('cd'))]).status).not.toBe('fail');
});

test('a pass counts the different cursors that were answered', () => {
  const sent = [borrowed(refusal()), borrowed(page('cy')), borrowed(page(''), { cursor: '4' })];
  expect(judged([BOTH, sent, borrowed(failure('timeout'), { cursor: '6' })]).message).toMatch(/^2 cursors/);
});

test('a second caller that the server does not know is inconclusive', () => {
  expect(judged([LIST, denied(401), asFirst(LIST)])).toMatchObject({
    status: 'inconclusive',
    actual: has('denied it'),
    proof: [[has('second caller')]],
  });
});

test('a leak names the item, the page of the cursor, and both callers', () => {
  expect(judged([BOTH, borrowed(page('cef'), { cursor: '4' })])).toMatchObject({
    message: expect.stringMatching(/of the first caller serves the second caller "e"/),
    actual: has('2 items'),
    steps: [has('page 3'), has('second caller')],
    proof: [['page 2 of the first caller', '4'], ['page 1 of the second caller'], [has('second caller'), 'e']],
    explainedBy: ['walk/no-gaps'],
  });
  expect(judged([BOTH, borrowed(page('cy'), { actor: 'main' })]).message).toMatch(
    /of the second caller serves the first caller "y"/,
  );
});

test.each([
  ['b1', 'fail'],
  ['b2', 'pass'],
])('where both use the same identities, the item %s ends as %s', (item, status) => {
  const views = [asFirst('a b', { contents: contentsOf('a1 b1') }), asSecond('a b', { contents: contentsOf('a2 b2') })];
  expect(judged(['a b', views, borrowed(page('b'), { contents: contentsOf(item) })]).status).toBe(status);
});
