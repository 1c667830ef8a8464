import { describe, expect, test } from 'vitest';
import { invalid } from '../support/memory.js';
import {
  CURSOR,
  checkTool,
  fromOffset,
  integer,
  OFFSET,
  ROWS,
  rowsOf,
  size,
  soundSearch,
  structured,
  text,
} from '../support/tool-servers.js';

/** Cursors that tell a forger nothing. */
function handles() {
  const values = new Map();
  const issue = (value) => {
    const handle = `h${((value * 2_654_435_761) % 2 ** 32).toString(36)}z`;
    values.set(handle, value);
    return handle;
  };
  return { issue, read: (handle) => values.get(handle) ?? invalid() };
}

describe('one tie in 140 rows', () => {
  const rows = rowsOf(140).map((row, n) => ({ ...row, created: 1000 + (n === 83 ? 82 : n) }));
  const afterKey = (key) => {
    const { issue, read } = handles();
    return ({ cursor, limit = 50 }) => {
      const rest = cursor === undefined ? rows : rows.filter((row) => row[key] > read(cursor));
      return structured({ items: rest.slice(0, limit), nextCursor: rest[limit] && issue(rest[limit - 1][key]) });
    };
  };
  const properties = { cursor: text, limit: { ...size, maximum: 100, default: 50 } };

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('is found on seed %i', async (seed) => {
    const { findings, result } = await checkTool(properties, afterKey('created'), { seed });
    expect(findings).toEqual({ 'tool/page-size': 'fail' });
    expect(result('tool/page-size').advice).toContain('tie');
  });

  test('is no fault where the cursor holds a unique key', async () => {
    expect((await checkTool(properties, afterKey('id'))).findings).toEqual({});
  });
});

describe('tool/orders', () => {
  const ordered = (name, values, rowsFor) =>
    checkTool({ ...OFFSET, [name]: { enum: values } }, (args) =>
      structured({ items: fromOffset(args.offset, args.limit, rowsFor(args[name])) }),
    );

  test('does not spend the only walk that a long list affords on a default order that is not stated', async () => {
    const rows = rowsOf(120);
    const { findings } = await checkTool({ offset: integer, order: { enum: ['asc', 'desc'] } }, ({ offset, order }) =>
      structured({ items: fromOffset(offset, 3, order === 'desc' ? rows.slice(1).reverse() : rows) }),
    );
    expect(findings).toEqual({ 'tool/orders': 'fail' });
  });

  test('fails where the descending order loses an item between pages', async () => {
    const { findings, result } = await checkTool(
      { ...OFFSET, order: { enum: ['asc', 'desc'] } },
      ({ offset, limit, order }) =>
        structured({
          items: fromOffset(offset, limit, order === 'desc' ? ROWS.toReversed().slice(offset > 0 ? 1 : 0) : ROWS),
        }),
    );
    expect(findings).toEqual({ 'tool/orders': 'fail' });
    expect(result('tool/orders').message).toMatch(/^With order="desc", "\d+" never comes/);
  });

  test.each([
    ['pass', 'order', ['asc', 'desc'], (order) => (order === 'desc' ? ROWS.toReversed() : ROWS)],
    [
      'pass',
      'sort',
      ['owner', 'random'],
      (sort) => (sort === 'random' ? [] : ROWS.toSorted((a, b) => a.owner_id - b.owner_id)),
    ],
    ['skip', 'direction', ['inbound', 'outbound'], (direction) => (direction ? ROWS.slice(9) : ROWS)],
  ])('ends as %s for a sound %s of %j', async (status, name, values, rowsFor) => {
    const { findings, result } = await ordered(name, values, rowsFor);
    expect({ findings, status: result('tool/orders').status }).toEqual({ findings: {}, status });
  });

  test.each([
    [0, 'pass'],
    [1, 'fail'],
  ])('paging backward that skips %i at each boundary ends as %s', async (slip, status) => {
    const { issue, read } = handles();
    const bound = { ...size, default: undefined };
    function call({ first = 5, after, last, before }) {
      const upper = before === undefined ? ROWS.length : read(before) - slip;
      const lower = after === undefined ? 0 : read(after) + 1;
      const [start, end] = last ? [Math.max(0, upper - last), upper] : [lower, Math.min(ROWS.length, lower + first)];
      const cursors = { startCursor: issue(start), endCursor: issue(end - 1) };
      const pageInfo = { hasPreviousPage: start > 0, hasNextPage: end < ROWS.length, ...cursors };
      return structured({ nodes: ROWS.slice(start, end), pageInfo });
    }
    const { result } = await checkTool({ first: bound, after: text, last: bound, before: text }, call);
    expect(result('tool/orders').status).toBe(status);
  });
});

describe('walk/page-bytes', () => {
  const heavy = (amount) => soundSearch(rowsOf(amount).map((row) => ({ ...row, body: 'x'.repeat(1000) })));

  test('fails on a default page over the limit', async () => {
    expect((await checkTool(CURSOR, heavy(23), { maxPageBytes: 5000 })).findings).toEqual({
      'walk/page-bytes': 'fail',
    });
  });

  test.each([23, 120])('does not count the larger pages that the suite asks for, among %i rows', async (amount) => {
    const { findings, result } = await checkTool(CURSOR, heavy(amount), { maxPageBytes: 6000 });
    expect({ findings, status: result('walk/page-bytes').status }).toEqual({ findings: {}, status: 'pass' });
  });

  test('is skipped without a limit, and the largest page is still reported', async () => {
    const { result, list } = await checkTool(CURSOR, heavy(23));
    expect(result('walk/page-bytes').status).toBe('skip');
    expect(list.largestPageBytes).toBeGreaterThan(5000);
  });
});

test('another order shows other items in a window that ends on a short page', async () => {
  const rows = rowsOf(90);
  const { findings } = await checkTool(
    { offset: integer, order: { enum: ['asc', 'desc'] } },
    ({ offset = 0, order }) => {
      if (offset >= 32) invalid();
      return structured({ items: fromOffset(offset, 5, (order === 'desc' ? rows.toReversed() : rows).slice(0, 32)) });
    },
  );
  expect(findings).toEqual({});
});
