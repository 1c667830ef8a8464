// A correct client for tools and prompts, which reads only the first page of prompts with FIRST_PROMPTS=1.
// node client.mjs (URL | --line COMMAND | --config FILE | COMMAND ARGS...); LINGER=1 keeps it running afterwards.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [first = process.env.SERVER_URL, ...rest] = process.argv.slice(2).filter((word) => !word.startsWith('marker-'));

function overStdio(child) {
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (body) => child.stdin.write(`${body}\n`) && JSON.parse((await lines.next()).value);
}

function connect() {
  if (first.startsWith('http')) return async (body) => (await fetch(first, { method: 'POST', body })).json();
  if (first === '--line') return overStdio(spawn(rest[0], { shell: true, env: {} }));
  const { command, args } =
    first === '--config'
      ? Object.values(JSON.parse(readFileSync(rest[0], 'utf8')).mcpServers)[0]
      : { command: first, args: rest };
  return overStdio(spawn(command, args, { env: {} }));
}

const send = connect();
const call = async (method, params) => (await send(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }))).result;
await call('initialize', { protocolVersion: '2025-06-18', clientInfo: { name: 'test-client', version: '3' } });
for (const key of ['tools', 'prompts']) {
  let cursor;
  do {
    const page = await call(`${key}/list`, { cursor });
    for (const { name } of page[key]) console.error(`server.${name.toUpperCase()}`);
    cursor = key === 'prompts' && process.env.FIRST_PROMPTS ? undefined : page.nextCursor;
  } while (cursor !== undefined);
}
if (process.env.LINGER) setInterval(() => {}, 1000);
else process.exit();
