import { expect, test } from 'vitest';
import { concurrent } from '../../../suites/stable/concurrent.js';
import { replay } from '../../../suites/stable/replay.js';
import { failure, page, refusal } from '../../support/story.js';
import { CONTROL, experiment, has, judgeBy, play, times } from '../support.js';

const judged = judgeBy(concurrent);
const LIST = 'ab cd ef';
const first = [0, page('ab', '2')];
const [wrong, wrongAgain] = [
  [2, page('ef')],
  [2, page('ef'), true],
];
const between = (...steps) => [LIST, steps, LIST];
const BUSY = { isAlone: false };

test('interleaved requests that get their pages pass, and say if none could overlap', () => {
  const steps = between(play([[first, first], [[2, page('cd', '4'), true]]]));
  expect(judged(steps)).toMatchObject({ status: 'pass', message: expect.stringMatching(/^2 interleaved .* page\.$/) });
  expect(judged(steps, { settings: { concurrency: 1 } }).message).toContain('none overlapped');
});

test('one wrong page fails, with the requests up to it', () => {
  expect(judged(between(play([[first], [first, wrong], [first]])))).toMatchObject({
    status: 'fail',
    expected: has('"c"'),
    actual: has('"e"'),
    steps: [has('at 0'), has('At the same time'), has('at 0')],
    proof: [['page 2 in an undisturbed walk', 'c'], ['the page at 0'], ['the page at 0'], [has('which is wrong'), 'e']],
  });
});

test('at most twelve other requests are shown', () => {
  expect(judged(between(play([...times(20, [first]), [wrong]]))).proof).toHaveLength(14);
});

test('a page that only ends too early is shown by its cursor', () => {
  expect(judged(between(play([[[2, page('cd')]]]))).proof.at(-1)).toEqual([has('which is wrong'), '2']);
});

/** A wrong page, with other requests that end as it begins, span it, and begin as it ends. */
const inCompany = (about) => (s) => {
  const { began, ended } = s.play([[wrong]], about).steps[0][0].request;
  for (const [cursor, from, to] of [
    ['before', 0, began],
    ['beside', began, ended],
    ['after', ended, ended + 1],
  ]) {
    s.request(page('a'), { cursor, began: from, ended: to });
  }
};

test('a play that had company shows what was in flight beside the wrong page', () => {
  const { proof, steps } = judged(between(inCompany(BUSY)));
  expect(proof.slice(1, -1)).toEqual([['a request in flight beside it', 'beside']]);
  expect(steps.at(-1)).toContain('Meanwhile');
  expect(judged(between(inCompany({}))).proof).toHaveLength(2);
});

test('a longer play that ran alone is a better witness than a short one in company', () => {
  expect(judged(between(play([[wrong]], BUSY), play([[first], [first], [wrong]]))).steps).toHaveLength(3);
});

test.each([
  ['a replay alone', [play([[wrongAgain]]), play([[first, wrong]])], 'replay'],
  ['a replay after a fresh request', play([[first], [wrongAgain]]), 'others'],
  [
    'replays in company, one of which overlapped nothing',
    [play([[wrongAgain]], BUSY), play([[first, wrongAgain]], BUSY)],
    'replay',
  ],
  ['replays in company that all overlapped', play([[first, wrongAgain]], BUSY), 'others'],
  ['a replay and a fresh cursor in company', [play([[wrongAgain]], BUSY), play([[wrong]], BUSY)], 'others'],
])('a wrong page has one cause, for %s', (_name, steps, cause) => {
  const statuses = [replay, concurrent].map(
    (check) => judgeBy(check)(between(play([[[0, first[1], true]]]), steps)).status,
  );
  expect(statuses).toEqual(cause === 'replay' ? ['fail', 'skip'] : ['pass', 'fail']);
});

test.each([
  ['overlap', 'refused', 'warn', 'overlaps others is refused', has('429')],
  ['interleaved', 'refused', 'warn', 'another walk is refused', undefined],
  ['overlap', 'down', 'fail', 'gets no answer', undefined],
])('a request that in "%s" is always "%s" ends as %s', (cause, kind, status, words, advice) => {
  expect(judged([LIST, experiment(cause, failure(kind))])).toMatchObject({
    status,
    message: has(words),
    advice,
    proof: [CONTROL, ['the request that fails']],
  });
});

test('a change excuses no refusal of a first page', () => {
  expect(judged([LIST, `${LIST}g`, experiment('overlap', refusal())]).status).toBe('warn');
});
