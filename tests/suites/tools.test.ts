import { describe, expect, test } from 'vitest';
import {
  afterCursor,
  CURSOR,
  checkTool,
  fromOffset,
  inText,
  integer,
  OFFSET,
  ROWS,
  rowsOf,
  size,
  soundSearch,
  structured,
  text,
  whole,
} from '../support/tool-servers.js';

describe('conventions are worked out', () => {
  const page = (key, sizeKey, base) => (args) =>
    structured({ rows: fromOffset((whole(args[key] ?? base, base) - base) * (args[sizeKey] ?? 5), args[sizeKey]) });
  test.each([
    [
      'cursor=cursor size=limit items=items id=id next=nextCursor',
      { cursor: text, limit: size },
      ({ cursor, limit }) => {
        const { rows, next } = afterCursor(cursor, limit);
        return structured({ items: rows, nextCursor: next ?? null, warnings: [] });
      },
    ],
    [
      'cursor=page_token size=page_size items=results id=id next=next_page_token total=total',
      { page_token: text, page_size: size },
      (args) => {
        const { rows, next } = afterCursor(args.page_token, args.page_size);
        return inText({ results: rows, next_page_token: next ?? '', total: 23 });
      },
    ],
    [
      'cursor=after size=first items=issues.edges id=node.id next=issues.pageInfo.endCursor hasMore=issues.pageInfo.hasNextPage',
      { after: text, first: size },
      ({ after, first }) => {
        const { rows, end, more } = afterCursor(after, first);
        return structured({
          issues: { edges: rows.map((node) => ({ node })), pageInfo: { endCursor: end, hasNextPage: more } },
        });
      },
    ],
    [
      'cursor=StartCursor size=maxResults items=. id=id next=_meta.nextCursor',
      { StartCursor: { anyOf: [text, { type: 'null' }] }, maxResults: size },
      (args) => {
        const { rows, next } = afterCursor(args.StartCursor, args.maxResults);
        return { ...inText('Here are the rows:', rows), _meta: { nextCursor: next } };
      },
    ],
    [
      'cursor=params.start_cursor size=params.limit items=results id=id next=next_cursor hasMore=has_more',
      { params: { type: 'object', properties: { start_cursor: text, limit: size } } },
      ({ params }) => {
        const { rows, next, more } = afterCursor(params.start_cursor, params.limit);
        return structured({ results: rows, next_cursor: next ?? null, has_more: more });
      },
    ],
    [
      'offset=offset size=limit items=data id=id hasMore=paging.has_more',
      { offset: integer, limit: size },
      ({ offset = 0, limit = 5 }) =>
        structured({ data: fromOffset(offset, limit), paging: { has_more: offset + limit < 23 } }),
    ],
    [
      'offset=skip size=limit items=. id=id',
      { skip: integer, limit: size },
      ({ skip, limit }) => inText(...fromOffset(skip, limit)),
    ],
    [
      'offset=offset size=limit items=lines; items compared whole',
      { offset: integer, limit: size },
      ({ offset, limit = 5 }) =>
        structured({ lines: fromOffset(offset, Math.min(limit, 7)).map(({ title }) => title) }),
    ],
    [
      'page=page firstPage=1 size=per_page items=rows id=id',
      { page: integer, per_page: size },
      page('page', 'per_page', 1),
    ],
    [
      'page=pageNumber firstPage=0 size=pageSize items=rows id=id',
      { pageNumber: integer, pageSize: size },
      page('pageNumber', 'pageSize', 0),
    ],
  ])('%s', async (convention, properties, call) => {
    const { list, findings, errors, result } = await checkTool(properties, call);
    expect({ findings, errors }).toEqual({ findings: {}, errors: [] });
    expect(list).toMatchObject({ method: 'tools/call', tool: 'search', convention, items: 23 });
    expect(result('tool/page-size').status).toBe('pass');
    expect(list.checks.map(({ id }) => id)).not.toContain('walk/first-page');
  });
});

