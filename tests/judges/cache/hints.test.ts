import { expect, test } from 'vitest';
import { hints } from '../../../suites/cache/hints.js';
import { has, judgeBy, walk } from '../support.js';

const SOUND = { resultType: 'complete', ttlMs: 0, cacheScope: 'public' };
const judged = (facts, options = {}) =>
  judgeBy(hints)(
    walk([
      { ids: 'a', facts: SOUND },
      { ids: 'b', facts: { ...SOUND, ...facts } },
    ]),
    options,
  );

test.each([{}, { ttlMs: 60_000 }, { cacheScope: 'private' }])('sound hints pass: %j', (facts) => {
  expect(judged(facts).status).toBe('pass');
});

test.each(Object.keys(SOUND))('a later page without %s fails', (key) => {
  expect(judged({ [key]: undefined })).toMatchObject({
    status: 'fail',
    message: `Page 2 has no ${key}.`,
    advice: undefined,
    proof: [['page 2', key]],
  });
});

test.each([
  ['resultType', 'partial'],
  ['ttlMs', -1],
  ['ttlMs', 1.5],
  ['ttlMs', '5'],
  ['ttlMs', null],
  ['cacheScope', 'shared'],
])('a %s of %j fails', (key, value) => {
  expect(judged({ [key]: value })).toMatchObject({
    status: 'fail',
    message: `Page 2 has a bad ${key}.`,
    actual: JSON.stringify(value),
    advice: has(key),
  });
});

test('a method whose results are not cached needs no hints', () => {
  expect(judged({ ttlMs: undefined }, { traits: { isCacheable: false } }).status).toBe('skip');
});
