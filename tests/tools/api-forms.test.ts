import { describe, expect, test } from 'vitest';
import { invalid } from '../support/memory.js';
import {
  afterCursor,
  CURSOR,
  checkTool,
  fromOffset,
  inLines,
  inText,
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
const saying = (description) => ({ definition: { description } });

describe('an empty page that gives back its cursor', () => {
  const feed =
    (name) =>
    ({ cursor, limit }) => {
      const { rows, end } = afterCursor(cursor, limit);
      return structured({ items: rows, [name]: rows.length > 0 ? end : cursor });
    };

  test('is a loop, though the description calls it the end', async () => {
    const run = await checkTool(CURSOR, feed('nextCursor'), saying('At the end, the same cursor comes back.'));
    expect(run.findings).toMatchObject({ 'walk/terminates': 'fail' });
  });

  test('is the end under a name of the tool’s own', async () => {
    expect(verdictOf(await checkTool(CURSOR, feed('forwardMark')))).toEqual([23, {}]);
  });

  test('is a loop under a name that promises more', async () => {
    expect((await checkTool(CURSOR, feed('nextCursor'))).findings).toMatchObject({ 'walk/terminates': 'fail' });
  });
});

test.each([
  ['leaves the next link out', (next) => (next ? `, <https://api.test/rows?cursor=${next}>; rel="next"` : '')],
  ['marks the last link', (next) => `, <https://api.test/rows?cursor=${next}>; rel="next"; results="${Boolean(next)}"`],
])('a Link header that %s is followed', async (_, onward) => {
  const run = await checkTool(CURSOR, ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit);
    return structured({ data: rows, link: `<https://api.test/rows?cursor=back>; rel="prev"${onward(next)}` });
  });
  expect(verdictOf(run)).toEqual([23, {}]);
});

test('XML on one line is not empty for a 0 in it', async () => {
  const run = await checkTool(OFFSET, ({ offset, limit }) => {
    const rows = fromOffset(offset, limit).map(({ id, title }) => `<Row><Id>${id}</Id><Title>${title}</Title></Row>`);
    return inText(`<?xml version="1.0"?>\n<Rows>${rows.join('')}</Rows>`);
  });
  expect(verdictOf(run)).toEqual([23, {}]);
});

describe.each([
  ['dicts', ({ id, title }) => `{'id': ${id}, 'title': '${title}', 'due': None, 'by': {'ok': True}}`],
  ['tuples', ({ id, title }) => `(${id}, '${title}', datetime.date(2026, 3, 1))`],
])('%s as Python prints them', (_, print) => {
  const run = (slip) =>
    checkTool(OFFSET, ({ offset = 0, limit }) =>
      inText(
        `[${fromOffset(whole(offset, 0) && offset - slip, limit)
          .map(print)
          .join(', ')}]`,
      ),
    );
  test('are read', async () => expect(verdictOf(await run(0))).toEqual([23, {}]));
  test('show a repeat', async () => expect((await run(1)).findings).toMatchObject({ 'walk/no-duplicates': 'fail' }));
});

describe('a key of the last item', () => {
  const after = (index, limit = 5, rows = ROWS) => structured({ items: rows.slice(index, index + limit) });

  test('may be an array of sort values', async () => {
    const rows = ROWS.map((row) => ({ ...row, sort: [row.id >> 2, row.id] }));
    const run = await checkTool({ search_after: { type: 'array' }, limit: size }, ({ search_after: key, limit }) =>
      after(key === undefined ? 0 : Array.isArray(key) ? whole(key[1], 1) : invalid(), limit, rows),
    );
    expect([run.list.convention, ...verdictOf(run)]).toEqual([expect.stringContaining('cursor=search_after'), 23, {}]);
  });

  test.each(['The id to start after', 'The id to start at'])(
    'may give that item again, described as "%s"',
    async (description) => {
      const run = await checkTool({ marker: { ...integer, description }, limit: size }, ({ marker = 1, limit }) =>
        after(whole(marker, 1) - 1, limit),
      );
      expect(run.findings).toEqual({});
      expect(run.list.convention).toContain('cursor=marker');
    },
  );

  const trades = ROWS.map((row) => ({ ...row, time: `2026-03-${String(28 - row.id).padStart(2, '0')}T00:00:00Z` }));
  const byTime = (description) =>
    checkTool(
      { before: { ...text, format: 'date-time' }, limit: size },
      ({ before = '2030-01-01T00:00:00Z', limit = 5 }) => {
        const rest =
          /^\d{4}-\d\d-\d\dT00:00:00Z$/.test(before) && typeof before === 'string'
            ? trades.filter(({ time }) => time < before)
            : invalid();
        return structured({ items: rest.slice(0, limit), has_more: rest.length > limit });
      },
      saying(description),
    );

  test('may be a time, where the tool says to page by it', async () => {
    expect(verdictOf(await byTime('To page, pass the time of the oldest as before.'))).toEqual([23, {}]);
  });

  test('is no time where nothing says so', async () => {
    expect((await byTime('Lists trades.')).list.convention).toContain('no position');
  });

  test('that no result has leaves doubt', async () => {
    const rows = ROWS.map(({ title }) => ({ title }));
    const run = await checkTool({ start_after: text, limit: size }, ({ limit }) => after(0, limit, rows));
    expect(verdictOf(run)).toContain('start_after may be a position');
  });
});

test('a field that points onward, and an argument that speaks of it, leave doubt', async () => {
  const locator = { ...text, description: 'The end of nextRecordsUrl' };
  const run = await checkTool({ locator, limit: size }, ({ locator, limit }) => {
    const { rows, next } = afterCursor(locator, limit);
    return structured({ records: rows, nextRecordsUrl: next && `/query/${next}` });
  });
  expect(verdictOf(run)).toContain('locator may be a position');
});

