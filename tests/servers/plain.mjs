// A sound legacy server with 7 prompts in pages of 3, for other test servers to spoil.
import { createInterface } from 'node:readline';

const CURSORS = new Map([
  [undefined, 0],
  ['second-page', 3],
  ['third-page', 6],
]);

export function answer({ id, method, params }) {
  if (id === undefined || method === undefined) return undefined;
  const reply = (body) => ({ jsonrpc: '2.0', id, ...body });
  if (method === 'initialize') {
    const capabilities = { prompts: { listChanged: true } };
    return reply({
      result: { protocolVersion: params.protocolVersion, capabilities, serverInfo: { name: 'plain', version: '1' } },
    });
  }
  if (method !== 'prompts/list') return reply({ error: { code: -32601, message: 'Method not found' } });
  const start = CURSORS.get(params?.cursor);
  if (start === undefined) return reply({ error: { code: -32602, message: 'Invalid cursor' } });
  const prompts = [...'abcdefg'].slice(start, start + 3).map((name) => ({ name }));
  return reply({ result: { prompts, nextCursor: [...CURSORS.keys()][start / 3 + 1] } });
}

export const send = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);

/** Calls `handle(reply, message)` for each request on stdin. */
export function onRequest(handle) {
  createInterface({ input: process.stdin }).on('line', (line) => {
    const message = JSON.parse(line);
    const reply = answer(message);
    if (reply) handle(reply, message);
  });
}
