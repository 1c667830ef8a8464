import { describe, expect, test } from 'vitest';
import { CannotJudge } from '../../harness/runner/check.js';
import { judgeList } from '../../harness/runner/judging.js';
import { callsOf } from '../../suites/losses.js';
import { replies } from '../support/replies.js';
import { story, told } from '../support/story.js';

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
    check('any', 'warn'),
    check('tool', 'warn', { on: ['tool'] }),
    check('new', 'warn', { era: 'modern' }),
  ];
  const statuses = (options) =>
    Object.entries(judged(checks, {}, options)).map(([id, { status }]) => `${id} ${status}`);
  expect(statuses({})).toEqual(['any warn', 'new skip']);
  expect(statuses({ kind: 'tool', terms: { revision: '2026-07-28' } })).toEqual(['any warn', 'tool warn', 'new warn']);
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

describe('a failure of a tool', () => {
  const NAMED = { tools: [{ name: 'search' }] };
  const repeatOf = (...items) => ({
    judge: ({ walks: [walk] }) => ({
      status: 'fail',
      message: 'It repeats.',
      charges: () => items.map((item) => ({ kind: 'repeated', item, walk: callsOf(walk) })),
    }),
  });
  const charged = (checks, settings = NAMED, keep = replies()) => {
    const { history } = told((s) => [s.walk('ab bc'), keep(s)], { kind: 'tool', settings });
    return judged(checks, { history });
  };
  const statusOf = (more, ...rest) => charged([check('walk/it', 'fail', more)], ...rest)['walk/it'].status;

  test('stands if the checker certifies one of its charges', () => {
    expect([statusOf(repeatOf('b')), statusOf(repeatOf('a', 'b'))]).toEqual(['fail', 'fail']);
  });

  test('that compares two walks stands unless another failure shows that the tool may be misread', () => {
    const statusBeside = (item) =>
      charged([check('walk/it', 'fail', repeatOf(item)), check('stable/it', 'fail')])['stable/it'].status;
    expect(['b', 'a'].map(statusBeside)).toEqual(['fail', 'inconclusive']);
  });

  test('is inconclusive with a false charge, with none, or without the raw replies', () => {
    const statuses = [statusOf(repeatOf('a')), statusOf({}), statusOf(repeatOf('b'), NAMED, () => {})];
    expect(statuses).toEqual(['inconclusive', 'inconclusive', 'inconclusive']);
  });

  test('that is not certified says what was read, and is skipped where nobody named the tool', () => {
    const checks = [check('walk/it', 'fail', repeatOf('a'))];
    const uncertified = expect.stringContaining('do not prove what we read (It repeats)');
    expect(charged(checks)['walk/it']).toMatchObject({ uncertified, advice: expect.stringContaining('--tool-paging') });
    expect(charged(checks, { explore: true })['walk/it']).toMatchObject({ status: 'skip', uncertified });
  });

  test('that is not certified is taken for an echo of one that is', () => {
    expect(charged([check('tool/echo', 'fail'), check('walk/it', 'fail', repeatOf('b'))])).toMatchObject({
      'tool/echo': { status: 'skip', message: 'Has the same cause as walk/it.' },
      'walk/it': { status: 'fail' },
    });
  });

  test.each([
    'walk/page-bytes',
    'plan/kept',
    'baseline/agrees',
    'change/announced',
    'scope/other-caller',
    'stable/order',
  ])('needs no certificate in %s, which has its own proof', (id) => {
    expect(charged([check(id, 'fail')])[id].status).toBe('fail');
  });
});

test('a check whose calls ran out has no verdict, unless it can judge a part and has found something', () => {
  const record = {
    starved: new Set(['two']),
    finished: new Set(['one']),
  };
  const settings = { toolCalls: { adviceFor: () => 'Raise it.' } };
  const needs = ['one', 'two'];
  const checks = [
    check('whole', 'fail', { needs }),
    check('found', 'fail', { needs, takesPart: true }),
    check('clean', 'pass', { needs, takesPart: true }),
  ];
  const ranOut = { status: 'skip', uncovered: expect.stringContaining('Raise it.') };
  expect(judged(checks, record, { settings })).toMatchObject({
    whole: ranOut,
    found: { status: 'fail' },
    clean: ranOut,
  });
});
