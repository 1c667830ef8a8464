import { describe, expect, test } from 'vitest';
import { integer, resultOf, text, times } from '../support.js';
import { decided, startOf } from './support.js';

const articleOf = (length) => times(length, (n) => 'The quick brown fox jumps over the lazy dog. '[n % 45]).join('');
const ARTICLE = articleOf(250);
const size = { ...integer, default: 60 };
const [OFFSET, CURSOR] = [
  { start_index: integer, max_length: size },
  { cursor: text, max_length: size },
];

/** `wrap(chunk, end, goesOn)` writes a result. */
const reader =
  (wrap, all = ARTICLE, origin = 0) =>
  ({ cursor, start_index: index = origin, max_length: length = 60 }) => {
    const start = cursor === undefined ? index - origin : startOf(cursor);
    return start < 0 ? undefined : wrap(all.slice(start, start + length), start + length, start + length < all.length);
  };
const withEnds =
  (closing, beyond = 'Nothing is left.') =>
  (chunk, end, goesOn) =>
    chunk === '' ? beyond : `Page:\n${chunk}${goesOn ? `\n\nGo on with start_index=${end}` : closing}`;
const withCursor = (closing) => (chunk, end, goesOn) =>
  `Page:\n${chunk}${goesOn ? `\n\nGo on with cursor "at-${end}"` : closing}`;

/** What the model reads in the result for these arguments. */
async function readerOf(properties, call) {
  const { model, said } = await decided(properties, call);
  expect(said).toContain('in chunks');
  return (args) => model.layout.split(resultOf(call(args))).items.join('');
}

describe('the words around a chunk are not text', () => {
  const FROM_ONE = { ...OFFSET, start_index: { ...integer, minimum: 1 } };

  test.each([
    ['with no closing words', OFFSET, reader(withEnds('')), { start_index: 240 }],
    ['with closing words', OFFSET, reader(withEnds('\n\nThe end.')), { start_index: 240 }],
    ['with one closing character', OFFSET, reader(withEnds('¶')), { start_index: 240 }],
    [
      'with a refusal past the end',
      OFFSET,
      reader((chunk, ...rest) => (chunk ? withEnds('\n\nThe end.')(chunk, ...rest) : undefined)),
      { start_index: 240 },
    ],
    ['with an offset from 1', FROM_ONE, reader(withEnds('\n\nThe end.'), ARTICLE, 1), { start_index: 241 }],
    [
      'with a least size',
      { ...OFFSET, max_length: { ...size, minimum: 20 } },
      reader(withEnds('\n\nThe end.')),
      { start_index: 240 },
    ],
    ['behind a cursor', CURSOR, reader(withCursor('\n\nThe end.')), { cursor: 'at-240' }],
    ['behind a cursor, with no closing words', CURSOR, reader(withCursor('')), { cursor: 'at-240' }],
    ['in a field', OFFSET, reader((body) => ({ title: 'Fox', n: 1, body })), { start_index: 240 }],
    [
      'in a field, behind a cursor',
      CURSOR,
      reader((body, end, goesOn) => ({ body, nextCursor: goesOn ? `at-${end}` : null })),
      { cursor: 'at-240' },
    ],
  ])('%s', async (_name, properties, call, last) => {
    const read = await readerOf(properties, call);
    expect([read({}), read(last)]).toEqual([ARTICLE.slice(0, 60), ARTICLE.slice(240)]);
  });

  test.each([201, 202, 300, 12_750])('at the end of a text of %i characters', async (length) => {
    const all = articleOf(length);
    const read = await readerOf(OFFSET, reader(withEnds('\n\nThe end.'), all));
    expect(read({ start_index: length - 5 })).toBe(all.slice(-5));
  });

  test('past the end, under the usual heading', async () => {
    const read = await readerOf(OFFSET, reader(withEnds('', 'Page:\nNothing is left.')));
    expect(read({ start_index: 999 })).toBe('');
  });

  test('but the first chunk is, for a tool that starts over past the end', async () => {
    const call = (args) =>
      reader(withEnds(''))({ ...args, start_index: args.start_index < 250 ? args.start_index : 0 });
    expect((await readerOf(OFFSET, call))({ max_length: 100 })).toBe(ARTICLE.slice(0, 100));
  });

  test('but a last chunk is, that a faulty tool sends whole at any size', async () => {
    const call = (args) => reader(withEnds(''))(args.start_index >= 200 ? { ...args, max_length: 100 } : args);
    const { model } = await decided(OFFSET, call);
    expect(model.layout.split(resultOf(call({ start_index: 0 }))).items).toHaveLength(60);
  });
});

