// What the programs here share. A target is a URL, or { command, args }.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

function overStdio({ command, args }) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (line) => waiting.get(JSON.parse(line).id)(JSON.parse(line)));
  const send = (message) =>
    new Promise((resolve) => {
      waiting.set(message.id, resolve);
      child.stdin.write(`${JSON.stringify(message)}\n`);
    });
  return { send, close: () => child.stdin.end() };
}

function overHttp(url) {
  const send = async (message) => (await fetch(url, { method: 'POST', body: JSON.stringify(message) })).json();
  return { send, close() {} };
}

export async function connect(target) {
  const { send, close } = typeof target === 'string' ? overHttp(target) : overStdio(target);
  let id = 0;
  async function call(method, params) {
    const { result, error } = await send({ jsonrpc: '2.0', id: ++id, method, params });
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }
  await call('initialize', { protocolVersion: '2025-11-25', clientInfo: { name: 'test', version: '1' } });
  return { call, close };
}

/** A correct loop. `between` is awaited with each page that has a cursor. */
export async function drain(call, key = 'tools', { between, mostPages = 120, opening } = {}) {
  const items = [];
  let cursor = opening;
  for (let pages = 0; pages < mostPages; pages++) {
    const page = await call(`${key}/list`, { cursor });
    items.push(...page[key]);
    cursor = page.nextCursor;
    if (cursor === undefined) return items;
    await between?.(page[key]);
  }
  throw new Error('The list does not end');
}
