import { describe, expect, test } from 'vitest';
import { invalid } from '../support/memory.js';
import {
  afterCursor,
  CURSOR,
  inLines,
  inText,
  integer,
  ROWS,
  rowsOf,
  size,
  structured,
  text,
  toolNamed,
} from '../support/tool-servers.js';
import { explore, listing, needing, searchOf } from './support.js';

const told = (description) => ({ ...text, description });
/** Serves its rows only for exactly these arguments. */
const onlyFor = (wanted) => (args) =>
  Object.entries(wanted).every(([key, value]) => args[key] === value) ? searchOf(ROWS)(args) : invalid('Not found');

describe('a required argument is found', () => {
  test('in the two parts of a full name', async () => {
    const { statuses } = await explore([
      listing('list_repositories', [{ id: 1, full_name: 'acme/site' }]),
      needing('list_issues', { owner: text, repo: text }, onlyFor({ owner: 'acme', repo: 'site' })),
    ]);
    expect(statuses).toEqual({ list_issues: 'checked' });
  });

  test.each(['Schemas in shop: public, sales', 'Schemas in shop: sales', 'Available schemas: public, sales'])(
    'in the line "%s"',
    async (line) => {
      const { statuses } = await explore([
        toolNamed('list_schemas', {}, () => inText(line)),
        needing('list_tables', { schema: text }, onlyFor({ schema: 'sales' })),
      ]);
      expect(statuses).toEqual({ list_tables: 'checked' });
    },
  );

  test('in dicts as Python prints them', async () => {
    const dicts = "[{'schema': 'public', 'name': 'logs'}, {'schema': 'public', 'name': 'orders', 'rows': 9}]";
    const { statuses } = await explore([
      toolNamed('list_tables', {}, () => inText(dicts)),
      needing('read_rows', { table: text }, onlyFor({ table: 'orders' })),
    ]);
    expect(statuses).toEqual({ read_rows: 'checked' });
  });

  test('in an item that says what sort of thing it is', async () => {
    const { statuses } = await explore([
      listing(
        'list_blocks',
        rowsOf(80).map(({ id }) => ({ id: `b${id}` })),
      ),
      listing('search', [{ object: 'invoice', id: 'in_1' }]),
      needing('list_lines', { invoice: text }, onlyFor({ invoice: 'in_1' })),
    ]);
    expect(statuses).toEqual({ list_lines: 'checked' });
  });

  test('in its description', async () => {
    const userId = told('The special value me can be used.');
    const { statuses } = await explore([needing('list_messages', { userId }, onlyFor({ userId: 'me' }))]);
    expect(statuses).toEqual({ list_messages: 'checked' });
  });

  test.each([
    ['JSON', (ts) => structured({ messages: [{ ts, text: 'Hello' }] })],
    ['text', (ts) => inText(`[${ts}] Hello`)],
  ])('in the timestamp of a message in %s', async (_, show) => {
    const ts = '1772400000.100200';
    const { statuses } = await explore([
      listing('list_channels', [{ id: 'C1' }]),
      toolNamed('read_channel', {}, () => show(ts), {
        inputSchema: { type: 'object', properties: { channel_id: text }, required: ['channel_id'] },
      }),
      needing('read_thread', { channel_id: text, thread_ts: text }, onlyFor({ channel_id: 'C1', thread_ts: ts })),
    ]);
    expect(statuses).toEqual({ read_thread: 'checked' });
  });
});

test('an optional argument that a refusal asks for is sent', async () => {
  const diffs = (args) => (args.review_id ? searchOf(ROWS)(args) : invalid('Either reviewId or branch must be given'));
  const { statuses } = await explore([
    listing('list_projects', [{ id: 'p1' }]),
    listing('list_reviews', [{ id: 'r1' }]),
    toolNamed('list_diffs', {}, diffs, {
      inputSchema: {
        type: 'object',
        properties: { project_id: text, review_id: text, ...CURSOR },
        required: ['project_id'],
      },
    }),
  ]);
  expect(statuses).toEqual({ list_diffs: 'checked' });
});

