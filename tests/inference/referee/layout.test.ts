import { describe, expect, test } from 'vitest';
import { integer, resultOf, rows, text, times } from '../support.js';
import {
  byOffset,
  CURSOR,
  cursorAs,
  decided,
  limit,
  lines,
  OFFSET,
  pageAt,
  ROWS,
  said,
  slice,
  startOf,
} from './support.js';

const cases = (table) =>
  test.each(table)('%s', async (_name, properties, call, expected, options = {}) => {
    expect(await said(properties, call, options)).toMatch(expected);
  });
const setting = (paging) => ({ paging });

describe('the user’s layout', () => {
  const two = (args) => ({ a: slice(args.offset, args.limit), b: slice(args.offset, args.limit, rows(7)) });
  const halves = (args) => {
    const page = slice(args.offset, args.limit);
    return { a: page.slice(0, 1), b: page.slice(1) };
  };

  cases([
    ['is a function', OFFSET, byOffset(), 'read by a function', setting({ read: () => ({ items: [1] }) })],
    ['is a pattern', OFFSET, byOffset(), 'item=Row \\d+', setting({ item: 'Row \\d+' })],
    ['is a pattern that must match', OFFSET, byOffset(), 'nothing in it matches "Col"', setting({ item: 'Col' })],
    ['is several paths', OFFSET, two, 'items=b,a ', setting({ items: 'b, a' })],
    ['is a path that must be there', OFFSET, two, 'no array at "c"', setting({ items: 'a,c' })],
    ['may be the whole result, of one item', OFFSET, () => ROWS[0], 'items=. ', setting({ items: '.' })],
    [
      'may be that with a blank line',
      OFFSET,
      () => `${JSON.stringify(ROWS[0])}\n`,
      'items=. ',
      setting({ items: '.' }),
    ],
    ['is not an object under another path', OFFSET, () => ROWS[0], 'no array at "id"', setting({ items: 'id' })],
    [
      'is not an object amid prose',
      OFFSET,
      () => `Found:\n${JSON.stringify(ROWS[0])}`,
      'no array at "."',
      setting({ items: '.' }),
    ],
    [
      'is not a structured object',
      OFFSET,
      () => ({ content: [], structuredContent: ROWS[0] }),
      'no array at "."',
      setting({ items: '.' }),
    ],
    ['may say that no array has the items', OFFSET, byOffset(), 'holds no JSON array', setting({ items: '' })],
  ]);

  test.each([
    ['a,b', two, true],
    ['a,b', halves, false],
    ['items', (args) => pageAt(args.offset, (args.limit ?? 5) + 1), false],
  ])('items=%s takes the size for each array only where they overrun it together', async (items, call, isEachSized) => {
    expect((await decided(OFFSET, call, setting({ items }))).model.layout.isEachSized).toBe(isEachSized);
  });
});

test.each([
  ['', true],
  ['No rows found.', true],
  ['Results\n\n0 rows', true],
  ['<rows total="0"></rows>', true],
  ['<a:rows/>', true],
  [{ total: 0, ok: true, note: 'Nothing here', next: null }, true],
  [`${JSON.stringify({ total: 0 })}\n`, true],
  [{ total: 0, name: 'Ann' }, false],
  [`Hello there\n${JSON.stringify({ total: 0 })}\nand goodbye`, false],
  ['Hello there', false],
  ['Results\nfor you\nNo rows', false],
  ['- No entry', false],
  ['  12. No entry', false],
  ['No entry - sorry', true],
  [{ content: [{ type: 'image', data: 'AAAA' }] }, false],
  [
    {
      content: [
        { type: 'text', text: '---' },
        { type: 'image', data: 'AAAA' },
      ],
    },
    true,
  ],
])('the result %j is empty: %s', async (body, isEmpty) => {
  expect(/is empty/.test(await said({ offset: integer }, () => body))).toBe(isEmpty);
});

describe('XML', () => {
  const xml =
    (write, gap = '\n', all = ROWS) =>
    (args) =>
      `<rows>\n${slice(args.offset, args.limit, all).map(write).join(gap)}\n</rows>`;
  const inline = ({ id, title }) => `<row id="${id}">${title}</row>`;

  cases([
    [
      'has its items in elements',
      OFFSET,
      xml(({ id, title }) => `<row>\n<id>${id}</id>\n<title>${title}</title>\n</row>`),
      'id=id; XML, in <row> elements',
    ],
    ['has them there on one line too', OFFSET, xml(inline, ''), 'XML, in <row> elements'],
    ['is lines where each element is one', OFFSET, xml(inline), '; text, in '],
  ]);
});

