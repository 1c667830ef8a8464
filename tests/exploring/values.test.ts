import { describe, expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { serveTools } from '../support/tool-http.js';
import { CURSOR, ROWS, rowsOf, text, toolNamed } from '../support/tool-servers.js';
import { explore, listing, needing, searchOf } from './support.js';

/** Stands for a value of any kind, since the argument is what makes it the user's alone. */
const SHOWN = 'shown-1';

describe.each([
  ['url', text],
  ['host', text],
  ['webhookEndpoint', text],
  ['api_key', text],
  ['password', text],
  ['access_token', text],
  ['command', text],
  ['script', text],
  ['code', text],
  ['sql', text],
  ['source', { ...text, format: 'uri' }],
  ['source', { ...text, description: 'The URL to read' }],
  ['query', { ...text, description: 'A SQL query' }],
  ['input', { ...text, description: 'The code to run' }],
])('the argument %s, %j,', (name, plain) => {
  const schema = { ...plain, examples: [SHOWN] };
  const rows = ROWS.map((row) => ({ ...row, [name]: SHOWN }));
  const provider = listing(`list_${name}s`, rows);

  test('is left to the user if it is required', async () => {
    const { called, rowOf } = await explore([provider, needing('read', { [name]: schema })]);
    expect(called).not.toContain('read');
    expect(rowOf('read')).toMatchObject({ status: 'no-arguments', reason: expect.stringContaining('Only you may') });
  });

  test('is not sent if it is optional', async () => {
    const { sent, rowOf } = await explore([provider, toolNamed('read', { ...CURSOR, [name]: schema }, searchOf(rows))]);
    expect(sent('read', name)).toEqual([]);
    expect(rowOf('read')).toMatchObject({ status: 'checked', untried: [name] });
  });
});

test('an ordinary argument does take the value that a result shows', async () => {
  const rows = ROWS.map((row) => ({ ...row, label: SHOWN }));
  const { sent } = await explore([toolNamed('read', { ...CURSOR, label: text }, searchOf(rows))]);
  expect(sent('read', 'label')).toContain(SHOWN);
});

test('what the user gives for such an argument is sent, and nothing else', async () => {
  const tools = [listing('list_scripts', [{ script: SHOWN }]), needing('read', { script: text })];
  const { sent, statuses } = await explore(tools, { tools: [{ name: 'read', args: { script: 'mine' } }] });
  expect([statuses, sent('read', 'script')]).toEqual([{ read: 'checked' }, ['mine']]);
});

test('an address is not passed on under a harmless name', async () => {
  const { url, paths } = await serveTools([]);
  const rows = ROWS.map((row) => ({ ...row, feed: url }));
  const { calls, sent } = await explore([
    listing('list_feeds', [{ id: url }, { id: 'feed-2' }]),
    needing('list_posts', { feed_id: { ...text, examples: [url] } }),
    toolNamed('list_rows', { ...CURSOR, feed: text }, searchOf(rows)),
  ]);
  expect(sent('list_posts', 'feed_id')).toEqual(['feed-2']);
  expect(JSON.stringify(calls)).not.toContain(new URL(url).host);
  expect(paths).toEqual([]);
});

describe('a path', () => {
  const lines = searchOf(ROWS.map(({ title }) => ({ line: title })));
  const reader = needing('read_file', { path: { ...text, examples: ['example.txt'] } }, lines);

  test('is sent only as the server listed it', async () => {
    const listed = ['notes/a.txt', 'notes/deep/b c.txt'];
    const files = listed.map((path) => ({ path, summary: 'some other words' }));
    const { sent, statuses } = await explore([listing('list_files', files), reader]);
    expect(statuses).toEqual({ read_file: 'checked' });
    expect(listed).toEqual(expect.arrayContaining(sent('read_file', 'path')));
  });

  test('is not made up from an example or a word', async () => {
    const { called, statuses } = await explore([listing('list_notes', [{ title: 'some other words' }]), reader]);
    expect(called).not.toContain('read_file');
    expect(statuses).toEqual({ read_file: 'no-arguments' });
  });
});

describe('free text', () => {
  const NOTES = rowsOf(23).map(({ id }) => ({ id, title: 'Quarterly merger' }));
  const queriesSent = async (openWorldHint) => {
    const search = needing('search', { query: text }, searchOf(rowsOf(23).map(({ id }) => ({ id }))), {
      annotations: { readOnlyHint: true, openWorldHint },
    });
    const { sent, statuses } = await explore([toolNamed('list_notes', CURSOR, searchOf(NOTES)), search]);
    expect(statuses.search).toBe('checked');
    return sent('search', 'query');
  };

  test('takes words from the results of other tools', async () => {
    expect(await queriesSent(false)).toContain('Quarterly');
  });

  test('takes none of them to a tool that says openWorldHint', async () => {
    expect((await queriesSent(true)).join()).not.toMatch(/quarterly|merger/i);
  });

  test('takes none of them to an optional argument of such a tool, though a field has its name', async () => {
    const { calls } = await explore([
      toolNamed('list_topics', CURSOR, searchOf(NOTES.map(({ id, title }) => ({ id, topic: title })))),
      toolNamed('search', { ...CURSOR, topic: text }, searchOf(ROWS), {
        annotations: { readOnlyHint: true, openWorldHint: true },
      }),
    ]);
    expect(JSON.stringify(calls)).not.toMatch(/quarterly|merger/i);
  });
});

describe('a secret that a result holds', () => {
  const SECRET = 'Zq7wXry4KaVm9Tj2';
  const headers = { 'X-Api-Key': SECRET };

  test('is not sent as an argument', async () => {
    const sent = new Set();
    const issues = (args) => sent.add(args.project_id) && searchOf(ROWS)(args);
    const { url } = await serveTools([
      listing('list_projects', [{ id: SECRET }, { id: `of-${SECRET}` }, { id: 'p-2' }]),
      needing('list_issues', { project_id: text }, issues),
    ]);
    await checkServer({ url, headers, explore: true, only: ['walk'], seed: 1 });
    expect([...sent]).toEqual(['p-2']);
  });

  test('is masked in findings and in the coverage', async () => {
    const rows = [...ROWS, ROWS[0]].map((row) => ({ ...row, id: `${SECRET}-${row.id}` }));
    const refusal = () => ({ isError: true, content: [{ type: 'text', text: `The key ${SECRET} may not read this` }] });
    const { url } = await serveTools([
      toolNamed('repeats', CURSOR, searchOf(rows)),
      toolNamed('shut', CURSOR, refusal),
    ]);
    const report = await checkServer({ url, headers, explore: true, only: ['walk'], seed: 1 });
    const [{ coverage, lists }] = report.runs;
    expect(coverage[1].reason).toContain('The key *** may not');
    expect(JSON.stringify(lists.find(({ tool }) => tool === 'repeats').checks)).toContain('***-1');
    expect(JSON.stringify(report)).not.toContain(SECRET);
  });
});
