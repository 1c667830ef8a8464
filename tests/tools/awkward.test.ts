import { describe, expect, test } from 'vitest';
import { looksPaged } from '../../harness/inference/looks-paged.js';
import { toolOf } from '../../harness/inference/tool-of.js';
import { invalid } from '../support/memory.js';
import {
  afterCursor,
  CURSOR,
  checkTool,
  checkTools,
  fromOffset,
  inLines,
  inText,
  integer,
  OFFSET,
  ROWS,
  size,
  structured,
  text,
  toolNamed,
  whole,
} from '../support/tool-servers.js';

// Correct tools that look faulty, each beside a faulty one that looks the same.

const verdictOf = ({ list, findings, errors }) => (list ? [list.items, findings] : errors[0]);
const saying = (description) => ({ definition: { description } });
const bullets = (rows) => rows.map(({ id, title }) => `- ${title} (T-${id})`);
const inProse = (render) => (args) => {
  const rows = fromOffset(args.offset, args.limit);
  return rows.length > 0 ? inLines(render(rows)) : inText('No rows found.');
};

test.each([
  ['INBOX (7 unread, total 2048 KB)', {}],
  ['Total: 70 hours', {}],
  ['Total\t\t51930', {}],
  ['Searched 120 rows in total, of which 23 matched.', {}],
  ['Total: 70', { 'tool/totals': 'fail' }],
  ['<totalResults>70</totalResults>', { 'tool/totals': 'fail' }],
])('23 rows below the line %j give %j', async (line, findings) => {
  expect(
    verdictOf(
      await checkTool(
        OFFSET,
        inProse((rows) => [line, '', bullets(rows)]),
      ),
    ),
  ).toEqual([23, findings]);
});

test.each([
  ['bullets', (rows) => [bullets(rows), '', 'Tips:', '- Use get_row for details', '- Use offset to see more']],
  [
    'numbers',
    (rows) => [rows.map(({ id, title }) => `${id}. ${title}`), '', '## Next steps', '1. Open one', '2. Close it'],
  ],
])('a footer with the %s of the items is none of them', async (_, render) => {
  expect(verdictOf(await checkTool(OFFSET, inProse(render)))).toEqual([23, {}]);
});

test('an excerpt that speaks of offsets and pages does not tell the way on', async () => {
  const EXCERPTS = [
    'It says "Showing 1-10 of 200 results".',
    'Call list({ offset: 20 }).',
    'See page 2 of 9.\n\nOr ask.',
  ];
  const section = ({ id, title }) => `## ${title}\nID: r${id}\n\n${id % 4 ? EXCERPTS[(id - 1) % 4] : ''}\n`;
  expect(
    verdictOf(
      await checkTool(
        OFFSET,
        inProse((rows) => rows.map(section)),
      ),
    ),
  ).toEqual([23, {}]);
});

test('a flag which says that a budget cut the page short is no sign of the end', async () => {
  const run = await checkTool(OFFSET, ({ offset = 0, limit = 5 }) => {
    const items = fromOffset(offset, Math.min(4, limit));
    const end = offset + items.length;
    return structured({
      items,
      clipped: items.length < fromOffset(offset, limit).length,
      next_offset: end < 23 ? end : null,
    });
  });
  expect(verdictOf(run)).toEqual([23, {}]);
});

describe('a time that is the position', () => {
  const since = { ...integer, description: 'Unix time' };
  const feed = (tiesOf, offers) => (args) => {
    const events = ROWS.map((row, n) => ({ ...row, ts: 1_750_000_000 + Math.floor(n / tiesOf) }));
    const rest = events.filter(({ ts }) => ts > whole(args.since ?? 0, 0));
    const items = rest.slice(0, args.limit ?? 5);
    return structured({ items, has_more: rest.length > items.length, ...(offers && { next_since: items.at(-1)?.ts }) });
  };

  test('is followed where the result offers it', async () => {
    expect(verdictOf(await checkTool({ since, limit: size }, feed(1, true)))).toEqual([23, {}]);
  });

  test('is followed where the description says to call again with it', async () => {
    const run = await checkTool(
      { since, limit: size },
      feed(1, false),
      saying('Call again with since set to the last ts.'),
    );
    expect(verdictOf(run)).toEqual([23, {}]);
  });

  test('loses the events that tie', async () => {
    const { result } = await checkTool({ since, limit: size }, feed(3, true));
    expect(result('tool/page-size')).toMatchObject({ status: 'fail', advice: expect.stringContaining(' tie ') });
  });
});

