import { describe, expect, test } from 'vitest';
import { namedPositions, shapedPositions, statedOrigin } from '../../../harness/inference/guessers/position.js';
import { argumentOf, described, flag, integer, text, times, toolWith } from '../support.js';

const spelled = (guesses) => guesses.map(({ value: { path, style }, basis }) => `${style}=${path.join('.')} ${basis}`);
const named = (properties, options = {}) => spelled(namedPositions(toolWith(properties, options)));

test.each([
  ['pageToken', text, { cursor: 'name' }],
  ['cursor', { type: 'object' }, { cursor: 'name' }],
  ['cursor', described(text, 'A timestamp'), { cursor: 'name' }],
  ['cursor', { ...text, format: 'date-time' }, {}],
  ['cursor', { enum: ['arrow', 'hand'] }, {}],
  ['cursor', flag, {}],
  ['after', text, { cursor: 'likely' }],
  ['after', described(text, 'An ISO 8601 date'), {}],
  ['after', described(text, 'Pagination cursor'), { cursor: 'name' }],
  ['since_id', integer, { cursor: 'likely' }],
  ['x', text, {}],
  ['x', described(text, 'The cursor from the previous call'), { cursor: 'likely' }],
  ['x', described(text, 'The cursor of a page'), { cursor: 'likely' }],
  ['x', described(text, 'The cursor of the editor'), {}],
  ['offset', integer, { offset: 'name' }],
  ['offset', { type: 'object' }, {}],
  ['offset', text, { offset: 'name', cursor: 'likely' }],
  ['offset', described(text, 'Continuation token'), { cursor: 'name', offset: 'name' }],
  ['offset', { ...integer, minimum: -1 }, { offset: 'name' }],
  ['offset', { ...integer, minimum: -12 }, {}],
  ['offset', described({ ...integer, minimum: -12 }, 'Pagination offset'), { offset: 'name' }],
  ['offset', described(integer, 'Hours from UTC'), { offset: 'likely' }],
  ['offset', described(integer, 'The page number'), { page: 'name', offset: 'likely' }],
  ['start', integer, { offset: 'likely' }],
  ['start', text, { offset: 'likely' }],
  ['start', described(integer, 'Number of rows to skip'), { offset: 'name' }],
  ['x', described(integer, 'How many rows to skip'), { offset: 'likely' }],
  ['page', integer, { page: 'name' }],
  ['page', text, { page: 'name', cursor: 'likely' }],
  ['page', described(integer, 'The page number'), { page: 'name' }],
  ['x', described(integer, 'Which page to get'), { page: 'likely' }],
])('%s, %j, is by its name %j', (name, schema, bases) => {
  expect(named({ [name]: schema })).toEqual(Object.entries(bases).map(([style, basis]) => `${style}=${name} ${basis}`));
});

test('a likely name that the query fixes is part of the query, and a sure one is not', () => {
  expect(named({ since_id: integer, offset: integer }, { args: { since_id: 4, offset: 0 } })).toEqual([
    'offset=offset name',
  ]);
});

test('the user’s position is the only guess, and an empty one rules out its style', () => {
  const properties = { cursor: text, offset: integer, x: integer };
  expect(named(properties, { paging: { page: 'x' } })).toEqual(['page=x user']);
  expect(named(properties, { paging: { cursor: '' } })).toEqual(['offset=offset name']);
});

test.each([
  [{}, undefined],
  [{ default: 0 }, 0],
  [{ default: '1' }, 1],
  [{ default: 1, minimum: 0 }, 1],
  [{ default: 5, minimum: 0 }, 0],
  [{ exclusiveMinimum: 0 }, 1],
  [{ description: 'It is 1-based' }, undefined],
  [{ description: '0-indexed', minimum: 1 }, 1],
])('%j states the origin %s', (schema, origin) => {
  expect(statedOrigin(argumentOf('page', { ...integer, ...schema }))).toBe(origin);
});

test.each([
  ['offset', {}, {}, 0],
  ['offset', { minimum: 1 }, {}, 1],
  ['offset', {}, { firstPage: 1 }, 0],
  ['page', {}, {}, 1],
  ['page', { minimum: 0 }, {}, 0],
  ['page', { minimum: 1 }, { firstPage: 0 }, 0],
  ['cursor', { minimum: 1 }, {}, 0],
])('%s, %j, with %j starts at %i', (name, schema, paging, origin) => {
  expect(namedPositions(toolWith({ [name]: { ...integer, ...schema } }, { paging }))[0].value.origin).toBe(origin);
});

describe('a free argument', () => {
  const PROPERTIES = {
    n: integer,
    word: text,
    user_id: integer,
    on: flag,
    offset: integer,
    cursor: text,
    limit: integer,
  };

  test('is a guess in each style that its type allows', () => {
    const tool = toolWith(PROPERTIES);
    const { guesses, surplus } = shapedPositions(tool, { size: tool.arguments.at(-1) });
    expect(spelled(guesses)).toEqual(['page=n shape', 'offset=n shape', 'cursor=word shape', 'cursor=n shape']);
    expect(surplus).toEqual([]);
  });

  test('is none once the user has spoken of the position', () => {
    expect(shapedPositions(toolWith(PROPERTIES, { paging: { page: '' } }), {})).toEqual({ guesses: [], surplus: [] });
  });

  test('is left over after the eighth', () => {
    const { guesses, surplus } = shapedPositions(toolWith(Object.fromEntries(times(9, (n) => [`n${n}`, integer]))), {});
    expect([guesses.length, surplus.map(({ name }) => name)]).toEqual([3 * 8, ['n8']]);
  });
});

describe('a time is a cursor only where the tool says to page by it', () => {
  const time = { ...text, format: 'date-time' };

  test.each([
    ['before', time, 'Lists trades. To page, pass the oldest time as before.', ['cursor=before likely']],
    ['until', described(time, 'Set this for pagination'), 'Lists trades.', ['cursor=until likely']],
    ['before', time, 'Lists trades before a time. Use the id to page.', []],
    ['before', time, 'To page, ask beforehand.', []],
    ['day', time, 'To page, pass day.', []],
    ['until', text, 'To page, pass until.', []],
    ['before', { ...time, enum: ['2026-01-01T00:00:00Z'] }, 'To page, pass before.', []],
  ])('%s, %j, of "%s"', (name, schema, description, guesses) => {
    expect(named({ [name]: schema }, { description })).toEqual(guesses);
  });
});

test.each([
  [{ minimum: 2 }, 2],
  [{ minimum: 1, default: 0 }, 0],
])('a position of %j starts at %i', (schema, origin) => {
  expect(statedOrigin(argumentOf('row', { ...integer, ...schema }))).toBe(origin);
});