describe('a text', () => {
  const WORDS =
    'Alder Birch Cedar Elm Fir Hazel Larch Maple Oak Pine Rowan Willow Yew Ash Beech Lime Plane Poplar'.split(' ');
  const itemsOf = async (properties, call, args, options = {}) => {
    const { model, said } = await decided(properties, call, options);
    return model ? model.layout.split(resultOf(call(args))).items.map((item) => item.text) : said;
  };
  const framed = (start, size = 5, footer = () => undefined, all = WORDS) => {
    const part = slice(start, size, all);
    if (!part?.length) return part && 'Nothing more to show';
    return lines('Trees of the park', part, footer((start ?? 0) + part.length, (start ?? 0) + size < all.length));
  };
  const cursorLine = (end, goesOn) => goesOn && `Go on with cursor "at-${end}"`;
  const sized =
    (footer, all) =>
    ({ offset, limit: size }) =>
      framed(offset, size, footer, all);
  const paged =
    (origin) =>
    ({ page = origin }) =>
      framed((page - origin) * 5);

  test.each([
    ['by an offset and a size', OFFSET, sized(), { offset: 5, limit: 2 }],
    ['by an offset alone', { offset: integer }, sized(), { offset: 5, limit: 2 }],
    [
      'by an offset from 1',
      { offset: { ...integer, minimum: 1 } },
      ({ offset = 1, limit: size }) => framed(offset - 1, size),
      { offset: 6, limit: 2 },
    ],
    [
      'by an offset, where the first page is the whole list',
      { offset: integer },
      ({ offset, limit: size = 99 }) => framed(offset, size),
      { offset: 5, limit: 2 },
    ],
    [
      'by a cursor and a size',
      CURSOR,
      (args) => framed(startOf(args.cursor), args.limit, cursorLine),
      { cursor: 'at-5', limit: 2 },
    ],
    [
      'by a cursor alone',
      { cursor: text },
      (args) => framed(startOf(args.cursor), args.limit, cursorLine),
      { cursor: 'at-5', limit: 2 },
    ],
    [
      'by a cursor in another language',
      CURSOR,
      (args) => framed(startOf(args.cursor), args.limit, (end, goesOn) => goesOn && `Weiter geht es mit at-${end}`),
      { cursor: 'at-5', limit: 2 },
    ],
    ['by a size alone', { limit }, sized(), { offset: 5, limit: 2 }],
    [
      'with a line that closes the last page',
      OFFSET,
      sized((_, goesOn) => !goesOn && 'That is all', WORDS.slice(0, 7)),
      { offset: 5 },
    ],
    ['with a line that closes every page', OFFSET, sized(() => 'Kept by the council'), { offset: 5, limit: 2 }],
  ])('is read without its frame %s', async (_name, properties, call, args) => {
    expect(await itemsOf(properties, call, args)).toEqual(['Hazel', 'Larch']);
  });

  test.each([
    [integer, 0],
    [integer, 1],
    [{ ...integer, minimum: 0 }, 0],
    [{ ...integer, minimum: 1 }, 1],
  ])('is read without its frame by page numbers, %j, from %i', async (page, origin) => {
    expect(await itemsOf({ page }, paged(origin), { page: origin + 1 })).toEqual(WORDS.slice(5, 10));
  });

  test.each([
    ['a pattern', 'mit (\\S+)', (start) => framed(start, 5, (end, goesOn) => goesOn && `Weiter mit at-${end}`)],
    [
      'a path',
      '_meta.on',
      (start) => ({ content: [{ type: 'text', text: framed(start) }], _meta: { on: `at-${start + 5}` } }),
    ],
  ])('is read by a cursor that the user places with %s', async (_name, next, call) => {
    const items = await itemsOf(
      { cursor: text },
      (args) => call(startOf(args.cursor)),
      { cursor: 'at-5' },
      setting({ next }),
    );
    expect(items).toEqual(WORDS.slice(5, 10));
  });

  test.each([
    ['a range', (offset) => `Rows ${offset + 1}-${offset + 5} of 18`],
    ['a count of pages', (offset) => `Page ${offset + 1} of 4`],
    ['the offset', (offset) => `At offset=${offset}`],
  ])('that ignores its offset and only echoes %s keeps its items', async (_name, footer) => {
    const call = ({ offset = 0, limit: size }) =>
      lines(
        slice(0, size, WORDS).map((word) => `- ${word}`),
        '',
        footer(offset),
      );
    expect(await itemsOf({ offset: integer }, call, {}, { description: 'Paginated' })).toEqual(WORDS.slice(0, 5));
  });

  cases([
    [
      'of plain lines with nothing to count by is not understood',
      { offset: integer },
      () => lines(WORDS.slice(0, 5)),
      'nothing shows where one item of its text ends',
      { description: 'Paginated' },
    ],
    [
      'with no position is not understood either',
      {},
      () => lines(WORDS.slice(0, 5)),
      'nothing shows where one item of its text ends',
    ],
    ['that no size changes may be one item', OFFSET, () => lines(WORDS.slice(0, 10)), 'has one item at most'],
    ['that is long is more than that', OFFSET, () => lines(WORDS.slice(0, 11)), 'nothing shows where one item'],
    [
      'that grows by no count is not understood',
      OFFSET,
      ({ limit: size = 5 }) => 'word '.repeat(9 * size),
      'no list as text',
    ],
    [
      'beside JSON is read',
      OFFSET,
      (args) =>
        lines(
          slice(args.offset, args.limit).map(({ title }) => `- ${title}`),
          '{"took": 3}',
        ),
      'text, in bullets',
    ],
    [
      'that is only JSON is not',
      OFFSET,
      (args) =>
        `${JSON.stringify(Object.fromEntries(slice(args.offset, args.limit, WORDS).map((word) => [word, 'tree'])), null, 1)}\n`,
      'no list as text',
    ],
  ]);

  test.each([
    [
      'an offset',
      OFFSET,
      sized(),
      [
        {},
        { limit: 3 },
        { limit: 50 },
        { limit: 12 },
        { limit: 24 },
        { limit: 41 },
        { limit: 1 },
        { limit: 8 },
        { offset: 100_000 },
        { offset: 3, limit: 3 },
        { limit: 17 },
        { limit: 19 },
      ],
    ],
    [
      'a cursor',
      { cursor: text },
      (args) => framed(startOf(args.cursor), 5, cursorLine),
      [{}, {}, { cursor: 'at-5' }, { cursor: 'at-10' }],
    ],
  ])('by %s is learned from few calls', async (_name, properties, call, calls) => {
    expect((await decided(properties, call)).calls).toEqual(calls);
  });
});

