// Gateways for tools, on stdio or at PORT: node gateway.mjs KIND CONFIG [PORT]. STATE names a file.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, drain } from './upstream.mjs';

const [kind, config, port] = process.argv.slice(2);
const { STATE, LATE_MS = 2500 } = process.env;
const targets = Object.values(JSON.parse(readFileSync(config, 'utf8')).mcpServers);
const sessions = [];
const late = () => sleep(Number(LATE_MS));
const fail = (code, message) => Promise.reject(Object.assign(new Error(message), { code }));

async function read(n) {
  sessions[n] ??= connect(targets[n]);
  return (await drain((await sessions[n]).call)).map((tool) => ({ ...tool, name: `up${n}_${tool.name}` }));
}
const readAll = async () => (await Promise.all(targets.map((_, n) => read(n)))).flat();

/** Gives what `standIn` does until `loading` has ended. */
function until(loading, standIn) {
  let current = standIn;
  const takeOver = () => {
    current = () => loading;
  };
  loading.then(takeOver, takeOver);
  return () => current();
}

/** Each gives the function that lists all tools, for a request with this cursor. */
const KINDS = {
  'is-empty-at-first': () => until(late().then(readAll), () => []),
  'fails-at-first': () => until(late().then(readAll), () => fail(-32603, 'Not ready')),
  'adds-its-second-upstream-late': () => until(late().then(readAll), () => read(0)),
  'cuts-new-pages'() {
    let latest;
    return (cursor) => (latest = cursor === undefined ? readAll() : latest);
  },
  caches() {
    let cached;
    return () => (cached ??= readAll());
  },
  'holds-a-lock'() {
    writeFileSync(STATE, '', { flag: 'wx' });
    process.on('exit', () => rmSync(STATE)).on('SIGTERM', () => process.exit());
    return readAll;
  },
  'caches-on-disk': () => async () => {
    if (!existsSync(STATE)) writeFileSync(STATE, JSON.stringify(await readAll()));
    return JSON.parse(readFileSync(STATE, 'utf8'));
  },
  'drops-its-second-upstream': () => () => read(0),
};
const listAll = KINDS[kind]();
const pageSize = kind === 'cuts-new-pages' ? 7 : Number.POSITIVE_INFINITY;
const offsets = new Map([[undefined, 0]]);

async function listPage(cursor) {
  if (!offsets.has(cursor)) return fail(-32602, 'Invalid cursor');
  const [tools, start] = [await listAll(cursor), offsets.get(cursor)];
  const end = start + pageSize;
  if (end >= tools.length) return { tools: tools.slice(start) };
  const nextCursor = Buffer.from(`from ${end}`).toString('base64');
  offsets.set(nextCursor, end);
  return { tools: tools.slice(start, end), nextCursor };
}

async function resultOf({ method, params }) {
  if (method === 'tools/list') return listPage(params?.cursor);
  if (method !== 'initialize') return fail(-32601, 'Method not found');
  return { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: kind, version: '1' } };
}

async function replyTo(request) {
  if (request.id === undefined) return '';
  const body = await resultOf(request).then(
    (result) => ({ result }),
    ({ code = -32603, message }) => ({ error: { code, message } }),
  );
  return `${JSON.stringify({ jsonrpc: '2.0', id: request.id, ...body })}\n`;
}

if (port) {
  createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const reply = await replyTo(await json(request));
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(reply);
  }).listen(Number(port), '127.0.0.1');
} else {
  createInterface({ input: process.stdin })
    .on('line', async (line) => process.stdout.write(await replyTo(JSON.parse(line))))
    .on('close', () => process.exit());
}
