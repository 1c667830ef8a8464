import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { checkServer } from '../../api/index.js';
import { CRASH, findingsIn, SILENCE } from './memory.js';
import { seededRandom } from './random.js';

/** Each spoils one request. Those that take `act` do so after the server has acted on it. */
const MISHAPS = {
  'reset before': ({ socket }) => socket.resetAndDestroy(),
  'reset after': async ({ socket }, _response, act) => (await act()) && socket.resetAndDestroy(),
  'closed socket': async ({ socket }, response, act) =>
    response.on('finish', () => socket.end()) && send(response, await act()),
  'bare 500': (_request, response) => response.writeHead(500).end('Internal Server Error'),
  'bare 502': async (_request, response, act) => (await act()) && response.writeHead(502).end('<h1>Bad Gateway</h1>'),
  'bare 503': (_request, response) => response.writeHead(503).end(),
  'stray error': (_request, response, _act, id) =>
    send(response, {
      jsonrpc: '2.0',
      id,
      error: { code: -32603, message: 'Backend failed\n    at query (/srv/app/db.js:7:3)' },
    }),
  'stray busy': (_request, response, _act, id) =>
    send(response, { jsonrpc: '2.0', id, error: { code: -32000, message: 'Try later' } }),
  throttled: (_request, response) => response.writeHead(429).end(),
};

const send = (response, reply) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));

/** Some kinds of mishap, which together strike up to 5% of all requests, handshakes included. */
export const noises = fc.record({
  seed: fc.nat(),
  perMille: fc.constantFrom(5, 10, 20, 30, 40, 50, 50),
  kinds: fc.subarray(Object.keys(MISHAPS), { minLength: 1 }),
});

/** Runs the real suite over loopback HTTP on a server with these handlers, behind the noise. */
export async function checkBehindNoise(start, { era, ...options }, noise) {
  const random = seededRandom(noise.seed);
  const events = [];
  const handlers = start((topic) => events.push({ jsonrpc: '2.0', method: `notifications/${topic}/list_changed` }));
  const capabilities = Object.fromEntries(Object.keys(handlers).map((method) => [method.split('/')[0], {}]));
  const hints = era === 'modern' && { resultType: 'complete', ttlMs: 0, cacheScope: 'public' };
  const greeting =
    era === 'modern'
      ? { 'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities }) }
      : { initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities }) };

  async function act({ id, method, params }) {
    try {
      const handler = { ...greeting, ...handlers }[method];
      if (!handler) return { jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } };
      return { jsonrpc: '2.0', id, result: { ...hints, ...(await handler(params)) } };
    } catch (error) {
      if (error === CRASH) server.close().closeAllConnections();
      if (error === CRASH || error === SILENCE) return new Promise(() => {});
      return {
        jsonrpc: '2.0',
        id,
        error: { code: typeof error.code === 'number' ? error.code : -32603, message: error.message },
      };
    }
  }

  const server = createServer(async (request, response) => {
    const message = await json(request).catch(() => ({}));
    if (message.id === undefined) return response.writeHead(request.method === 'POST' ? 202 : 405).end();
    if (random(1000) < noise.perMille)
      return MISHAPS[noise.kinds[random(noise.kinds.length)]](request, response, () => act(message), message.id);
    const reply = await act(message);
    if (events.length === 0) return send(response, reply);
    const stream = [...events.splice(0), reply].map((event) => `data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream.join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const report = await checkServer({
      url: `http://127.0.0.1:${server.address().port}/mcp`,
      timeout: 1000,
      ...options,
    });
    const lists = report.runs.flatMap((run) => run.lists);
    return {
      verdict: report.verdict,
      lists,
      errors: report.errors.map(({ message }) => message),
      findings: findingsIn(lists.flatMap((list) => list.checks)),
    };
  } finally {
    server.close().closeAllConnections();
  }
}
