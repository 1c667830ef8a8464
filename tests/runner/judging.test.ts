import { expect, test } from 'vitest';
import { CannotJudge } from '../../harness/runner/check.js';
import { judgeList } from '../../harness/runner/judging.js';
import { story } from '../support/story.js';

const check = (id, status, { explainedBy = undefined, ...more } = {}) => ({
  id,
  needs: [],
  judge: () => ({ status, message: id, explainedBy }),
  ...more,
});
const judged = (checks, record = {}, options = {}) =>
  Object.fromEntries(judgeList({ history: story(options).history, finished: new Set(), ...record }, checks));

test.each([
  ['fail', 'fail', 'skip'],
  ['warn', 'fail', 'skip'],
  ['inconclusive', 'fail', 'skip'],
  ['fail', 'warn', 'fail'],
  ['warn', 'warn', 'skip'],
  ['inconclusive', 'warn', 'skip'],
  ['fail', 'inconclusive', 'fail'],
  ['warn', 'pass', 'warn'],
  ['inconclusive', 'skip', 'inconclusive'],
])('a %s that would be explained by a %s ends as %s', (own, cause, status) => {
  const outcomes = judged([check('effect', own, { explainedBy: ['unchosen', 'cause'] }), check('cause', cause)]);
  const message = status === 'skip' ? 'Has the same cause as cause.' : 'effect';
  expect(outcomes).toMatchObject({ effect: { status, message }, cause: { status: cause } });
});

test.each([
  ['fail', 'fail'],
  ['warn', 'warn'],
  ['pass', 'skip'],
  ['inconclusive', 'skip'],
])('a %s on half of its work ends as %s', (own, status) => {
  const checks = [check('half', own, { needs: ['one', 'two'] }), check('whole', own, { needs: ['one'] })];
  expect(judged(checks, { finished: new Set(['one']), haltedBy: 'it died.' })).toMatchObject({
    half: { status, message: status === 'skip' ? 'Not run: it died.' : 'half' },
    whole: { status: own },
  });
});

test('a check runs only on its kind of list, and in its era', () => {
  const checks = [
    check('any', 'fail'),
    check('tool', 'fail', { on: ['tool'] }),
    check('new', 'fail', { era: 'modern' }),
  ];
  const statuses = (options) =>
    Object.entries(judged(checks, {}, options)).map(([id, { status }]) => `${id} ${status}`);
  expect(statuses({})).toEqual(['any fail', 'new skip']);
  expect(statuses({ kind: 'tool', terms: { revision: '2026-07-28' } })).toEqual(['any fail', 'tool fail', 'new fail']);
});

test('a judge may end early with an outcome, and any other error is not taken for one', () => {
  const throwing = (error) => [
    check('it', 'pass', {
      judge() {
        throw error;
      },
    }),
  ];
  expect(judged(throwing(new CannotJudge({ status: 'inconclusive' })))).toEqual({ it: { status: 'inconclusive' } });
  expect(() => judged(throwing(new Error('a slip')))).toThrow('a slip');
});
