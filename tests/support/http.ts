import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { answer } from '../servers/plain.mjs';

/** Serves on loopback until the test ends, and gives the origin. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

export function sendJson(response, body, status = 200, headers = {}) {
  return response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

export const openStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
export const event = (message) => `data: ${JSON.stringify(message)}\n\n`;

/** A sound legacy server with one list. `intercept` sees each request first, and takes it by giving anything truthy. */
export async function mockServer(intercept = (_exchange) => false) {
  const origin = await listen(async (request, response) => {
    const body = await text(request).catch(() => '');
    const message = body.startsWith('{') ? JSON.parse(body) : {};
    const reply = answer(message);
    const isList = message.method === 'prompts/list';
    if (await intercept({ request, response, body, message, reply, isList })) return;
    if (request.method !== 'POST') response.writeHead(405).end();
    else if (reply) sendJson(response, reply);
    else response.writeHead(202).end();
  });
  return `${origin}/mcp`;
}
