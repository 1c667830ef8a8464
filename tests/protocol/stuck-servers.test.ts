import { expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { check, freePort, processMarker, testServer } from '../support/cli.js';
import { mockServer, sendJson } from '../support/http.js';
import { has } from './support.js';

test('a stdio server that blocks on subscriptions/listen is checked anyway, with a note', async () => {
  const { marker, survivors } = processMarker();
  const server = testServer('one-thread', marker);
  const { exitCode, report, findings } = await check(['--protocol', '2026-07-28', '--', ...server]);
  expect([exitCode, findings, report.errors, survivors()]).toEqual([0, {}, [], []]);
  expect(report.runs).toMatchObject([{ notes: [has('subscriptions/listen')], lists: [{ pages: 3, items: 7 }] }]);
});

test('under --start, a server that answers 500 for ever after a number as cursor fails', async () => {
  const port = await freePort();
  const { marker, survivors } = processMarker();
  const start = testServer('wedges', port, marker).join(' ');
  const { exitCode, report, findings, result } = await check(['--start', start, `http://127.0.0.1:${port}/mcp`]);
  expect([exitCode, findings, report.errors, survivors()]).toEqual([1, { 'forged/survives': 'fail' }, [], []]);
  expect(result('forged/survives', 'prompts/list')).toMatchObject({
    message: expect.stringMatching(/^The cursor \d+ stops all listing/),
    actual: has('500'),
  });
});

test.each([
  ['2026-07-28', '2025-11-25'],
  ['2025-11-25', '2026-07-28'],
])('an error in %s names that era, and %s is still checked', async (broken, sound) => {
  const url = await mockServer(({ response, message: { id, method, params }, isList }) => {
    const result = { supportedVersions: ['2026-07-28'], capabilities: { prompts: {} } };
    if (method === 'server/discover') return sendJson(response, { jsonrpc: '2.0', id, result });
    const era = params?._meta?.['io.modelcontextprotocol/protocolVersion'] ?? '2025-11-25';
    return isList && era === broken && response.writeHead(403).end();
  });
  expect(await checkServer({ url, seed: 1, only: ['walk/terminates'] })).toMatchObject({
    verdict: 'inconclusive',
    errors: [{ protocolVersion: broken, message: has('403') }],
    runs: [{ protocolVersion: sound, lists: [{ pages: 3 }] }],
  });
});
