import { expect, test } from 'vitest';
import { TYPESCRIPT_2 } from '../../harness/clients/profiles.js';
import { check, inProject, NODE, processMarker, scratch } from '../support/cli.js';

const [MODERN, LEGACY] = ['2026-07-28', '2025-11-25'];
const sdk = (major) => [NODE, inProject('tests/interop/clients/sdk.mjs'), major];
const installed = (path) => [NODE, inProject(`tests/interop/node_modules/${path}`)];

/** An empty home keeps these programs from the user's own servers and tokens. */
function isolated() {
  const { dir } = scratch();
  const env = { HOME: dir, XDG_CONFIG_HOME: dir, DO_NOT_TRACK: 1, NO_UPDATE_NOTIFIER: 1, OTEL_SDK_DISABLED: true };
  return ['--cwd', dir, ...Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`])];
}

/** `verdicts` has, for each revision, the checks that ended so on every list, as in { pass: [...], warn: [...] }. */
async function judged(mode, [node, ...words], flags = []) {
  const { marker, survivors } = processMarker();
  const run = await check([...isolated(), ...flags, '--', node, `--conditions=${marker}`, ...words], {}, mode);
  expect([run.report.errors, survivors()], run.text).toEqual([[], []]);
  const verdicts = run.report.runs.map(({ protocolVersion, lists }) => [protocolVersion, idsByStatus(lists, mode)]);
  return { ...run, verdicts: Object.fromEntries(verdicts) };
}

/** Of the server checks that a gateway gets too, only the findings count. */
function idsByStatus(lists, mode) {
  const ids = {};
  for (const { id, status } of lists.flatMap(({ checks }) => checks)) {
    if (status === 'skip' || (status === 'pass' && !id.startsWith(`${mode}/`))) continue;
    ids[status] = [...new Set([...(ids[status] ?? []), id.replace(`${mode}/`, '')])];
  }
  return ids;
}

test('@modelcontextprotocol/sdk reads page 1 only', async () => {
  const { exitCode, verdicts } = await judged('client', sdk('1'));
  expect([exitCode, verdicts]).toEqual([1, { [LEGACY]: { fail: ['follows'] } }]);
});

test('@modelcontextprotocol/client gives up at 64 pages, in both eras', async () => {
  const { exitCode, verdicts, result } = await judged('client', sdk('2'));
  const pass = ['follows', 'opaque', 'empty-cursor', 'keeps', 'ends'];
  expect([exitCode, verdicts]).toEqual([
    0,
    { [MODERN]: { pass, warn: ['long-list', 'recovers'] }, [LEGACY]: { pass, warn: ['long-list'] } },
  ]);
  for (const id of ['client/long-list', 'client/ends'])
    expect(result(id, 'tools/list').message).toContain(` ${TYPESCRIPT_2.cap} `);
});

test('mcporter takes "" for the end, and has no cap', async () => {
  const command = [...installed('mcporter/dist/cli.js'), 'list', '--allow-http', '--json', '{url}'];
  const { exitCode, verdicts } = await judged('client', command);
  expect([exitCode, verdicts]).toEqual([
    0,
    { [LEGACY]: { pass: ['follows', 'opaque', 'keeps', 'long-list'], warn: ['empty-cursor', 'ends'] } },
  ]);
});

// Both gateways speak 2026-07-28 too. One era halves the time.
const ONE_ERA = ['--protocol', LEGACY];

test('mcp-remote passes pages through', async () => {
  const command = [...installed('mcp-remote/dist/proxy.js'), '{url}', '--allow-http'];
  const { exitCode, verdicts, lists } = await judged('gateway', command, ONE_ERA);
  expect([exitCode, verdicts]).toEqual([0, { [LEGACY]: { pass: ['complete', 'errors'] } }]);
  expect(lists).toMatchObject(Array(4).fill({ pages: 3, items: 12 }));
});

test('mcp-proxy flattens pages, and gives an error after 64', async () => {
  const command = [...installed('mcp-proxy/dist/bin/mcp-proxy.mjs'), '--host', '127.0.0.1', '--port', '{port}'];
  const flags = [...ONE_ERA, '--url', 'http://127.0.0.1:{port}/mcp'];
  const { exitCode, verdicts, lists, result } = await judged('gateway', [...command, '--', '{command...}'], flags);
  expect([exitCode, verdicts]).toEqual([0, { [LEGACY]: { pass: ['errors'], warn: ['complete'] } }]);
  expect(lists).toMatchObject(Array(4).fill({ pages: 1, items: 12 }));
  expect(result('gateway/complete')).toMatchObject({
    message: expect.stringContaining('of 100 pages'),
    actual: expect.stringContaining('64'),
  });
});