test('an offset starts at its minimum', async () => {
  const run = await checkTool({ start_row: { ...integer, minimum: 2 }, limit: size }, ({ start_row = 2, limit }) =>
    structured({ values: fromOffset(whole(start_row, 2) - 2, limit) }),
  );
  expect(verdictOf(run)).toEqual([23, {}]);
});

test('the offsets of a log may start high and have gaps', async () => {
  const log = ROWS.map(({ id, title }) => ({ offset: 5000 + 3 * id, title }));
  const run = await checkTool(OFFSET, ({ offset = 0, limit = 5 }) => {
    const from = whole(offset, 0);
    const messages = log.filter((each) => each.offset >= from).slice(0, limit);
    return structured({ messages, next_offset: messages.length > 0 ? messages.at(-1).offset + 1 : offset });
  });
  expect(verdictOf(run)).toEqual([23, {}]);
});

test.each([
  [{ currency: 'EUR' }, {}],
  [{}, { 'tool/totals': 'fail' }],
])('a total of 612 beside %o', async (beside, findings) => {
  const run = await checkTool(CURSOR, ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit);
    return structured({ payments: rows, total: 612, ...beside, nextCursor: next });
  });
  expect(verdictOf(run)).toEqual([23, findings]);
});

test('a uri that several passages share is no identity, though the first page has none twice', async () => {
  const passages = rowsOf(70).map(({ id, title }) => ({ uri: `kb://doc/${id % 60}`, title }));
  const run = await checkTool(OFFSET, ({ offset, limit }) =>
    structured({ results: fromOffset(offset, limit, passages) }),
  );
  expect(verdictOf(run)).toEqual([70, {}]);
});

describe('a text', () => {
  test('of commits is cut at each commit', async () => {
    const run = await checkTool(OFFSET, ({ offset, limit }) =>
      inLines(
        fromOffset(offset, limit).map(({ id, title }) => [
          `commit ${'ab1'[id % 3]}${String(id).padStart(39, 'f')}`,
          'Author: dev',
          '',
          `    ${title}`,
          '',
        ]),
      ),
    );
    expect(verdictOf(run)).toEqual([23, {}]);
  });

  test('of numbered sections leaves out a section of advice', async () => {
    const run = await checkTool(OFFSET, ({ offset, limit }) =>
      inLines(
        fromOffset(offset, limit).map(({ title, owner_id }, n) => [
          `## ${n + 1}. ${title}`,
          '',
          `- **Owner**: ${owner_id}`,
          '- **State**: open',
          '',
        ]),
        '## Next steps',
        '',
        '- Open one with get_row',
      ),
    );
    expect(verdictOf(run)).toEqual([23, {}]);
  });

  test('whose offset counts lines within paragraphs accuses nobody', async () => {
    const run = await checkTool(
      { offset: { ...integer, description: 'The number of matches to skip' } },
      ({ offset }) => {
        const rows = fromOffset(offset, 16);
        const fileOf = (row) => row && `src/file${(row.id - 1) >> 2}.ts`;
        return inLines(
          rows.map((row, n) => [fileOf(row) !== fileOf(rows[n - 1]) && `\n${fileOf(row)}`, `${row.id}:${row.title}`]),
        );
      },
    );
    expect(verdictOf(run)).toContain('nothing shows where one item of its text ends');
  });
});

describe.each([
  [
    'with a first and a last line',
    (lines, offset) => ({ start: offset + 1, end: offset + lines.length, content: lines.join('\n') }),
  ],
  ['with a count', (lines) => ({ returned: lines.length, content: lines.join('\n') })],
  ['that each end in a break', (lines) => ({ content: lines.map((line) => `${line}\n`).join('') })],
])('lines in one string %s', (_, show) => {
  const file = rowsOf(21).map(({ id, title }) => (id % 7 === 0 ? '' : title));
  const run = (slip) =>
    checkTool(OFFSET, ({ offset = 0, limit }) =>
      structured(show(fromOffset(whole(offset, 0) && offset + slip, limit, file), offset)),
    );
  test('are read, blank ones too', async () => {
    const { list, findings } = await run(0);
    expect([list.convention, findings]).toEqual([expect.stringContaining('lines, under content'), {}]);
  });
  test('show a loss', async () => expect(Object.values((await run(1)).findings)).toContain('fail'));
});

test('an address that may be the position is not tried, and leaves doubt', async () => {
  const run = await checkTool({ next_url: text, limit: size }, ({ limit }) => {
    const { rows, next } = afterCursor(undefined, limit);
    return structured({ records: rows, next_url: next && `https://api.test/rows?at=${next}` });
  });
  expect(verdictOf(run)).toContain('next_url may be a position');
  expect(run.calls.filter((args) => 'next_url' in args && args.next_url !== undefined)).toEqual([]);
});

test('on a single page, groups that another order makes anew are not the items', async () => {
  const run = await checkTool({ cursor: text, order: { enum: ['asc', 'desc'] } }, ({ cursor, order }) => {
    const { rows } = afterCursor(cursor, 50, order === 'desc' ? ROWS.toReversed() : ROWS);
    const shelves = [0, 1, 2].map((n) => ({ name: `shelf ${n}`, books: rows.filter((row) => row.owner_id === n) }));
    return structured({ shelves, nextCursor: null });
  });
  expect(verdictOf(run)).toEqual([23, {}]);
});

test('an empty object of items within sentences is an empty result, and not one item of text', async () => {
  const run = await checkTool(CURSOR, () =>
    inLines('Here it is:', JSON.stringify({ took: 3, results: {} }, null, 2), 'Done.'),
  );
  expect(verdictOf(run)).toContain('is empty');
});
