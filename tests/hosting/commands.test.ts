import { once } from 'node:events';
import { expect, test } from 'vitest';
import { checkClient, checkGateway } from '../../api/index.js';
import { listAll } from '../../fixtures/client/list-all.js';
import { connectTo } from '../../fixtures/client/upstream.js';
import { CLI, check, cli, NODE, processMarker, scratch, testServer } from '../support/cli.js';

const client = (args, ...words) => check([...args, '--', ...testServer('client', ...words)], {}, 'client');
const statusesOf = ({ lists }) =>
  Object.fromEntries(lists.map(({ method, checks }) => [method, checks.map(({ status }) => status).join()]));

test.each([
  ['http', [], []],
  ['http', ['--env', 'SERVER_URL={url}'], []],
  ['stdio', [], ['{command...}']],
  ['stdio', [], ['--line', '{command}']],
  ['stdio', [], ['--config', '{config}']],
])('a client reaches our server by %s with %j %j', async (transport, flags, words) => {
  const run = await client(['--only', 'client/empty-cursor', ...flags], ...words);
  expect(run.report.runs).toMatchObject([
    { role: 'client', transport, protocolVersion: '2025-06-18', serverInfo: { name: 'test-client' } },
  ]);
  expect([run.exitCode, statusesOf(run)]).toEqual([0, { 'tools/list': 'pass', 'prompts/list': 'pass' }]);
});

test('each list is judged on its own, and names are found in any output', async () => {
  const run = await client(['--only', 'client/follows,client/keeps', '--env', 'FIRST_PROMPTS=1']);
  expect([run.exitCode, statusesOf(run)]).toEqual([1, { 'tools/list': 'pass,pass', 'prompts/list': 'fail,skip' }]);
  expect(run.result('client/follows', 'prompts/list').reproduce).toMatch(
    / client --only client\/follows .*--list prompts\/list .*--env FIRST_PROMPTS=1 -- /,
  );
});

test('a known failure of a client does not fail the run', async () => {
  const known = scratch().file('known.txt', 'client/follows prompts/list\n');
  expect(
    (await client(['--list', 'prompts/list', '--env', 'FIRST_PROMPTS=1', '--known-failures', known])).exitCode,
  ).toBe(0);
});

test('a client that never exits is judged, and no process is left', async () => {
  const { marker, survivors } = processMarker();
  const run = await client(
    ['--only', 'client/empty-cursor', '--timeout', '3000', '--env', 'LINGER=1'],
    '{command...}',
    marker,
  );
  expect([run.exitCode, survivors()]).toEqual([0, []]);
});

test('a client that never asks for a list is exit 2, with the end of its output', async () => {
  const run = await check(['--', NODE, '-e', 'console.error("no such server"); process.exit(3)'], {}, 'client');
  expect([run.exitCode, run.report.errors]).toMatchObject([
    2,
    [{ message: 'The client never connected to our server. It exited with code 3.', detail: 'no such server' }],
  ]);
});

test('a client that speaks both eras is judged in both', async () => {
  const list = async (url, isModern) => listAll(await connectTo(url, isModern));
  const report = await checkClient({
    client: (url) => list(url, true).catch(() => list(url, false)),
    only: ['client/follows'],
  });
  expect([report.verdict, report.runs.map(({ protocolVersion }) => protocolVersion)]).toEqual([
    'pass',
    ['2026-07-28', '2025-11-25'],
  ]);
});

test('--wait gives its verdict on Enter, on what was asked for until then', async () => {
  const waiting = cli(['client', '--wait', '--json', '-']);
  const invitation = String((await once(waiting.stderr, 'data'))[0]);
  const fetchPage = await connectTo(/http:\S+/.exec(invitation)[0], false);
  await listAll((cursor) => fetchPage(cursor).then((page) => ({ ...page, nextCursor: page.nextCursor || undefined })));
  waiting.stdin.write('\n');
  const { exitCode, stdout } = await waiting;
  const statuses = JSON.parse(stdout).runs[0].lists[0].checks.map(({ id, status }) => `${id} ${status}`);
  expect(invitation).toContain('"mcpServers"');
  expect(stdout).not.toContain('have it print');
  expect([exitCode, statuses.slice(0, 3), statuses[4]]).toEqual([
    0,
    ['client/follows pass', 'client/opaque pass', 'client/empty-cursor warn'],
    'client/long-list skip',
  ]);
});

test('our server refuses a request from a web page', async () => {
  const statuses = [];
  const asPage = async (url) =>
    void statuses.push(
      (await fetch(url, { method: 'POST', headers: { origin: 'https://example.com' }, body: '{}' })).status,
    );
  await checkClient(asPage);
  expect(statuses).toEqual([403]);
});

test('a gateway that lists nothing of its upstream is exit 2', async () => {
  const [command, ...args] = [NODE, CLI, 'serve', '--items', '3'];
  const report = await checkGateway({ command, args, env: { UPSTREAM: '{url}' }, timeout: 1000 });
  expect([report.verdict, report.errors[0].message]).toEqual([
    'inconclusive',
    expect.stringContaining('listed no item of the server behind it'),
  ]);
});

test.each([
  [['client'], 'Name a client'],
  [['gateway'], 'Name a gateway'],
  [['client', '--only', 'walk', '--', 'x'], 'is for a server, and this run judges a client'],
  [['--only', 'gateway/errors', '--', 'x'], 'is for a gateway, and this run judges a server'],
])('%j is bad usage', async (args, cause) => {
  expect(await cli(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
});
