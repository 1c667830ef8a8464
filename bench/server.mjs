// A server with next to no work of its own, so that the benchmarks measure the client. It is correct, unless
// --ignores-cursors makes it send everything at once, or --hangs leaves a bad cursor unanswered.
import { createHmac } from 'node:crypto';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const flag = { type: 'boolean' };
const number = (fallback) => ({ type: 'string', default: String(fallback) });
const { values } = parseArgs({
  options: { http: flag, hangs: flag, 'ignores-cursors': flag, items: number(47), page: number(10), delay: number(0) },
});
const [total, size, delay] = [values.items, values.page, values.delay].map(Number);

const LISTS = {
  'tools/list': ['tools', (name) => ({ name, inputSchema: { type: 'object' } })],
  'resources/list': ['resources', (name) => ({ uri: `bench://items/${name}`, name })],
  'resources/templates/list': ['resourceTemplates', (name) => ({ uriTemplate: `bench://${name}/{id}`, name })],
  'prompts/list': ['prompts', (name) => ({ name })],
};

const sign = (method, offset) => `${offset}.${createHmac('sha256', method).update(String(offset)).digest('base64url')}`;

async function answer({ id, method, params }) {
  const reply = (body) => JSON.stringify({ jsonrpc: '2.0', id, ...body });
  if (method === 'initialize') {
    const capabilities = { tools: {}, resources: {}, prompts: {} };
    return reply({
      result: { protocolVersion: params.protocolVersion, capabilities, serverInfo: { name: 'bench', version: '1' } },
    });
  }
  if (method === 'ping') return reply({ result: {} });
  if (!LISTS[method]) return reply({ error: { code: -32601, message: 'Method not found' } });
  if (delay) await sleep(delay);

  const cursor = values['ignores-cursors'] ? undefined : params?.cursor;
  const start = typeof cursor === 'string' ? Number.parseInt(cursor, 10) : 0;
  if (cursor !== undefined && cursor !== sign(method, start))
    return values.hangs ? new Promise(() => {}) : reply({ error: { code: -32602, message: 'Invalid cursor' } });
  const [key, item] = LISTS[method];
  const end = values['ignores-cursors'] ? total : Math.min(start + size, total);
  const items = [];
  for (let n = start; n < end; n++) items.push(Object.assign(item(`item-${1e7 + n}`), { description: `Item ${n}` }));
  return reply({ result: { [key]: items, nextCursor: end < total ? sign(method, end) : undefined } });
}

if (values.http) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = await json(request).catch(() => ({}));
    if (message.id === undefined) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'application/json' }).end(await answer(message));
  });
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
} else {
  createInterface({ input: process.stdin }).on('line', async (line) => {
    const message = JSON.parse(line);
    if (message.id !== undefined) process.stdout.write(`${await answer(message)}\n`);
  });
}
