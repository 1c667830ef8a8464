import { createInterface } from 'node:readline';
import { execa } from 'execa';

const handshake = (protocolVersion) => [
  {
    id: 'hello',
    method: 'initialize',
    params: { protocolVersion, capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
  },
  { method: 'notifications/initialized' },
];

/** Sends one request with none of the product's code, and gives the reply. `target` is a URL or a command. */
export async function rawRequest(target, revision, request) {
  const messages = [...(revision === '2026-07-28' ? [] : handshake(revision)), request].map((message) => ({
    jsonrpc: '2.0',
    ...message,
  }));
  return typeof target === 'string' ? overHttp(target, revision, messages) : overStdio(target, messages);
}

async function overHttp(url, revision, messages) {
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': revision,
  };
  let text = '';
  for (const message of messages) {
    const response = await fetch(url, {
      method: 'POST',
      headers: { ...headers, 'mcp-method': message.method },
      body: JSON.stringify(message),
    });
    if (response.headers.has('mcp-session-id')) headers['mcp-session-id'] = response.headers.get('mcp-session-id');
    text = await response.text();
  }
  return JSON.parse(text.match(/\{.*\}/g).at(-1));
}

async function overStdio([command, ...args], messages) {
  const child = execa(command, args, { reject: false, buffer: false, stderr: 'ignore' });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let reply: { id?: unknown } = {};
  for (const message of messages) {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    while (message.id !== undefined && reply.id !== message.id) reply = JSON.parse((await lines.next()).value);
  }
  child.kill('SIGKILL');
  await child;
  return reply;
}