describe('doubt', () => {
  const twoArrays = ({ offset, limit }) => structured({ books: fromOffset(offset, limit), authors: [{ id: 1 }] });
  const oddCursor = ({ cursor, limit }) =>
    structured({ items: afterCursor(cursor, limit).rows, bookmark: afterCursor(cursor, limit).next });
  const byOffset = ({ offset, limit }) => structured({ items: fromOffset(offset, limit) });
  const oddOffset = ({ begin }) => byOffset({ offset: begin });
  const mayWrite = { definition: { annotations: {} }, allowWrites: true };

  test.each([
    ['items=books', OFFSET, twoArrays],
    ['next=bookmark', CURSOR, oddCursor],
    ['offset=offset', { ...OFFSET, page: integer }, byOffset],
    ['offset=begin', { begin: integer }, oddOffset],
  ])('about a read-only tool is settled by trial: %s', async (setting, properties, call) => {
    expect(await checkTool(properties, call)).toMatchObject({
      errors: [],
      findings: {},
      list: { items: 23, convention: expect.stringContaining(setting) },
    });
  });

  test('about any other is settled by an argument that is known by name', async () => {
    expect(await checkTool({ offset: integer }, twoArrays, mayWrite)).toMatchObject({
      errors: [],
      findings: {},
      list: { items: 23, convention: expect.stringContaining('items=books') },
    });
  });

  test('that only a guessed argument could settle names the setting, which then works', async () => {
    const check = (tool) => checkTool({ begin: integer }, oddOffset, { ...mayWrite, tool });
    expect((await check({})).errors).toEqual([expect.stringContaining('--tool-paging offset=begin')]);
    const { errors, findings, list } = await check({ paging: { offset: 'begin' } });
    expect({ errors, findings, items: list.items }).toEqual({ errors: [], findings: {}, items: 23 });
  });

  test('a tool that may write gets no guessed argument and no other order, even with --allow-writes', async () => {
    const properties = { cursor: text, depth: integer, label: text, order: { enum: ['asc', 'desc'] } };
    const { calls, result } = await checkTool(properties, soundSearch(ROWS), mayWrite);
    expect(new Set(calls.flatMap(Object.keys))).toEqual(new Set(['cursor']));
    expect(result('tool/orders').status).toBe('skip');
  });

  describe('a clock field of a tool that ignores its cursor', () => {
    let tick = 0;
    function call({ limit }) {
      const clocks = { generatedAt: `${1.7e12 + tick++}`, stamp: new Date(1.7e12 + tick).toISOString() };
      return structured({ ...oddCursor({ limit }).structuredContent, ...clocks, hasMore: true });
    }

    test('is never taken for the cursor', async () => {
      const { findings, list } = await checkTool(CURSOR, call, mayWrite);
      expect(list.convention).toContain('next=bookmark');
      expect(findings).toEqual({ 'walk/terminates': 'fail' });
    });

    test('is never suggested as the cursor', async () => {
      const { errors } = await checkTool({ cursor: text }, call, mayWrite);
      expect(errors[0].match(/next=\w+/g)).toEqual(['next=bookmark']);
    });
  });
});

test('a tool that may write is called only with --allow-writes', async () => {
  const definition = { annotations: {} };
  const refused = await checkTool(CURSOR, soundSearch(ROWS), { definition });
  expect(refused).toMatchObject({ calls: [], errors: [expect.stringContaining('--allow-writes')] });
  expect((await checkTool(CURSOR, soundSearch(ROWS), { definition, allowWrites: true })).list.items).toBe(23);
});

test('an ordinary run calls no tool', async () => {
  expect((await checkTool(CURSOR, soundSearch(ROWS), { tools: undefined })).calls).toEqual([]);
});

test('required arguments are asked for, and sent with every call', async () => {
  const definition = { inputSchema: { type: 'object', properties: { ...CURSOR, query: text }, required: ['query'] } };
  expect((await checkTool({}, soundSearch(ROWS), { definition })).errors[0]).toContain(`--arg 'search.query=…'`);
  const { calls } = await checkTool({}, soundSearch(ROWS), { definition, tool: { args: { query: 'a' } } });
  expect(new Set(calls.map(({ query }) => query))).toEqual(new Set(['a']));
});

test('calls are few, counted, and within the bounds of the schema', async () => {
  const { calls, list } = await checkTool(CURSOR, soundSearch(ROWS));
  expect(list.requests).toBe(calls.length);
  expect(calls.length).toBeLessThan(200);
  expect(calls.filter(({ limit = 1 }) => limit < 1 || limit > 50)).toEqual([]);
});

test('a result that fits one page is split, so that paging is exercised', async () => {
  expect((await checkTool(CURSOR, soundSearch(rowsOf(5)))).list).toMatchObject({ pages: 3, items: 5 });
});

test('a long result is judged on its first part, and the report says so', async () => {
  const { findings, result, calls } = await checkTool(CURSOR, soundSearch(rowsOf(20_000)));
  expect(findings).toEqual({});
  expect(result('walk/no-duplicates').message).toBe('No item comes twice in the first 50 pages.');
  expect(result('walk/terminates').message).toContain('raise --max-pages');
  expect(calls.length).toBeLessThan(300);
});

test('the end of a long result by offset is shown by a jump', async () => {
  const rows = rowsOf(20_000);
  const { result } = await checkTool({ offset: integer, limit: size }, ({ offset, limit }) =>
    structured({ items: fromOffset(offset, limit, rows) }),
  );
  expect(result('walk/terminates')).toMatchObject({
    status: 'pass',
    message: expect.stringContaining('The first 50 pages'),
  });
});

