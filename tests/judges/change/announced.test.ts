import { expect, test } from 'vitest';
import { announced } from '../../../suites/change/announced.js';
import { disturbed } from '../../history/support.js';
import { has, judgeBy } from '../support.js';

const judged = judgeBy(announced);
/** A write that takes 10 ms, after which we listen for 1,540 more. */
const wrote =
  (kind, began, more = {}) =>
  ({ history }) =>
    history.writes.push({ kind, token: `t${began}`, began, ended: began + 10, listenedUntil: began + 1550, ...more });
const heard =
  (at, more = {}) =>
  (s) =>
    s.event({ kind: 'notice', topic: 'prompts', at, ...more });
const closed = (at, until) => heard(at, { topic: undefined, until });
const expired = (s) => s.event({ kind: 'session end', cause: 'expired', at: 1500 });
const [INSERT, DELETE] = [wrote('insert', 1000), wrote('delete', 5000)];

test.each([
  ['declares no listChanged', { name: 'prompts', isDeclared: false }],
  ['has no such notification', undefined],
])('a list that %s is skipped', (_name, topic) => {
  expect(judged(INSERT, { traits: { topic } })).toMatchObject({ status: 'skip', message: has('declare') });
});

test.each([
  ['no write', [], 'no change'],
  ['a write with no stream', [wrote('insert', 1000, { listenedUntil: undefined })], 'no stream'],
  ['a stream that closed as the write began', [INSERT, closed(1000)], 'closed'],
  ['a stream that was closed until then', [INSERT, closed(900, 1000)], 'closed'],
  ['a closed stream, and a notice from before', [heard(999), INSERT, closed(1500)], 'closed'],
  ['a closed stream, and a notice of another list', [INSERT, heard(1200, { topic: 'tools' }), closed(1500)], 'closed'],
])('%s is skipped', (_name, steps, words) => {
  expect(judged(steps)).toMatchObject({ status: 'skip', message: has(words) });
});

test.each([
  ['silence', [INSERT], 'warn'],
  ['a notice just before the write', [heard(999), INSERT], 'warn'],
  ['a notice as it begins', [INSERT, heard(1000)], 'pass'],
  ['a notice of another list', [INSERT, heard(1200, { topic: 'tools' })], 'warn'],
  ['an event that is no notice', [INSERT, expired], 'warn'],
  ['a stream that was open again in time', [closed(900, 999), INSERT], 'warn'],
  ['a notice, and then a closed stream', [INSERT, heard(1000), closed(1500)], 'pass'],
  ['a second notice at the last moment', [INSERT, heard(1200), DELETE, heard(6550)], 'pass'],
  ['a second notice after it', [INSERT, heard(1200), DELETE, heard(6551)], 'warn'],
  ['a server that is slow from the start', [INSERT, heard(2551), DELETE], 'pass'],
  [
    'a write after which we did not listen',
    [INSERT, heard(1200), wrote('delete', 5000, { listenedUntil: undefined })],
    'pass',
  ],
])('the verdict on %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test.each([
  [[INSERT], 'An insert', 'Insert'],
  [[INSERT, heard(1200), DELETE], 'A delete', 'Delete'],
])('a warning names the silent write, and the wait: %#', (steps, subject, verb) => {
  expect(judged(steps)).toMatchObject({
    message: has(subject),
    expected: 'notifications/prompts/list_changed',
    actual: has(' 1.5 s'),
    steps: [has('listen'), has(verb)],
    proof: [],
  });
});

test('it shows the first inventory after the write, or else the walk after a disturbed one', () => {
  const look = (ids, began, purpose) => (s) => s.walk(ids, { began, purpose });
  const early = [disturbed('a', 'b', 'c'), look('d', 1009, 'inventory'), look('e', 1010, 'survey'), INSERT];
  expect(judged([early, look('f', 1010, 'inventory')])).toMatchObject({
    proof: [[has('page 1'), 't1000']],
    shown: [{ answer: { ids: ['f'] } }],
  });
  expect(judged(early).shown).toMatchObject([{ answer: { ids: ['c'] } }]);
});
