import { expect, test } from 'vitest';
import {
  givenArgument,
  isFree,
  isFreeNumber,
  isSameArgument,
} from '../../../harness/inference/guessers/free-arguments.js';
import { argumentOf, flag, integer, text, toolWith } from '../support.js';

test.each([
  ['x', integer, true, true],
  ['x', text, true, false],
  ['x', { type: 'object' }, true, false],
  ['x', {}, true, true],
  ['x', flag, false, false],
  ['x', { enum: [1, 2] }, false, false],
  ['year', integer, false, false],
  ['path', text, false, false],
  ['url', text, false, false],
  ['min_score', integer, true, false],
  ['userId', integer, true, false],
  ['grid', integer, true, true],
  ['mine', integer, true, true],
  ...[
    'token',
    'page_token',
    'pageToken',
    'next_token',
    'nextToken',
    'resume_token',
    'resumeToken',
    'sync_token',
    'syncToken',
  ].map((name) => [name, text, true, false]),
  ['access_token', text, false, false],
  ['token_value', text, false, false],
  ['token_id', text, true, false],
  ['auth_page_token', text, false, false],
])('%s, %j: free %s, a free number %s', (name, schema, free, freeNumber) => {
  const tool = toolWith({ [name]: schema });
  expect([isFree, isFreeNumber].map((is) => is(tool, tool.arguments[0], []))).toEqual([free, freeNumber]);
});

test('an argument that the query sets, or that has a part already, is not free', () => {
  const tool = toolWith({ a: integer, b: integer, c: integer }, { args: { a: 0 } });
  expect(tool.arguments.map((each) => isFree(tool, each, [undefined, tool.arguments[1]]))).toEqual([
    false,
    false,
    true,
  ]);
});

test('arguments are the same only if their whole paths are', () => {
  const others = [{ path: ['a', 'b'] }, { path: ['b'] }, undefined];
  expect(others.map((other) => isSameArgument({ path: ['a', 'b'] }, other))).toEqual([true, false, false]);
});

test('a setting names an argument by its path, or none if it is empty', () => {
  const tool = toolWith({ limit: integer, page: { properties: { from: integer } } });
  expect(givenArgument(tool, 'limit')).toEqual([argumentOf('limit', integer)]);
  expect(givenArgument(tool, 'page.from')).toMatchObject([{ path: ['page', 'from'], types: ['integer'] }]);
  expect(givenArgument(tool, '')).toEqual([]);
  expect(() => givenArgument(tool, 'limt')).toThrow(/no argument "limt".*limit/);
});

test('where the schema lists no arguments, a setting may name any', () => {
  expect(givenArgument(toolWith({}), 'a.b.Start_At')).toEqual([
    {
      path: ['a', 'b', 'Start_At'],
      name: 'startat',
      types: [],
      isRequired: false,
      isNeeded: false,
      hasProperties: false,
    },
  ]);
});