describe('a feed that always has a cursor', () => {
  test('ends at the empty page that gives back its since_id', async () => {
    const run = await checkTool({ since_id: integer, limit: size }, ({ since_id = 0, limit }) => {
      const items = fromOffset(since_id, limit);
      return structured({ items, next_since_id: items.at(-1)?.id ?? since_id });
    });
    expect(verdictOf(run)).toEqual([23, {}]);
  });

  test.each(['An empty list means that you are up to date.', 'Lists the rows.'])(
    'and moves it on never ends, described as "%s"',
    async (description) => {
      const call = ({ cursor, limit }) => {
        const { rows, end } = afterCursor(cursor, limit);
        return structured({ items: rows, nextCursor: end });
      };
      const { list, findings } = await checkTool(CURSOR, call, saying(description));
      expect([list.items, findings['walk/terminates']]).toEqual([23, 'fail']);
    },
  );
});

test('an offset that is described as an id is one', async () => {
  const updates = ROWS.map(({ id, title }) => ({ update_id: 88_000 + id, title }));
  const offset = { ...integer, description: 'Identifier of the first update to return' };
  const run = await checkTool({ offset, limit: size }, ({ offset = 0, limit = 5 }) =>
    structured({ result: updates.filter(({ update_id }) => update_id >= whole(offset, 0)).slice(0, limit) }),
  );
  expect(verdictOf(run)).toEqual([23, {}]);
});

test('a text with a token in one item is not said to lack a position while an argument may take it', async () => {
  const paragraphs = (rows) => rows.map(({ id, title }) => `${title}\nIt is filed as ${id}.\n`);
  const run = await checkTool({ from_where: text }, ({ from_where }) => {
    const start = from_where === undefined ? 0 : Number(/^416dd5a4e5c1e9864a(\d+)$/.exec(from_where)?.[1] ?? invalid());
    const onward = start + 6 < 23 ? `続きは 416dd5a4e5c1e9864a${start + 6} を指定` : undefined;
    return inLines('Found 6 rows:', '', 'Total: 23', '', onward, paragraphs(fromOffset(start, 6)));
  });
  expect(run.findings).toEqual({});
  expect(String(verdictOf(run))).toMatch(/^23,|cursor=from_where/);
});

test.each([
  ['text', (part) => part.toString()],
  ['bytes', (part) => part.toString('base64')],
])('chunks of %s in a field that each lack their last character fail', async (_, encode) => {
  const file = Buffer.from(ROWS.map(({ title }) => `${title} is here. `).join(''));
  const { findings } = await checkTool(
    { offset: integer, length: { ...integer, default: 60 } },
    ({ offset = 0, length = 60 }) => {
      const end = whole(offset, 0) + length;
      return structured({ data: encode(file.subarray(offset, end - 1)), next_offset: end < file.length ? end : null });
    },
  );
  expect(findings).toMatchObject({ 'tool/page-size': 'fail' });
});

test('an ambiguous position beside an amount looks paged, and alone does not', async () => {
  const call = ({ start, rows }) => structured({ docs: fromOffset(start, rows) });
  const tools = [{ start: integer, rows: integer }, { start: integer }].map((each, n) =>
    toolNamed(`select${n}`, each, call),
  );
  const { coverage } = await checkTools(tools, { explore: true, runs: 5 });
  expect(coverage).toMatchObject([{ tool: 'select0', status: 'checked' }]);
});

test('a fault is still proven where the result changes once in the middle of the proof', async () => {
  let hasChanged = false;
  const { findings } = await checkTool({ page: { ...integer, minimum: 1 }, limit: size }, ({ page = 1, limit = 5 }) => {
    // Only shrinking asks for such a page.
    hasChanged ||= limit < 3 && page === 2;
    return structured({
      items: fromOffset((page - 1) * 5, limit).map(({ title }) => ({ title: `${title} ${hasChanged}` })),
    });
  });
  expect(findings).toMatchObject({ 'tool/page-size': 'fail' });
});

test.each(['The cursor is inclusive, so drop the first row.', 'Lists the rows.'])(
  'pages that overlap by one row fail, described as "%s"',
  async (description) => {
    const call = ({ cursor, limit = 5 }) => {
      const { rows, more } = afterCursor(cursor, limit);
      return structured({ items: rows, nextCursor: more ? `offset:${rows.at(-1).id - 1}` : null });
    };
    const { list, findings } = await checkTool(
      { ...CURSOR, limit: { ...size, minimum: 2 } },
      call,
      saying(description),
    );
    expect([list.items, findings['walk/no-duplicates'], findings['tool/page-size']]).toEqual([23, 'fail', undefined]);
  },
);

test.each([
  ['below pinned ones', (rows) => ['## Pinned', '- Welcome', '- Read the rules', '', '## Latest', bullets(rows)]],
  [
    'between two headings',
    (rows) => [
      '### Result',
      '',
      rows.map(({ title }) => `[LOG] ${title}`),
      '',
      '### State',
      '- Tabs: 2',
      '- Title: Shop',
    ],
  ],
])('rows %s are all the items', async (_, render) => {
  expect(verdictOf(await checkTool(OFFSET, ({ offset, limit }) => inLines(render(fromOffset(offset, limit)))))).toEqual(
    [23, {}],
  );
});