describe('unusual but correct tools get no finding', () => {
  const ranked = (rows) => rows.map(({ title }, rank) => ({ title, rank, fetched: Math.random() }));
  test.each([
    [
      'offsets from 1',
      { offset: { ...integer, default: 1 }, limit: size },
      ({ offset = 1, limit }) => ({ items: fromOffset(whole(offset, 1) - 1, limit) }),
    ],
    [
      '-1 for the end',
      OFFSET,
      ({ offset = 0, limit = 5 }) => ({
        items: fromOffset(offset, limit),
        next_offset: offset + limit < 23 ? offset + limit : -1,
      }),
    ],
    [
      'a next offset even at the end',
      OFFSET,
      ({ offset = 0, limit }) => ({
        items: fromOffset(offset, limit),
        next_offset: offset + fromOffset(offset, limit).length,
      }),
    ],
    [
      'a total of money',
      OFFSET,
      ({ offset, limit }) => ({ items: fromOffset(offset, limit), summary: { total: 1200 } }),
    ],
    [
      'no id, and a rank within the page',
      OFFSET,
      ({ offset, limit }) => ({ items: ranked(fromOffset(offset, limit)) }),
    ],
    [
      'a filter that empties a page',
      { page: { ...integer, minimum: 1 }, limit: size },
      ({ page = 1, limit = 5 }) => ({
        items: fromOffset((whole(page, 1) - 1) * limit, limit).filter(({ id }) => id < 6 || id > 10),
        total_pages: Math.ceil(23 / limit),
      }),
    ],
  ])('%s', async (_name, properties, call) => {
    const { findings, errors, list } = await checkTool(properties, (args) => structured(call(args)));
    expect({ findings, errors }).toEqual({ findings: {}, errors: [] });
    expect(list.pages).toBeGreaterThan(3);
  });
});

test('a last row that is lost only at some sizes is found on any seed', async () => {
  const call = ({ offset = 0, limit = 5 }) =>
    structured({ items: fromOffset(offset, limit), has_more: offset + limit < 22 });
  expect((await checkTool({ offset: integer, limit: size }, call, { runs: 1 })).findings).toEqual({
    'tool/page-size': 'fail',
  });
});

test.each([{ cursor: 'cursr' }, { size: 'limt' }, { next: 'nxt' }, { total: 'totl' }, { id: 'idd' }])(
  'the mistyped setting %j is not blamed on the tool',
  async (paging) => {
    const { errors, findings } = await checkTool(CURSOR, soundSearch(ROWS), { tool: { paging } });
    expect({ errors, findings }).toEqual({
      errors: [expect.stringContaining(`"${Object.values(paging)}"`)],
      findings: {},
    });
  },
);

test('equal rows without an id are not taken for repeats', async () => {
  const lines = [...'abacdaefghijk'];
  const { findings, result } = await checkTool({ offset: integer, limit: size }, ({ offset, limit }) =>
    structured({ lines: fromOffset(offset, limit, lines) }),
  );
  expect(findings).toEqual({});
  expect(result('walk/no-duplicates').status).toBe('skip');
});

test.each([
  ['is no fault where a size reaches the rest', 1000, {}],
  ['warns where none does', 10, { 'tool/totals': 'warn' }],
])('a has-more flag with no position %s', async (_, cap, expected) => {
  const { findings } = await checkTool({ limit: size }, ({ limit = 5 }) =>
    structured({ items: ROWS.slice(0, Math.min(limit, cap)), has_more: Math.min(limit, cap) < 23 }),
  );
  expect(findings).toEqual(expected);
});

test('a cursor that no argument takes fails', async () => {
  const { findings, result } = await checkTool({ limit: size, label: text }, ({ limit }) =>
    soundSearch(rowsOf(200))({ limit }),
  );
  expect(findings).toEqual({ 'tool/totals': 'fail' });
  expect(result('tool/totals').actual).toBe('none in this tool, and no second tool for it');
});

test('a refusal without isError is a warning that shows the body', async () => {
  const call = (args) => {
    try {
      return soundSearch(ROWS)(args);
    } catch {
      return inText({ ok: false, error: 'invalid_cursor' });
    }
  };
  const { findings, result } = await checkTool(CURSOR, call);
  expect(findings).toEqual({ 'forged/error-code': 'warn' });
  expect(result('forged/error-code').actual).toContain('invalid_cursor');
});

test('an ignored offset is a loop', async () => {
  const { findings } = await checkTool({ offset: integer, limit: size }, ({ offset = 0, limit }) =>
    structured({ items: fromOffset(0 * whole(offset, 0), limit) }),
  );
  expect(findings).toEqual({ 'walk/terminates': 'fail' });
});
