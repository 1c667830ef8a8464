import { expect, test } from 'vitest';
import { noLeak } from '../../../suites/forged/no-leak.js';
import { page, refusal } from '../../support/story.js';
import { forged, has, judgeBy, walk, withCursors } from '../support.js';

const judged = judgeBy(noLeak);
const error = (text, cursor = 'x') => forged('garbage', cursor, refusal(-32602, text));

test.each([
  ['a stack trace', 'Traceback (most recent call last)'],
  ['a stack trace', 'goroutine 17 ['],
  ['a stack trace', 'at decode (pager:12:34)'],
  ['a stack trace', 'at async Pager.<anonymous> (pager:12:34)'],
  ['a stack trace', 'at com.shop.Pager.decode(Pager.java:12)'],
  ['a source path', '/srv/app/pager.ts'],
  ['a source path', 'file:///srv/pager.mjs'],
  ['a source path', 'C:\\app\\Pager.cs'],
  ['a source path', 'pager.go:12'],
  ['a source path', 'pager.py", line 12'],
  ['SQL', 'SELECT id, name FROM  books'],
  ['SQL', 'select id, name from  books  where'],
  ['SQL', 'SQLSTATE'],
  ['SQL', 'syntax error at or near'],
  ['SQL', 'error in your SQL syntax'],
])('%s gets a warning: %s', (what, match) => {
  expect(judged(['ab cd', error('Bad cursor', '?'), error(`Failed: ${match} x`)])).toMatchObject({
    status: 'warn',
    message: has(`"x" holds ${what}`),
    proof: [['the forged cursor', match]],
  });
});

test.each([
  'Invalid cursor at position (3)',
  'Please select a cursor from the last page',
  'See https://example.com/docs/paging.js',
  'Look in /etc/cursors.json',
])('ordinary words are no leak: %s', (text) => {
  expect(judged(['ab cd', error(text)])).toMatchObject({ status: 'pass', message: has('1 error') });
});

test('the finding quotes a hundred characters from the leak on', () => {
  const leak = 'SQLSTATE '.padEnd(100, '.');
  expect(judged(['ab', error(`Failed: ${leak}and more`)]).actual).toBe(`"${leak}"`);
});

test('what the cursor put there is no leak, even once it is decoded', () => {
  const encoded = walk(withCursors(btoa('offset:2'), btoa('offset:4')));
  expect(judged(['ab cd', error('Bad: /a/b.ts', '/a/b.ts')]).status).toBe('pass');
  expect(judged([encoded, error('Bad: /a/b.ts', btoa('/a/b.ts'))]).status).toBe('pass');
});

test('with no error, or only a stray one, there is nothing to judge', () => {
  const steps = [forged('garbage', 'x', page('ab')), forged('garbage', 'y', refusal(-32603, 'SQLSTATE'))];
  expect(judged(['ab cd', steps]).status).toBe('skip');
});