describe('the end is not looked for', () => {
  test.each([
    ['beyond 128 of the largest chunks', OFFSET, reader(withEnds(''), articleOf(13_000)), 'start_index', 12_800],
    ['beyond 50 cursors', CURSOR, reader(withCursor(''), articleOf(6000)), 'cursor', 4900],
    ['behind a cursor in a field', CURSOR, reader((body, end) => ({ body, nextCursor: `at-${end}` })), 'cursor', 3],
  ])('%s', async (_name, properties, call, position, furthest) => {
    const { calls, said } = await decided(properties, call);
    const starts = calls.map((args) => (position === 'cursor' ? startOf(args.cursor) : (args.start_index ?? 0)));
    expect([said, Math.max(...starts.filter((start) => start < 1e6))]).toEqual([
      expect.stringContaining('in chunks'),
      furthest,
    ]);
  });

  test('behind a cursor that is refused', async () => {
    const { said } = await decided(CURSOR, (args) => (args.cursor ? undefined : reader(withCursor(''))(args)));
    expect(said).toContain('one text in chunks');
  });
});

test.each([
  ['bytes', reader((chunk) => ({ name: 'a.txt', data: btoa(chunk) })), 'bytes in base64, in chunks, under data'],
  [
    'a text that looks like base64',
    reader((data) => ({ data }), 'abcdefghij'.repeat(25)),
    'one text in chunks, under data',
  ],
  [
    'a field beside one that only happens to be as long',
    reader((body) => ({ tag: 'abc', body })),
    'one text in chunks, under body',
  ],
  ['words that are no base64', reader((chunk) => ({ data: `!${btoa(chunk)}` })), 'not understood'],
  ['words that end as no base64 does', reader((chunk) => ({ data: `${btoa(chunk)}!` })), 'not understood'],
  [
    'a text whose size is refused midway',
    (args) => (args.max_length === 24 ? undefined : reader(withEnds(''))(args)),
    'not understood',
  ],
])('the form of %s', async (_name, call, form) => {
  expect((await decided(OFFSET, call, { paging: { size: 'max_length' } })).said).toContain(form);
});

describe('the size of a walk through chunks', () => {
  const LONG = articleOf(9000);
  const byDefault = (length) => ({ ...OFFSET, max_length: { ...integer, default: length } });
  const reading = (wrap, length) => (args) => reader(wrap, LONG)({ max_length: length, ...args });

  test.each([
    [
      'is the tool’s own where it tells the next offset',
      500,
      withEnds(''),
      { walkSize: undefined, sizes: { optional: true } },
    ],
    ['is always sent where it does not', 500, (chunk) => chunk, { walkSize: 500, sizes: { optional: false } }],
    ['is 2,000 at most', 2500, withEnds(''), { walkSize: 2000 }],
  ])('%s', async (_name, length, wrap, expected) => {
    expect(await decided(byDefault(length), reading(wrap, length))).toMatchObject({
      ...expected,
      hasEqualItems: false,
    });
  });
});

describe('where the schema lists its sizes', () => {
  const listing = (sizes, usual) => ({ ...OFFSET, max_length: { ...integer, enum: sizes, default: usual } });

  test('a walk through chunks is at one of them', async () => {
    const { said, walkSize } = await decided(listing([20, 100, 200, 500], 500), (args) =>
      reader(withEnds(''))({ max_length: 500, ...args }),
    );
    expect([said, walkSize]).toEqual([expect.stringContaining('in chunks'), 100]);
  });

  test('a short list is no chunk, though every trial size rounds to one at which it is whole', async () => {
    const call = ({ start_index: start = 0, max_length: length = 17 }) => {
      const shown = ['Grove f6', 'birch g7', 'amber h8'].map((title, n) => `${n + 1}. ${title}`);
      return ['## Tickets', '', ...shown.slice(start, start + length)].join('\n');
    };
    expect((await decided(listing([2, 17, 68], 17), call)).said).toContain('in numbered items');
  });
});

test('an offset under an odd name may count code points, in a text that starts with a pair of surrogates', async () => {
  const characters = [...`𝒳ray 𝒳ray ${ARTICLE}`];
  const call = ({ beyond = 0, batch = 60 }) => `Page:\n${characters.slice(beyond, beyond + batch).join('')}`;
  expect((await decided({ beyond: integer, batch: integer }, call)).said).toContain('offset=beyond');
});
