import { describe, expect, test } from 'vitest';
import { text } from '../support/tool-servers.js';
import { explore, listing, needing, pager, UNMARKED, WRITES } from './support.js';

const DESTRUCTIVE = { annotations: { destructiveHint: true } };

test('only tools that are read-only are called, also where writes are allowed', async () => {
  const tools = [pager('read'), pager('plain', UNMARKED), pager('pop', WRITES), pager('drain', DESTRUCTIVE)];
  const { called, statuses, rowOf } = await explore(tools, { allowWrites: true });
  expect(called).toEqual(['read']);
  expect(statuses).toEqual({ read: 'checked', plain: 'not-allowed', pop: 'not-allowed', drain: 'not-allowed' });
  expect(rowOf('plain').reason).toMatch(/not marked readOnlyHint.*--assume-read-only plain/);
  expect(rowOf('pop').reason).toBe('It says that it writes. To stop counting it, add --skip-tool pop.');
});

describe('--assume-read-only', () => {
  const NAMES = ['list_a', 'list_ab', 'list.a', 'relist_a'];

  test.each([
    [['list_*'], ['list_a', 'list_ab']],
    [['list_?'], ['list_a']],
    [['list.a'], ['list.a']],
    [['list'], []],
    [['LIST_*'], []],
    [
      ['*b', 're*'],
      ['list_ab', 'relist_a'],
    ],
  ])('%j allows %j', async (assumeReadOnly, allowed) => {
    const tools = NAMES.map((name) => pager(name, UNMARKED));
    expect((await explore(tools, { assumeReadOnly, only: ['walk'] })).called).toEqual(allowed);
  });

  test.each([
    ['readOnlyHint: false', WRITES],
    ['destructiveHint: true', DESTRUCTIVE],
  ])('needs the exact name of a tool that says %s', async (_name, definition) => {
    const tools = [pager('pop', definition)];
    expect((await explore(tools, { assumeReadOnly: ['*', 'po?', 'pop*'] })).called).toEqual([]);
    expect((await explore(tools, { assumeReadOnly: ['pop'] })).statuses).toEqual({ pop: 'checked' });
  });
});

describe('--skip-tool', () => {
  test('goes before a tool’s own word and the user’s', async () => {
    const tools = [pager('read'), pager('slow_read'), pager('slow_plain', UNMARKED)];
    const { called, statuses } = await explore(tools, { skipTools: ['slow_*'], assumeReadOnly: ['slow_plain'] });
    expect(called).toEqual(['read']);
    expect(statuses).toEqual({ read: 'checked', slow_read: 'skipped', slow_plain: 'skipped' });
  });

  test('holds for --all-tools too', async () => {
    const { called } = await explore([pager('a'), pager('b')], { explore: false, allTools: true, skipTools: ['b'] });
    expect(called).toEqual(['a']);
  });
});

describe('a tool that lists what another needs', () => {
  const server = (definition) => [
    listing('list_projects', [{ id: 'p-1' }], definition),
    needing('list_issues', { project_id: text }),
  ];

  test.each([
    ['read-only', {}, {}],
    ['vouched for', UNMARKED, { assumeReadOnly: ['list_*'] }],
    ['not the one that --tool names', {}, { tools: [{ name: 'list_issues' }] }],
  ])('is called if it is %s', async (_name, definition, options) => {
    const { sent, statuses } = await explore(server(definition), options);
    expect([statuses, sent('list_issues', 'project_id')]).toEqual([{ list_issues: 'checked' }, ['p-1']]);
  });

  test.each([
    ['unmarked', UNMARKED, {}],
    ['one that writes, under a glob', WRITES, { assumeReadOnly: ['*'] }],
    ['skipped', {}, { skipTools: ['*projects'] }],
    ['unmarked, with --tool and --allow-writes', UNMARKED, { tools: [{ name: 'list_issues' }], allowWrites: true }],
  ])('is not called if it is %s', async (_name, definition, options) => {
    const { called, statuses } = await explore(server(definition), options);
    expect({ called, statuses }).toEqual({ called: [], statuses: { list_issues: 'no-arguments' } });
  });
});

describe.each([
  ['first', (other) => [pager('twin', other), pager('twin')]],
  ['second', (other) => [pager('twin'), pager('twin', other)]],
])('a name that is listed twice, and is not read-only the %s time,', (_name, twins) => {
  test.each([
    ['--explore', UNMARKED, {}],
    ['--explore and a glob', WRITES, { assumeReadOnly: ['*'] }],
    ['--all-tools', UNMARKED, { explore: false, allTools: true }],
    ['--tool', UNMARKED, { explore: false, tools: [{ name: 'twin' }] }],
  ])('is not called under %s', async (_flags, other, options) => {
    const { called, errors, coverage } = await explore(twins(other), options);
    expect(called).toEqual([]);
    expect([...errors, ...coverage.map(({ reason }) => reason)].join()).toMatch(/not marked|says that it writes/);
  });
});

describe('execution.taskSupport', () => {
  const asTask = (taskSupport) => pager(taskSupport, { execution: { taskSupport } });

  test('keeps a tool from being called only where it is "required"', async () => {
    const tools = ['required', 'optional', 'forbidden'].map(asTask);
    const { called, rowOf } = await explore(tools, { assumeReadOnly: ['required'] });
    expect(called).toEqual(['forbidden', 'optional']);
    expect(rowOf('required')).toMatchObject({ status: 'not-allowed', reason: expect.stringContaining('as a task') });
  });

  test('is given as the cause where the tool was named', async () => {
    const { called, errors } = await explore([asTask('required')], { explore: false, tools: [{ name: 'required' }] });
    expect({ called, errors }).toEqual({ called: [], errors: [expect.stringContaining('taskSupport is "required"')] });
  });
});
