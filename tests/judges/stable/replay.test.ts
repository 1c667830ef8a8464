import { expect, test } from 'vitest';
import { replay } from '../../../suites/stable/replay.js';
import { failure, page, refusal } from '../../support/story.js';
import { CONTROL, experiment, has, judgeBy, notice, play, times } from '../support.js';

const judged = judgeBy(replay);
const LIST = 'ab cd ef';
const again = (answer) => [[2, answer, true]];
const [right, wrong, refused] = [again(page('cd', '4')), again(page('ef')), again(refusal())];
const between = (...steps) => [LIST, steps, LIST];
const always = (answer, more = {}) => experiment('replay', answer, { about: { cursor: '4', start: 4 }, ...more });

test('replays that get their page pass, and fresh cursors do not count', () => {
  expect(judged(between(play([right, [[0, page('ab', '2')]]])))).toMatchObject({
    status: 'pass',
    message: '1 replayed cursor in 1 scenario got the right page.',
  });
});

test('one wrong page fails, by the shortest play that shows it', () => {
  expect(judged(between(play([right, right, wrong]), play([right, wrong]), play([right])))).toMatchObject({
    status: 'fail',
    expected: has('"c"'),
    actual: has('"e"'),
    steps: times(2, 'Fetch the page at 2.'),
    proof: [
      ['page 2 in an undisturbed walk', 'c'],
      ['the page at 2', '2'],
      ['the page at 2, which is wrong', 'e'],
    ],
  });
});

test('a refusal gets a warning, and no answer fails', () => {
  expect(judged([LIST, always(refusal())])).toMatchObject({
    status: 'warn',
    message: has('page 3 is refused'),
    advice: has('more than once'),
    steps: ['Do it.'],
    proof: [CONTROL, ['the cursor, sent again', '4']],
  });
  expect(judged([LIST, always(failure('timeout'))])).toMatchObject({ status: 'fail', message: has('no answer') });
});

test('a cursor from before a change may be refused, but may not crash the server', () => {
  const announced = (s) => s.event({ kind: 'notice', topic: 'prompts', at: always(refusal())(s).original.ended });
  const changing = [LIST, `${LIST}g`];
  expect(judged([LIST, play([right]), announced]).status).toBe('pass');
  expect(judged([LIST, notice, always(refusal()), notice]).status).toBe('warn');
  expect(judged([changing, play([right]), always(refusal())])).toMatchObject({
    status: 'pass',
    message: has('allowing'),
  });
  expect(judged([changing, play([refused])]).status).toBe('skip');
  expect(judged([changing, always(failure('down'))]).status).toBe('fail');
});

test('a pass needs a quarter of the replays served', () => {
  expect(judged([LIST, play([right, refused, refused, refused])]).status).toBe('pass');
  expect(judged([LIST, play([right, refused, refused, refused, refused])])).toMatchObject({
    status: 'inconclusive',
    message: has('1 of 5'),
    explainedBy: ['stable/replay', 'stable/concurrent'],
  });
  expect(judged(LIST).status).toBe('inconclusive');
});

test('without a model there is nothing to hold a page against', () => {
  expect(judged('ab')).toMatchObject({ status: 'skip', message: has('one page') });
  expect(judged([LIST, 'a cd ef', LIST])).toMatchObject({ status: 'skip', message: has('come and go') });
});
