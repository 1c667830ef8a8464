import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, createServer as createTcpServer, type Server, type Socket } from 'node:net';
import { nestsDeeperThan, parseJson, stringifyJson, valueAt } from '../../common/json.js';
import { LIMITS } from '../../common/limits.js';
import { MODERN } from '../../wire/revisions.js';
import { lineSplitter } from '../../wire/transports/lines.js';
import { type ScriptedServer, versionOf } from './scripted-server.js';

const LOOPBACK = /^(https?:\/\/)?(localhost|127\.0\.0\.1)(:\d+)?$/;
/** No request for a list comes near this. */
const LONGEST_REQUEST = 2 ** 20;
const MODERN_STATUSES: Record<string, number> = { '-32601': 404, '-32022': 400 };

export interface Listener {
  port: number;
  close(): Promise<void>;
}

/** Streamable HTTP, without sessions. */
export function listenForHttp(server: ScriptedServer): Promise<Listener> {
  function handle(request: IncomingMessage, response: ServerResponse): unknown {
    // A web page could otherwise reach this port through DNS rebinding.
    const { host = '', origin = host } = request.headers;
    if (!LOOPBACK.test(host) || !LOOPBACK.test(origin)) return response.writeHead(403).end();
    if (!request.url?.startsWith('/mcp')) return response.writeHead(404).end();
    if (request.method !== 'POST') return response.writeHead(405).end();
    let body = '';
    request.setEncoding('utf8').on('data', (text: string) => {
      body += text;
      if (body.length > LONGEST_REQUEST) request.destroy();
    });
    return request.on('end', () => {
      const message = parseJson(body);
      const reply = replyTo(server, message, 'http');
      if (!reply) return response.writeHead(message === undefined ? 400 : 202).end();
      const isModern = request.headers['mcp-protocol-version'] === MODERN || versionOf(message) !== undefined;
      const status = (isModern && MODERN_STATUSES[String(valueAt(reply, 'error', 'code'))]) || 200;
      return response.writeHead(status, { 'content-type': 'application/json' }).end(stringifyJson(reply));
    });
  }
  return listening(createHttpServer({ noDelay: true }, handle));
}

/** Lines of JSON, which the relay carries to and from its stdio. */
export function listenForRelays(server: ScriptedServer): Promise<Listener> {
  function handle(socket: Socket): void {
    const split = lineSplitter(LONGEST_REQUEST, (line) => {
      const reply = replyTo(server, parseJson(line.toString()), 'stdio');
      if (reply) socket.write(`${stringifyJson(reply)}\n`);
    });
    socket.on('data', (chunk: Buffer) => split(chunk) || socket.destroy()).on('error', () => {});
  }
  return listening(createTcpServer({ noDelay: true }, handle));
}

function replyTo(server: ScriptedServer, message: unknown, transport: 'http' | 'stdio'): unknown {
  if (nestsDeeperThan(message, LIMITS.nesting)) return undefined;
  if (!Array.isArray(message)) return server.respond(message, transport);
  const replies = message.flatMap((each) => server.respond(each, transport) ?? []);
  return replies.length > 0 ? replies : undefined;
}

async function listening(server: Server): Promise<Listener> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}

export async function freePort(): Promise<number> {
  const { port, close } = await listening(createTcpServer());
  await close();
  return port;
}
