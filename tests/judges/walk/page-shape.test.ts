import { describe, expect, test } from 'vitest';
import { pageShape } from '../../../suites/walk/page-shape.js';
import { querying } from '../../history/queries.js';
import { has, judgeBy, walk } from '../support.js';

const judged = judgeBy(pageShape);
const flawed = (kind) => walk(['a', { ids: 'b', flaws: [{ kind, expected: 'E', actual: 'A', focus: 'F' }] }]);

test('pages without a flaw pass', () => {
  expect(judged('a b')).toMatchObject({ status: 'pass', message: has('2 pages') });
});

test.each([
  ['no-array', 'send []'],
  ['no-identity', 'identity'],
  ['null-cursor', 'null'],
  ['cursor-type', 'as a string'],
  ['misplaced-cursor', 'Spell the key'],
])('the flaw %s fails, with advice of its own', (kind, advice) => {
  expect(judged(flawed(kind))).toMatchObject({
    status: 'fail',
    message: 'On page 2, A.',
    expected: 'E',
    actual: 'A',
    advice: has(advice),
    proof: [['page 2', 'F']],
  });
});

test('a flaw in one walk is not undone by a sound one after it', () => {
  expect(judged([flawed('null-cursor'), 'a b']).status).toBe('fail');
});

test("a page that breaks a tool's outputSchema fails by a rule of its own", () => {
  const withSchema = querying(undefined, { hasOutputSchema: true });
  expect(judged(flawed('output-schema'), withSchema)).toMatchObject({
    status: 'fail',
    advice: has('structuredContent'),
    basis: { level: 'MUST' },
  });
  expect(judged('a b', withSchema).status).toBe('pass');
  expect(judged(flawed('null-cursor')).basis).toBeUndefined();
});

test('a tool with no outputSchema is skipped', () => {
  expect(judged('a b', querying(undefined, { hasOutputSchema: false })).status).toBe('skip');
});

test.each([
  [['format'], 'warn'],
  [['broken-schema'], 'warn'],
  [['format', 'unvalidated'], 'inconclusive'],
  [['broken-schema', 'unvalidated', 'output-schema'], 'fail'],
])('of pages with the flaws %j, the gravest decides', (kinds, status) => {
  const pages = kinds.map((kind, n) => ({ ids: `${n}`, flaws: [{ kind, expected: 'E', actual: 'A' }] }));
  expect(judged(walk(pages)).status).toBe(status);
});

describe('a page without resultType', () => {
  const MODERN = { terms: { revision: '2026-07-28' } };
  const SOUND = { resultType: 'complete', ttlMs: 0, cacheScope: 'public' };
  const pages = (first) => walk([{ ids: 'a', facts: first }, 'b']);

  test('warns in 2026-07-28, and only there', () => {
    expect(judged(pages(SOUND), MODERN)).toMatchObject({
      status: 'warn',
      message: 'Page 2 has no resultType.',
      explainedBy: ['cache/hints'],
    });
    expect(judged(pages(SOUND)).status).toBe('pass');
  });

  test('is not left to cache/hints where that names another fault', () => {
    expect(judged(pages({ ...SOUND, ttlMs: -1 }), MODERN).explainedBy).toEqual([]);
  });
});