describe('of several arrays, with no size to count by, the items are', () => {
  const PINNED = [{ name: 'x' }, { name: 'y' }];
  const WORDS = times(23, (n) => ({ word: `w${n}` }));
  const cursorAt = (start) => cursorAs('nextCursor')(start + 4, true);
  const [offset, cursor] = [{ offset: integer }, { cursor: text }];
  const byStart = (make) => (args) => make(args.offset ?? startOf(args.cursor));
  const mixed = (start) => {
    const page = slice(start, 4);
    return { a: page.filter(({ id }) => id % 3 === 0), b: page.filter(({ id }) => id % 3) };
  };
  const days = (page) => ({ days: [{ day: 'Mon', logs: page }] });

  cases([
    ['those that an offset moves by one', offset, byStart((start) => ({ a: PINNED, b: slice(start) })), 'items=b '],
    [
      'not those that it moves by more',
      offset,
      byStart((start) => ({ a: slice(2 * start, 5, WORDS), b: slice(start) })),
      'items=b ',
    ],
    [
      'not those of which it takes one from the middle',
      offset,
      byStart((start) => ({ a: WORDS.slice(0, 5).toSpliced(2, start), b: slice(start) })),
      'items=b ',
    ],
    [
      'not those to which it adds',
      offset,
      byStart((start) => ({ a: slice(start, 3 + start, WORDS), b: slice(start) })),
      'items=b ',
    ],
    [
      'both, where it moves them together',
      offset,
      byStart((start) => ({ a: slice(start, Math.max(0, 2 - start), WORDS), b: slice(0, 2 + start) })),
      'items=a,b',
    ],
    [
      'those that a later page has as many of',
      cursor,
      byStart((start) => ({ a: PINNED, b: slice(start, 4), ...cursorAt(start) })),
      'items=b ',
    ],
    [
      'known by their ids, though another field moves',
      cursor,
      (args, n) => ({ a: [{ id: 'x', n }], b: slice(startOf(args.cursor), 4), ...cursorAt(startOf(args.cursor)) }),
      'items=b ',
    ],
    ['both, where both change', cursor, byStart((start) => ({ ...mixed(start), ...cursorAt(start) })), 'items=a,b'],
    [
      'those that the total counts',
      cursor,
      byStart((start) => ({ a: PINNED, b: slice(start, 4, rows(5)), total: 5, ...cursorAt(start) })),
      'items=b ',
    ],
    ['those that the total counts on one page', offset, () => ({ a: PINNED, b: rows(3), total: 3 }), 'items=b '],
    [
      'left to the user on one page',
      cursor,
      () => ({ a: PINNED, b: rows(3), nextCursor: null }),
      'its items may be at a or b. Give --tool-paging items=a or --tool-paging items=b or --tool-paging items=a,b.',
    ],
    [
      'left to the user where a later page is shorter',
      cursor,
      byStart((start) => ({ a: PINNED, b: slice(start, 4, rows(5)), ...cursorAt(start) })),
      'its items may be at a or b',
    ],
    [
      'left to the user with no position',
      { x: integer },
      () => ({ a: PINNED, b: rows(3) }),
      'its items may be at a or b',
      { allowsTrials: false },
    ],
    [
      'the members of groups, where an offset moves those',
      offset,
      byStart((start) => days(slice(start))),
      'items=days.*.logs ',
    ],
    ['the groups, where there is only one page', cursor, () => ({ ...days(rows(3)), nextCursor: null }), 'items=days '],
    [
      'left to the user where groups change by no rule',
      offset,
      byStart((start) => ({ days: times(start + 1, (n) => ({ day: `d${start}${n}`, logs: slice(5 * start, 2) })) })),
      "may be at days or days.*.logs. Give --tool-paging 'items=days.*.logs' or --tool-paging items=days.",
    ],
  ]);
});

