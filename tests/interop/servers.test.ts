import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { check, freePort, inProject, NODE, scratch, shop, startServer } from '../support/cli.js';
import { rawRequest } from './raw.js';

const [MODERN, LEGACY] = ['2026-07-28', '2025-11-25'];
const sdk = (...args) => [NODE, inProject('tests/interop/servers/sdk.mjs'), ...args];
const everything = (alias) => [NODE, inProject(`node_modules/${alias}/dist/index.js`)];
const python = (keyword) => [process.env.PYTHON ?? 'python3', inProject('tests/interop/servers/paging.py'), keyword];
const installed = (path) => inProject(`tests/interop/node_modules/${path}`);

async function behindProxy(...flags) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/mcp`;
  await startServer([
    NODE,
    installed('mcp-proxy/dist/bin/mcp-proxy.mjs'),
    '--host',
    '127.0.0.1',
    '--port',
    String(port),
    '--',
    ...shop(...flags),
  ]);
  await vi.waitFor(() => fetch(url), 30_000);
  return url;
}

/** What the raw reply to a finding's last request must show, for the finding to be true. */
const PROOFS = {
  'forged/rejected': ({ result }) => result !== undefined,
  'forged/tampered': ({ result }) => result !== undefined,
  'forged/error-code': ({ error }) => error !== undefined && error.code !== -32602,
  'walk/first-page': ({ error }) => error !== undefined,
  'walk/page-shape': ({ result }) => 'next_cursor' in result && !('nextCursor' in result),
};

const IGNORES_CURSORS = ['forged/rejected warn'];

test.each([
  ['SDK 1, stdio', () => sdk('1', 'stdio'), [LEGACY], 0, IGNORES_CURSORS],
  ['SDK 1, HTTP', () => startServer(sdk('1', 'http')), [LEGACY], 0, IGNORES_CURSORS],
  ['SDK 2, stdio', () => sdk('2', 'stdio'), [MODERN, LEGACY], 0, IGNORES_CURSORS],
  ['SDK 2, HTTP', () => startServer(sdk('2', 'http')), [MODERN, LEGACY], 0, IGNORES_CURSORS],
  [
    'server-everything 2025.9.25',
    () => everything('everything-2025'),
    [LEGACY],
    1,
    ['forged/error-code warn', 'forged/rejected fail', 'forged/rejected warn', 'forged/tampered warn'],
  ],
  ['server-everything 2026.8.31', () => everything('everything-2026'), [LEGACY], 0, IGNORES_CURSORS],
  ['mcp-proxy, 10 pages', () => behindProxy(), [MODERN, LEGACY], 0, []],
  ['mcp-proxy, 70 pages', () => behindProxy('--items', '700'), [MODERN, LEGACY], 1, ['walk/first-page fail']],
  ['Python, nextCursor=', () => python('nextCursor'), [LEGACY], 0, []],
  ['Python, next_cursor=', () => python('next_cursor'), [LEGACY], 1, ['walk/page-shape fail']],
])('%s', async (_name, start, revisions, exit, verdicts) => {
  const target = await start();
  const { exitCode, report, text } = await check([
    '--runs',
    '100',
    ...(typeof target === 'string' ? [target] : ['--', ...target]),
  ]);
  const findings = report.runs.flatMap(({ protocolVersion, lists }) =>
    lists.flatMap(({ checks }) =>
      checks
        .filter(({ status }) => status !== 'pass' && status !== 'skip')
        .map((finding) => ({ protocolVersion, ...finding })),
    ),
  );

  expect([...new Set(findings.map(({ id, status }) => `${id} ${status}`))].sort(), text).toEqual(verdicts);
  expect([exitCode, report.errors, report.runs.map((run) => run.protocolVersion)]).toEqual([exit, [], revisions]);
  for (const { id, protocolVersion, exchanges } of findings) {
    const reply = await rawRequest(target, protocolVersion, JSON.parse(exchanges.at(-1).request));
    expect(PROOFS[id](reply), `${id}: ${JSON.stringify(reply)}`).toBe(true);
  }
});

test('mcp-proxy flattens the pages, and agrees with its upstream', async () => {
  const { lists, result } = await check([
    '--only',
    'baseline',
    '--baseline-command',
    shop().join(' '),
    await behindProxy(),
  ]);
  expect(lists.find(({ method }) => method === 'resources/list')).toMatchObject({ pages: 1, items: 100 });
  expect(result('baseline/agrees').status).toBe('pass');
});

test('git_log of git-mcp-server pages correctly, but its total only counts the page', async () => {
  const { dir } = scratch();
  const git = (...args) =>
    execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: dir });
  await git('init');
  for (let n = 1; n <= 37; n++) await git('commit', '--allow-empty', '--message', `Commit ${n}`);

  const server = [NODE, installed('@cyanheads/git-mcp-server/dist/index.js')];
  const flags = ['--runs', '10', '--tool', 'git_log', '--tool-args', JSON.stringify({ path: dir }), '--cwd', dir];
  // Any value of OTEL_ENABLED turns its telemetry on.
  const { exitCode, lists, findings, result, text } = await check([...flags, '--', ...server], {
    env: { OTEL_ENABLED: undefined },
  });
  expect([exitCode, findings], text).toEqual([0, { 'tool/totals': 'warn' }]);
  expect(lists[0]).toMatchObject({
    items: 37,
    convention: 'offset=skip size=maxCount items=commits id=hash total=totalCount',
  });

  const request = JSON.parse(result('tool/totals', 'tools/call').exchanges[0].request);
  expect(
    (await rawRequest(['env', '-u', 'OTEL_ENABLED', ...server], LEGACY, request)).result.structuredContent.totalCount,
  ).toBe(10);
});
