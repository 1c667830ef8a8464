import { setImmediate as turn } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { CURSOR, ROWS, text, toolNamed } from '../support/tool-servers.js';
import { explore, listing, needing, pager, searchOf } from './support.js';

const FILTERS = {
  state: { enum: ['open', 'closed'] },
  kind: { enum: ['bug', 'task', 'idea'] },
  mine: { type: 'boolean' },
};

const TRACKER = [
  listing('list_projects', [{ id: 'p-1' }, { id: 'p-2' }, { id: 'p-3' }]),
  needing('list_issues', { project_id: text }, (args) => searchOf(args.project_id === 'p-2' ? ROWS : [])(args)),
  toolNamed('list_events', { ...CURSOR, ...FILTERS }, searchOf(ROWS)),
  pager('list_users'),
];

/** The same tools, each of which answers only after so many turns of the event loop. */
const slowed = (tools, turnsOf, onChange = () => {}) =>
  tools.map((tool, n) => ({
    ...tool,
    async call(args) {
      onChange(1);
      for (let left = turnsOf(n); left > 0; left--) await turn();
      onChange(-1);
      return tool.call(args);
    },
  }));

describe('the same seed and data', () => {
  const callsOf = async (tools, options) => (await explore(tools, options)).calls.map((call) => JSON.stringify(call));

  test('give the same calls, and another seed gives others', async () => {
    const calls = await callsOf(TRACKER, { seed: 7 });
    expect(await callsOf(TRACKER, { seed: 7 })).toEqual(calls);
    expect((await callsOf(TRACKER, { seed: 8 })).sort()).not.toEqual(calls.sort());
  });

  test.each([undefined, 200])(
    'give the same calls whichever tool answers first, with --max-calls %s',
    async (maxCalls) => {
      const [early, late] = [slowed(TRACKER, (n) => n), slowed(TRACKER, (n) => 4 - n)];
      expect((await callsOf(early, { maxCalls })).sort()).toEqual((await callsOf(late, { maxCalls })).sort());
    },
  );
});

describe('--max-calls', () => {
  test.each([1, 2, 5, 13, 40, 100, 250])('%i binds all calls together, and accuses nobody', async (maxCalls) => {
    const { calls, findings } = await explore(TRACKER, { maxCalls });
    expect(calls.length).toBeGreaterThan(0);
    expect(calls.length).toBeLessThanOrEqual(maxCalls);
    expect(findings).toEqual({});
  });

  test.each([
    ['--tool', { tools: [{ name: 'list_users' }] }],
    ['--all-tools', { allTools: true }],
  ])('binds under %s too', async (_name, options) => {
    const callsWith = async (maxCalls) =>
      (await explore(TRACKER, { explore: false, maxCalls, ...options })).calls.length;
    expect(await callsWith(undefined)).toBeGreaterThan(30);
    expect(await callsWith(30)).toBeLessThanOrEqual(30);
  });

  test('leaves a tool that it does not reach as out-of-calls', async () => {
    const { coverage } = await explore(TRACKER.slice(2), { maxCalls: 2 });
    expect(coverage).toMatchObject(
      Array(2).fill({ status: 'out-of-calls', reason: expect.stringContaining('--max-calls') }),
    );
  });

  test('goes to a walk of every tool first, and what is left out is a skip', async () => {
    const { statuses, lists } = await explore(TRACKER, { maxCalls: 70 });
    expect(Object.values(statuses)).toEqual(['checked', 'checked', 'checked']);
    const forged = lists
      .filter(({ tool }) => tool)
      .flatMap(({ checks }) => checks.filter(({ id }) => id === 'forged/tampered'));
    expect(forged).toMatchObject(Array(3).fill({ status: 'skip', message: expect.stringContaining('calls ran out') }));
  });

  test('is by default 300 for each tool that pages', async () => {
    const many = Object.fromEntries([...'abcdefghijkl'].map((name) => [name, { enum: ['v', 'w', 'x', 'y', 'z'] }]));
    const tools = [toolNamed('one', { ...CURSOR, ...many }, searchOf(ROWS)), listing('list_projects', [])];
    expect((await explore(tools, { maxCalls: 1000 })).calls.length).toBeGreaterThan(300);
    expect((await explore(tools)).calls.length).toBeLessThanOrEqual(300);
  });
});

test.each([
  [undefined, 4],
  [1, 1],
  [6, 6],
])('with --concurrency %s, all tools together have %i calls in flight at most', async (concurrency, most) => {
  const flying = { now: 0, most: 0 };
  const count = (change) => {
    flying.now += change;
    flying.most = Math.max(flying.most, flying.now);
  };
  const tools = [...'abcdefgh'].map((name) => pager(name));
  await explore(
    slowed(tools, () => 2, count),
    { concurrency },
  );
  expect(flying.most).toBe(most);
});
