import { describe, expect, test } from 'vitest';
import {
  afterCursor,
  CURSOR,
  checkTool,
  fromOffset,
  inLines,
  integer,
  OFFSET,
  ROWS,
  rowsOf,
  size,
  structured,
  text,
  whole,
} from '../support/tool-servers.js';

const verdictOf = ({ list, findings, errors }) => (list ? [list.items, findings] : errors[0]);
const byOffset = (show, { rows = ROWS, ...options } = {}) =>
  checkTool(OFFSET, ({ offset = 0, limit }) => show(fromOffset(offset, limit, rows), offset), options);
const bullets = (rows) => rows.map(({ title }) => `- ${title}`);

describe('a number that is not the length of the list', () => {
  test.each([
    ['an estimate', (items) => structured({ items, total: 20, total_is_estimate: true })],
    ['the zero of a later page', (items, offset) => structured({ items, total: offset ? 0 : 23 })],
    ['the sum of a column', (items) => structured({ items, total: 276 })],
    ['a floor', (items) => inLines(`Showing ${items.length} of 10+ rows`, bullets(items))],
    ['all that a filter looked at', (items) => inLines('23 of 212 rows match.', bullets(items))],
  ])('is no wrong total: %s', async (_, show) => {
    expect(verdictOf(await byOffset(show))).toEqual([23, {}]);
  });

  test('is a wrong total, though the description calls it an estimate', async () => {
    const definition = { description: 'The total is an estimate.' };
    expect(verdictOf(await byOffset((items) => structured({ items, total: 20 }), { definition }))).toEqual([
      23,
      { 'tool/totals': 'fail' },
    ]);
  });

  test.each([
    ['no estimate', (items) => structured({ items, total: 20, total_is_estimate: false })],
    ['always 0', (items) => structured({ items, total: 0 })],
    ['stated beside the page’s count', (items) => inLines(`Showing ${items.length} of 212 rows`, bullets(items))],
  ])('is a wrong total if it is %s', async (_, show) => {
    expect((await byOffset(show)).findings).toEqual({ 'tool/totals': 'fail' });
  });
});

test.each([
  [
    'the advice on an empty page',
    (items) =>
      inLines(
        items.length > 0
          ? bullets(items)
          : ['No rows found.', '', 'Suggestions:', '- Lower the offset', '- Check the spelling'],
      ),
  ],
  [
    'a row of totals',
    (items) =>
      inLines(
        '| Id | Title |',
        '|---|---|',
        items.map(({ id, title }) => `| ${id} | ${title} |`),
        '| **Total** | 23 |',
      ),
  ],
  ['a lone item that is no array', (items) => structured({ Rows: { Row: items.length === 1 ? items[0] : items } })],
  ['the failure of the job that it reports', (items) => structured({ success: false, error: '3 tests failed', items })],
  [
    'ids in brackets before equal texts',
    (items) => inLines(items.map(({ id, owner_id }) => `[${4100 + 3 * id}] GET /api/${owner_id}`)),
  ],
  [
    'arrays side by side',
    (items) =>
      structured({ ids: items.map(({ title }) => title), metadatas: items.map(({ owner_id }) => ({ owner_id })) }),
  ],
])('a tool is read right despite %s', async (_, show) => {
  expect(verdictOf(await byOffset(show))).toEqual([23, {}]);
});

test.each([23, 70])('an id may come again with another type, in %i items', async (length) => {
  const rows = rowsOf(length).map(({ id }) => ({ id: id % (length - 3), type: id < length - 3 ? 'person' : 'deal' }));
  expect(verdictOf(await byOffset((items) => structured({ items }), { rows }))).toEqual([length, {}]);
});

test('paging backward goes by hasPreviousPage', async () => {
  const run = await checkTool({ before: text, last: size }, ({ before, last }) => {
    const { rows, more, end } = afterCursor(before, last);
    const pageInfo = { hasPreviousPage: more, hasNextPage: before !== undefined, startCursor: end };
    return structured({ nodes: rows.toReversed(), pageInfo });
  });
  expect(verdictOf(run)).toEqual([23, {}]);
});