test('of two arrays that grow, a page that is one longer than each shows which the size counts', async () => {
  const call = ({ offset, limit: size = 5 }) => ({
    tags: times(Math.min(size, 7), (n) => `t${n}`),
    words: slice(
      offset,
      size,
      times(23, (n) => `w${n}`),
    ),
  });
  const { said, calls } = await decided(OFFSET, call);
  expect(said).toContain('items=words;');
  expect(calls).toEqual(expect.arrayContaining([{ limit: 8 }, { limit: 24 }]));
});

test('no size beyond the cap is sent to tell them apart', async () => {
  const call = ({ offset, limit: size = 5 }) => ({
    a: slice(offset, size, rows(60)),
    b: slice(offset, size, times(60, String)),
  });
  expect(Math.max(...(await decided(OFFSET, call)).calls.map((args) => args.limit ?? 0))).toBe(50);
});

describe('items that are in no array', () => {
  const titles = (args) => slice(args.offset, args.limit).map(({ title }) => title);

  test('may be the lines of one string, among which equal ones are natural', async () => {
    const { model, hasEqualItems } = await decided(OFFSET, (args) => ({ body: `${lines(titles(args))}\n` }));
    const { remark, field, counter } = model.layout;
    expect([remark, field, counter, hasEqualItems]).toEqual(['lines, under body', ['body'], undefined, true]);
  });

  test('may be records as Python prints them', async () => {
    const call = (args) =>
      `[${titles(args)
        .map((title) => `('${title}', 0)`)
        .join(', ')}]`;
    const { model } = await decided(OFFSET, call);
    expect(model.layout.split(resultOf(call({ limit: 2 }))).items).toEqual(["('Row 1', 0)", "('Row 2', 0)"]);
  });
});

test.each([
  [400, true],
  [401, false],
])('a line of %i characters that says "no" is empty: %s', async (length, isEmpty) => {
  expect(/is empty/.test(await said({ offset: integer }, () => 'No rows '.padEnd(length, 'x')))).toBe(isEmpty);
});

test.each([
  ['is an object', limit, (page) => (page.length === 1 ? page[0] : page), true],
  ['is an array', limit, (page) => page, undefined],
  ['cannot be asked for', { ...limit, minimum: 2 }, (page) => (page.length === 1 ? page[0] : page), undefined],
])('a lone item that %s', async (_name, size, write, isLoneBare) => {
  const call = (args) => ({ rows: { row: write(slice(args.offset, args.limit)) } });
  const { model } = await decided({ ...OFFSET, limit: size }, call);
  const { layout } = model;
  expect([layout.paths, layout.isEachSized, layout.isLoneBare]).toEqual([[['rows', 'row']], undefined, isLoneBare]);
});