test.each([
  ['update_file', []],
  ['list_updates', ['list_updates']],
])('with only a last_commit_id, %s is counted as %j', async (name, counted) => {
  const { statuses } = await explore([toolNamed(name, { last_commit_id: text }, undefined, { annotations: {} })]);
  expect(Object.keys(statuses)).toEqual(counted);
});

describe('an optional argument is tried', () => {
  const rows = ROWS.map((row) => ({
    ...row,
    created: 1772400000 + row.id,
    image: 'redis',
    user: { login: `u${row.id % 2}` },
  }));
  const sentAs = async (name, schema) =>
    (await explore([toolNamed('search', { [name]: schema, ...CURSOR }, searchOf(rows))])).sent('search', name);

  test.each([
    ['types', told('Comma-separated: public, private or archived'), ['public', 'private', 'archived']],
    ['action', told('One of: show, delete'), ['show']],
    ['mirror', told("Either 'primary' or 'backup.internal'"), ['primary']],
    ['creator', told('The login of the user'), ['u1', 'u0']],
    ['ancestor', told('Only rows from this image'), ['redis']],
    ['oldest', told('A Unix timestamp'), ['1772400012']],
  ])('with the values that suit %s', async (name, schema, values) => {
    expect(await sentAs(name, schema)).toEqual(expect.arrayContaining(values));
  });

  test('with no described value that would write, or may be a host', async () => {
    const sent = await sentAs('action', told("One of: show, delete. The default is 'backup.internal'."));
    expect(sent.filter((value) => /delete|backup/.test(value))).toEqual([]);
  });

  test.each([
    ['an optional object', 'created', { type: 'object', properties: { gte: integer } }],
    ['an example that is no plain word', 'selector', told("A selector, e.g. 'app=api'")],
  ])('never, with %s', async (_, name, schema) => {
    expect(await sentAs(name, schema)).toEqual([]);
  });

  test.each([
    ['where', told('A condition on the rows')],
    ['condition', told('The text of a WHERE clause')],
    ['source', told('Where the page is, for example example.com/docs')],
  ])('never, if it is %s', async (name, schema) => {
    const pages = listing('list_pages', [{ id: 'p1', source: 'wiki', where: 'here', condition: 'new' }]);
    expect((await explore([pages, needing('preview', { [name]: schema })])).called).not.toContain('preview');
  });
});

test('a fault that hides an oddly named cursor is found by the position of the main query', async () => {
  const all = rowsOf(60);
  const search = ({ state, page_after: cursor, limit }) => {
    if (limit < 1) invalid();
    const { rows, next } = afterCursor(state && cursor ? undefined : cursor, limit, all);
    return inLines(
      rows.map(({ title }) => `- ${title}`),
      '',
      next && `More rows: page_after=${next}`,
    );
  };
  const { lists } = await explore([
    toolNamed('search', { state: { enum: ['open'] }, page_after: text, limit: size }, search),
  ]);
  const faulty = lists.filter(({ checks }) => checks.some(({ status }) => status === 'fail'));
  expect(faulty.map(({ args }) => args)).toEqual([{ state: 'open' }]);
});

test.each(['Gives the best 50 matches.', 'Searches the rows.'])(
  'a cap of 50 is a warning, described as "%s"',
  async (description) => {
    const all = rowsOf(120);
    const search = (args) =>
      searchOf(all.filter((row) => (args.owner_id ?? row.owner_id) === row.owner_id).slice(0, 50))(args);
    const { lists } = await explore([toolNamed('search', { owner_id: integer, ...CURSOR }, search, { description })]);
    expect(lists.at(-1).checks.find(({ id }) => id === 'tool/filters').status).toBe('warn');
  },
);