test('an offset that takes what the result hands out is a cursor', async () => {
  const run = await checkTool({ offset: { type: ['integer', 'string'] }, limit: size }, ({ offset, limit }) => {
    const { rows, next } = afterCursor(offset, limit);
    return structured({ points: rows, next_page_offset: next ?? null });
  });
  expect([run.list.convention, ...verdictOf(run)]).toEqual([expect.stringContaining('cursor=offset'), 23, {}]);
});

describe('a page that is longer than the size', () => {
  const twice = (description) =>
    checkTool({ limit: { ...size, description } }, ({ limit = 5 }) => structured({ items: rowsOf(2 * limit) }));
  const keepingSize = (description) =>
    checkTool({ ...CURSOR, limit: { ...size, description } }, ({ cursor, limit }) => {
      const { rows, next } = afterCursor(cursor, cursor === undefined ? limit : 5);
      return structured({ items: rows, nextCursor: next });
    });

  test.each(['Results per type', 'Results per page'])('is a fault, described as "%s"', async (description) =>
    expect((await twice(description)).findings).toEqual({ 'tool/page-size': 'fail' }),
  );
  test.each(['Ignored when a cursor is given.', 'The most results.'])(
    'only after a cursor is a warning, described as "%s"',
    async (description) => {
      expect((await keepingSize(description)).findings).toEqual({ 'tool/page-size': 'warn' });
    },
  );
});

test.each([
  ['is true', (rows) => rows.length],
  ['is that of all', () => 23],
])('an order that has fewer items even in one page is a filter, with a total that %s', async (_, totalOf) => {
  const run = await checkTool({ ...OFFSET, sort: { enum: ['id', 'top_rated'] } }, ({ offset, limit, sort }) => {
    const rows = sort === 'top_rated' ? ROWS.filter(({ owner_id }) => owner_id > 0) : ROWS;
    return structured({ items: fromOffset(offset, limit, rows), total: totalOf(rows) });
  });
  expect(run.findings).toEqual({});
});

describe('a feed that grows at its head', () => {
  function walkFeed(skipped) {
    let calls = 0;
    return checkTool({ before_id: integer, limit: size }, ({ before_id: before, limit = 5 }) => {
      const feed = rowsOf(30 + Math.floor(calls++ / 12)).reverse();
      const rest = before === undefined ? feed : feed.filter(({ id }) => id < whole(before, 1) - skipped);
      return structured({ items: rest.slice(0, limit) });
    });
  }

  test('passes', async () => expect((await walkFeed(0)).findings).toEqual({}));
  test('fails if each page skips an item', async () =>
    expect((await walkFeed(1)).findings).toMatchObject({ 'tool/page-size': 'fail' }));
});

test('a queue that drains under an offset is not charged with what moved up', async () => {
  let calls = 0;
  const { findings } = await checkTool(OFFSET, ({ offset, limit }) => {
    const first = calls++;
    return structured({ items: fromOffset(offset, limit, rowsOf(first + 30).slice(first)) });
  });
  expect(findings['tool/page-size']).not.toBe('fail');
});

test.each([
  ['on an earlier page', (start) => start - 1],
  ['on a later page', (start) => start + 5],
])('an array that is empty at first, and then holds an item %s, is beside the items', async (_where, related) => {
  const all = rowsOf(23);
  const { list, findings } = await checkTool({ offset: integer }, ({ offset }) => {
    const items = fromOffset(offset, 5, all);
    return structured({ items, parents: offset ? all.slice(related(offset), related(offset) + 1) : [] });
  });
  expect([list.items, findings]).toEqual([23, {}]);
});

test('a signed link that only the first item has does not make that item a heading', async () => {
  let calls = 0;
  const link = (id) => (id === 1 ? ` ${'signature'.repeat(3)}${calls++}` : '');
  const { list, findings } = await checkTool({ offset: integer, limit: size }, ({ offset, limit }) =>
    inLines(
      'Total: 23',
      '',
      ...fromOffset(offset, limit, rowsOf(23)).map(({ id, title }) => `- id=${id} ${title}${link(id)}`),
    ),
  );
  expect([list?.items, findings]).toEqual([23, {}]);
});