describe.each([
  [
    'more than the limit',
    'limit is only a hint.',
    'tool/page-size',
    ({ cursor, limit = 5 }) => afterCursor(cursor, limit + 1),
    'fail',
  ],
  [
    'one row first on every page',
    'Every page opens with the parent.',
    'walk/no-duplicates',
    ({ cursor, limit }) => ({ ...afterCursor(cursor, limit), rows: [{ id: 99 }, ...afterCursor(cursor, limit).rows] }),
    'warn',
  ],
  [
    'a row twice',
    'A row can appear more than once.',
    'walk/no-duplicates',
    ({ cursor, limit }) => afterCursor(cursor, limit, [...ROWS, ROWS[2]]),
    'fail',
  ],
])('a tool that gives %s', (_, description, check, pageFor, status) => {
  const call = (args) => structured({ items: pageFor(args).rows, nextCursor: pageFor(args).next });

  test.each([description, 'Lists the rows of a parent.'])(`ends as ${status}, described as "%s"`, async (words) => {
    expect((await checkTool(CURSOR, call, saying(words))).findings[check]).toBe(status);
  });

  test('still fails for a row that it loses between pages', async () => {
    const skipping = ({ cursor, limit }) =>
      call({ limit, cursor: cursor?.replace?.(/\d+$/, (n) => Number(n) + 1) ?? cursor });
    const { findings } = await checkTool(CURSOR, skipping, saying(description));
    expect([findings['tool/page-size'], findings['walk/no-gaps']]).toContain('fail');
  });
});

test('rows beyond the size that differ from page to page fail, though the tool says that it adds them', async () => {
  const call = ({ offset = 0, limit }) =>
    structured({ items: [{ id: `epic ${offset}` }, ...fromOffset(offset, limit)] });
  const run = await checkTool(OFFSET, call, saying('Epics are context, and do not count.'));
  expect(run.findings).toEqual({ 'tool/page-size': 'fail' });
});

test('a position in two markers leaves doubt', async () => {
  const run = await checkTool({ KeyMarker: text, VersionIdMarker: text, limit: size }, ({ KeyMarker, limit }) => {
    const { rows, next } = afterCursor(KeyMarker, limit);
    return structured({ Versions: rows, NextKeyMarker: next, NextVersionIdMarker: next && 'v1' });
  });
  expect(verdictOf(run)).toContain('the parts KeyMarker and VersionIdMarker');
});

test('a last page that gives back the cursor it was sent, with its items, is a loop', async () => {
  const { findings } = await checkTool(CURSOR, ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit);
    return structured({ items: rows, cursor: next ?? cursor });
  });
  expect(findings).toMatchObject({ 'walk/terminates': 'fail' });
});

test.each([
  [{ retstart: integer, retmax: integer }, true],
  [{ sroffset: integer }, true],
  [{ group_next_token: text }, true],
  [{ skipToken: text }, true],
  [{ resultOffset: integer }, true],
  [{ utc_offset: integer }, false],
  [{ anchor: integer, num_after: integer }, true],
  [{ from: integer, to: { ...integer, description: 'The last row' } }, true],
  [{ from: integer, to: { ...integer, description: 'The highest port' } }, false],
  [{ dtstart: text, api_token: text, max_depth: integer }, false],
])('a tool with the arguments %j looks paged: %s', (properties, isPaged) => {
  expect(looksPaged(toolOf({ name: 'search' }, { inputSchema: { properties } }, true))).toBe(isPaged);
});

test('a row that leads every page is a warning, and does not count against the size', async () => {
  const call = ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit);
    return structured({ items: [{ id: 99, attr: { nowplaying: 'true' } }, ...rows], nextCursor: next });
  };
  const { list, findings } = await checkTool(CURSOR, call);
  expect([list.items, findings]).toEqual([23, { 'walk/no-duplicates': 'warn' }]);
});

test('a start that is described as an id is the position', async () => {
  const start = { ...text, description: 'ID of the row after which to start' };
  const rows = ROWS.map((row) => ({ ...row, id: `f${row.id}` }));
  const run = await checkTool({ start, limit: size }, ({ start, limit }) => {
    const offset = start === undefined ? 0 : rows.findIndex(({ id }) => id === start) + 1 || invalid();
    return structured({ items: fromOffset(offset, limit, rows) });
  });
  expect([run.list.convention, ...verdictOf(run)]).toEqual([expect.stringContaining('cursor=start'), 23, {}]);
});

test('a last page that gives back its cursor is a loop, though the description calls it the end', async () => {
  const call = ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit);
    return structured({ items: rows, cursor: next ?? cursor });
  };
  const { list, findings } = await checkTool(CURSOR, call, saying('At the end, the same cursor comes back.'));
  expect([list.items, findings['walk/terminates']]).toEqual([23, 'fail']);
});
