import { describe, expect, test } from 'vitest';
import {
  CURSOR,
  checkTools,
  fromOffset,
  OFFSET,
  ROWS,
  rowsOf,
  structured,
  text,
  toolNamed,
} from '../support/tool-servers.js';
import { explore, listing, needing, searchOf } from './support.js';

const queriesOf = (lists) => lists.filter(({ tool }) => tool && tool !== 'list_projects');

test('the main query is one that overfills a page', async () => {
  const lengths = { 'p-1': 0, 'p-2': 3, 'p-3': 23, 'p-4': 2 };
  const projects = Object.keys(lengths).map((id) => ({ id }));
  const issues = (args) => searchOf(rowsOf(lengths[args.project_id]))(args);
  const { lists } = await explore([
    listing('list_projects', projects),
    needing('list_issues', { project_id: text }, issues),
  ]);
  expect(queriesOf(lists)).toMatchObject([{ args: { project_id: 'p-3' }, items: 23 }]);
});

describe('a fault behind optional arguments', () => {
  const FILTERS = {
    state: { enum: ['open', 'closed'] },
    kind: { enum: ['bug', 'task'] },
    is_mine: { type: 'boolean' },
  };
  const repeatingIf = (isFaulty) => [
    toolNamed('search', { ...CURSOR, ...FILTERS }, (args) =>
      searchOf(isFaulty(args) ? [...ROWS, ROWS[0]] : ROWS)(args),
    ),
  ];
  const faultyQueries = (lists) =>
    queriesOf(lists)
      .filter(({ checks }) => checks.some(({ status }) => status === 'fail'))
      .map(({ args }) => args);

  test.each([
    ['none', () => true, undefined],
    ['one', ({ kind }) => kind === 'task', { kind: 'task' }],
    ['any value of one', ({ kind }) => kind !== undefined, { kind: 'bug' }],
    ['a pair', ({ state, is_mine }) => state === 'closed' && is_mine, { state: 'closed', is_mine: true }],
  ])('is one finding with the fewest of them: %s', async (_name, isFaulty, args) => {
    const { lists, findings } = await explore(repeatingIf(isFaulty));
    expect(findings).toEqual({ 'walk/no-duplicates': 'fail' });
    expect(faultyQueries(lists)).toEqual([args]);
  });

  test('has a command that reproduces it with no exploring', async () => {
    const tools = repeatingIf(({ state, kind }) => state === 'closed' && kind === 'task');
    const { lists, result } = await explore(tools);
    const [args] = faultyQueries(lists);
    expect(result('walk/no-duplicates').reproduce).toContain(`--tool search --tool-args '${JSON.stringify(args)}'`);
    const again = await checkTools(tools, { tools: [{ name: 'search', args }] });
    expect(again.findings['walk/no-duplicates']).toBe('fail');
  });

  test('is looked for only in those that --tool-args leaves open', async () => {
    const tools = repeatingIf(({ state, is_mine }) => state === 'closed' || is_mine);
    const { lists, sent } = await explore(tools, { tools: [{ name: 'search', args: { state: 'open' } }] });
    expect(sent('search', 'state')).toEqual(['open']);
    expect(faultyQueries(lists)).toEqual([{ state: 'open', is_mine: true }]);
  });
});

test('a sort order that has failed is not blamed again as a variation', async () => {
  const search = toolNamed('search', { ...CURSOR, order: { enum: ['asc', 'desc'], default: 'asc' } }, (args) =>
    searchOf(args.order === 'desc' ? [...ROWS, ROWS[9]].reverse() : ROWS)(args),
  );
  const { lists, findings } = await explore([search]);
  expect([queriesOf(lists).length, findings]).toEqual([1, { 'tool/orders': 'fail' }]);
});

test('rows that are arrays are sorted by the columns that the result names', async () => {
  const order_by = { ...text, description: 'The column to sort by' };
  const read = toolNamed('read_rows', { ...OFFSET, order_by }, ({ offset, limit }) =>
    structured({ columns: ['id', 'owner'], rows: fromOffset(offset, limit).map(({ id, owner_id }) => [id, owner_id]) }),
  );
  expect((await explore([read])).sent('read_rows', 'order_by')).toEqual(['id', 'owner']);
});

test('a row names only the argument that no tool lists, and counts a served one as tried', async () => {
  const { rowOf } = await explore([
    listing('list_projects', [{ id: 'p-1' }]),
    needing('list_replies', { project_id: text, thread_ts: text }),
    needing('read_chart', { project_id: text }, () => structured({ width: 3, height: 4 })),
  ]);
  expect(rowOf('list_replies').reason).toContain('no value that may be sent as thread_ts.');
  expect(rowOf('read_chart')).toMatchObject({ status: 'not-understood', tried: ['project_id'] });
});

test('a search is tried with words from the paths of its items, and one that matches nothing is not counted as tried', async () => {
  const requests = ROWS.map(({ id }) => ({ id, path: `/api/${id % 3 ? 'cache' : 'users'}/${id}` }));
  const matching = (test) => (args) =>
    searchOf(requests.filter(({ path }) => !args.search || test(path, args.search)))(args);
  const { sent, rowOf } = await explore([
    toolNamed(
      'log',
      { ...CURSOR, search: text },
      matching((path, word) => path.includes(word)),
    ),
    toolNamed(
      'blind_log',
      { ...CURSOR, search: text },
      matching(() => false),
    ),
  ]);
  expect(sent('log', 'search')).toContain('cache');
  expect([rowOf('log').untried, rowOf('blind_log').untried]).toEqual([[], ['search']]);
});
