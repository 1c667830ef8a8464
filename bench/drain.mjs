// The least that a client can do: start a stdio server, and fetch and parse each page of resources/list once.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const [command, ...args] = process.argv.slice(2);
const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
let id = 0;
let items = 0;
const send = (method, params) =>
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);

send('initialize', { protocolVersion: '2025-11-25' });
createInterface({ input: server.stdout }).on('line', (line) => {
  const { resources, nextCursor } = JSON.parse(line).result;
  items += resources?.length ?? 0;
  if (!resources || nextCursor) return send('resources/list', { cursor: nextCursor });
  console.log(items);
  server.stdin.end();
});
