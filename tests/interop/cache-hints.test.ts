import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { TYPESCRIPT_2 } from '../../harness/clients/profiles.js';

const MODERN = '2026-07-28';
const SOUND = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
const toolsNamed = (name) => [{ name, inputSchema: { type: 'object' } }];

/** A server with two pages of tools, of which the second has these hints. */
async function serverWith(hints) {
  function resultOf({ method, params }) {
    if (method === 'server/discover') return { supportedVersions: [MODERN], capabilities: { tools: {} } };
    return params.cursor ? { tools: toolsNamed('b'), ...hints } : { tools: toolsNamed('a'), nextCursor: 'more' };
  }
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = await json(request);
    const reply = { jsonrpc: '2.0', id: message.id, result: { ...SOUND, ...resultOf(message) } };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

async function realOutcome(url) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  onTestFinished(() => client.close());
  return client.listTools().then(
    ({ tools }) => `all ${tools.length}`,
    () => 'throws',
  );
}

async function predictedOutcome(url) {
  const { runs } = await checkServer({ url, protocol: MODERN, lists: ['tools/list'], only: ['walk'] });
  return runs[0].lists[0].clients.find(({ client }) => client === TYPESCRIPT_2.name).outcome;
}

test.each([
  [{ ttlMs: 60_000 }, 'all 2'],
  [{ ttlMs: undefined }, 'throws'],
  [{ ttlMs: -1 }, 'throws'],
  [{ ttlMs: 1.5 }, 'throws'],
  [{ ttlMs: '5' }, 'throws'],
  [{ cacheScope: undefined }, 'throws'],
  [{ cacheScope: 'shared' }, 'throws'],
  [{ resultType: undefined }, 'throws'],
  [{ resultType: 'partial' }, 'throws'],
])('with the hints %o, the TypeScript 2 client and its profile both give: %s', async (hints, outcome) => {
  const url = await serverWith(hints);
  expect([await realOutcome(url), await predictedOutcome(url)]).toEqual([outcome, outcome]);
});
