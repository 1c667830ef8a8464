import { describe, expect, test } from 'vitest';
import { guessSizes, namedSizes } from '../../../harness/inference/guessers/size.js';
import { sizeRange } from '../../../harness/inference/sizes.js';
import { described, flag, integer, text, times, toolWith } from '../support.js';

const spelled = (guesses) =>
  guesses.map(({ value: { path, endShift }, basis }) =>
    [path.join('.'), endShift, basis].filter((part) => part !== undefined).join(' '),
  );
const named = (properties, options = {}) => spelled(namedSizes(toolWith(properties, options)));

test.each([
  ['per_page', integer, 'name'],
  ['limit', text, 'name'],
  ['limit', { enum: ['all', '10'] }, 'name'],
  ['limit', { enum: ['all', 0] }, undefined],
  ['limit', flag, undefined],
  ['limit', described(integer, 'In seconds'), 'likely'],
  ['count', integer, 'likely'],
  ['count', text, 'likely'],
  ['count', described(integer, 'Number of results'), 'name'],
  ['count', described(integer, 'How many matching rows'), 'name'],
  ['size', integer, 'likely'],
  ['size', text, undefined],
  ['size', described(text, 'Page size'), 'name'],
  ['head_limit', integer, 'likely'],
  ['overhead_limit', integer, undefined],
  ['row_limit_mode', integer, undefined],
  ['n', integer, undefined],
  ['n', described(integer, 'Hits per page'), 'likely'],
  ['n', described(text, 'Hits per page'), undefined],
  ['n', described(integer, 'Number of items to skip'), undefined],
  ['hours', described(integer, 'Number of entries'), undefined],
  ['end_line', integer, undefined],
])('%s, %j, is a size by: %s', (name, schema, basis) => {
  expect(named({ [name]: schema })).toEqual(basis ? [`${name} ${basis}`] : []);
});

test('a sure name comes before a likely one', () => {
  expect(named({ count: integer, limit: integer })).toEqual(['limit name', 'count likely']);
});

describe('the end of a range', () => {
  test.each(['start_line', 'offset'])('beside %s may be counted in three ways', (start) => {
    expect(named({ [start]: integer, end_line: integer })).toEqual([
      'end_line 0 likely',
      'end_line -1 likely',
      'end_line 1 likely',
    ]);
  });

  test('may go with a start that the user names', () => {
    const paging = { offset: 'a', size: 'to' };
    expect(named({ a: integer, to: integer }, { paging })).toEqual(['to 0 user', 'to -1 user', 'to 1 user']);
  });
});

test('the user’s size is the only guess, and an empty one leaves none', () => {
  const guessed = (size) =>
    spelled(guessSizes(toolWith({ limit: integer, n: integer, m: integer }, { paging: { size } }), []));
  expect([guessed('n'), guessed('')]).toEqual([['n user'], []]);
});

describe('a free number', () => {
  const PROPERTIES = {
    at: integer,
    n: integer,
    limit: integer,
    word: text,
    few: { enum: [5, 10] },
    mixed: { enum: [5, 'all'] },
    size: text,
  };

  test('is a guess by its shape, unless it is taken', () => {
    const tool = toolWith(PROPERTIES);
    expect(spelled(guessSizes(tool, [tool.arguments[0]]))).toEqual([
      'limit name',
      'n shape',
      'few shape',
      'size shape',
    ]);
  });

  test('is not tried on a tool that may write', () => {
    expect(spelled(guessSizes(toolWith(PROPERTIES, { allowsTrials: false }), []))).toEqual(['limit name']);
  });

  test('is one of eight at most', () => {
    expect(guessSizes(toolWith(Object.fromEntries(times(9, (n) => [`n${n}`, integer]))), [])).toHaveLength(8);
  });
});

test.each([
  [{}, 1, 100],
  [{ minimum: 5, maximum: 50 }, 5, 50],
  [{ exclusiveMinimum: 5, exclusiveMaximum: 50 }, 6, 49],
  [{ exclusiveMinimum: 4.5, exclusiveMaximum: 49.5 }, 5, 49],
  [{ minimum: 5, exclusiveMinimum: true, maximum: 50, exclusiveMaximum: true }, 6, 49],
  [{ minimum: 0, maximum: 1e9 }, 1, 1000],
  [{ multipleOf: 10, maximum: 45 }, 10, 40],
  [{ enum: [25, 10] }, 10, 25],
])('a size of %j runs from %i to %i', (bounds, smallest, cap) => {
  const [{ value }] = namedSizes(toolWith({ limit: { ...integer, ...bounds } }));
  expect(sizeRange(value, {})).toMatchObject({ smallest, cap });
});
