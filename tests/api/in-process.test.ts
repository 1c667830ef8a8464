import { readFileSync } from 'node:fs';
import { StreamableHTTPClientTransport as HttpV2 } from '@modelcontextprotocol/client';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { InMemoryTransport as PairV1 } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server as ServerV1 } from '@modelcontextprotocol/sdk/server/index.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, InMemoryTransport, McpServer, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { describe, expect, test } from 'vitest';
import * as api from '../../api/index.js';
import { describePagination } from '../../api/vitest.js';
import { inProject } from '../support/cli.js';
import { listen, mockServer, sendJson } from '../support/http.js';
import { findingsIn, invalid } from '../support/memory.js';

const inputSchema = { type: 'object', properties: { cursor: { type: 'string' } } };
const TOOLS = Array.from({ length: 25 }, (_, n) => ({
  name: `t${n}`,
  inputSchema,
  annotations: { readOnlyHint: true },
}));
const ABOUT = [{ name: 'tools', version: '1' }, { capabilities: { tools: {} } }];

/** Ten tools a page, with each cursor `step` further on. */
const pager =
  (step) =>
  ({ params: { cursor } = {} }) => {
    if (cursor !== undefined && !/^at\d\d?$/.test(cursor)) invalid();
    const start = Number(cursor?.slice(2) ?? 0);
    return { tools: TOOLS.slice(start, start + 10), nextCursor: start + 10 < 25 ? `at${start + step}` : undefined };
  };

function serverV2(handler) {
  const server = new Server(...ABOUT);
  server.setRequestHandler('tools/list', handler);
  return server;
}

const CONNECT = {
  v1: (handler) => async () => {
    const server = new ServerV1(...ABOUT);
    server.setRequestHandler(ListToolsRequestSchema, handler);
    const [clientEnd, serverEnd] = PairV1.createLinkedPair();
    await server.connect(serverEnd);
    return clientEnd;
  },
  v2: (handler) => () => {
    const [clientEnd, transport] = InMemoryTransport.createLinkedPair();
    serveStdio(() => serverV2(handler), { transport });
    return clientEnd;
  },
};

const failuresIn = ({ runs }) =>
  Object.entries(findingsIn(runs.flatMap(({ lists }) => lists.flatMap(({ checks }) => checks)))).flatMap(
    ([id, status]) => (status === 'warn' || id === 'clients/compatible' ? [] : [id]),
  );

test.each([
  ['v1', ['2025-11-25']],
  ['v2', ['2026-07-28', '2025-11-25']],
])('a sound server of the SDK %s passes in each of its eras', async (sdk, eras) => {
  const report = await api.checkServer({ connect: CONNECT[sdk](pager(10)), seed: 1 });
  expect([report.verdict, failuresIn(report)]).toEqual(['pass', []]);
  expect(report.runs.map(({ protocolVersion, lists }) => [protocolVersion, lists[0].items])).toEqual(
    eras.map((era) => [era, 25]),
  );
});

test.each(['v1', 'v2'])('a fault behind the SDK %s is found, and no report offers a command', async (sdk) => {
  const report = await api.checkServer({ connect: CONNECT[sdk](pager(9)), seed: 1 });
  expect(failuresIn(report)).toEqual(['walk/no-duplicates']);
  expect(report.runs[0].pagedTools.length).toBeGreaterThan(0);
  for (const render of [api.renderTerminal, api.renderHtml, api.renderJson, api.renderJunit, api.renderMarkdown])
    expect(render(report)).not.toMatch(/npx mcp-pagecheck|reproduce/i);
});

test('each connection is closed before the next, and the last at the end', async () => {
  const events = [];
  const connect = () => {
    const transport = CONNECT.v2(pager(10))();
    const close = transport.close.bind(transport);
    transport.close = () => {
      if (events.at(-1) === 'open') events.push('close');
      return close();
    };
    events.push('open');
    return transport;
  };
  await api.checkServer({ connect, seed: 1, runs: 3 });
  expect(events.join(' ')).toMatch(/^open close( open close){2,}$/);
});

test.each([
  ['v1', HttpV1],
  ['v2', HttpV2],
])('the HTTP transport of %s works too, where a refusal has the status 400', async (_, Transport) => {
  const url = await mockServer(({ response, reply }) => reply?.error && sendJson(response, reply, 400));
  const report = await api.checkServer({ connect: () => new Transport(new URL(url)), seed: 1, runs: 5 });
  expect([report.verdict, report.runs[0].notes, findingsIn(report.runs[0].lists[0].checks)]).toEqual(['pass', [], {}]);
});

describe('a server of both eras over HTTP', () => {
  const serve = async (build, options = {}) => new URL(await listen(toNodeHandler(createMcpHandler(build, options))));

  test.each([
    ['v1', HttpV1, ['2025-11-25'], [expect.stringContaining('2026-07-28 was not checked')]],
    ['v2', HttpV2, ['2026-07-28', '2025-11-25'], []],
  ])('is checked in each era that the transport of %s can reach', async (_, Transport, eras, notes) => {
    const url = await serve(() => serverV2(pager(10)));
    const { verdict, runs } = await api.checkServer({ connect: () => new Transport(url), only: ['walk'], seed: 1 });
    expect([verdict, runs.map((run) => run.protocolVersion), runs[0].notes]).toEqual(['pass', eras, notes]);
  });

  test.each([
    ['is asked for', { protocol: '2026-07-28' }, {}],
    ['is the only one', {}, { legacy: 'reject' }],
  ])('names the transport of v1 as the cause where 2026-07-28 %s', async (_, options, serving) => {
    const url = await serve(() => serverV2(pager(10)), serving);
    expect(await api.checkServer({ connect: () => new HttpV1(url), ...options })).toMatchObject({
      verdict: 'inconclusive',
      errors: [{ message: expect.stringContaining('the HTTP transport of SDK 2') }],
    });
  });

  test('gets the Mcp-Param headers of a tool through the transport of v2', async () => {
    const properties = { ...inputSchema.properties, region: { type: 'string', 'x-mcp-header': 'Region' } };
    const handle = toNodeHandler(
      createMcpHandler(() => {
        const server = serverV2(() => ({ tools: [{ ...TOOLS[0], inputSchema: { type: 'object', properties } }] }));
        server.setRequestHandler('tools/call', ({ params }) => ({
          content: [],
          structuredContent: pager(10)({ params: params.arguments }),
        }));
        return server;
      }),
    );
    const seen = new Set();
    const url = await listen((request, response) => {
      seen.add(`${request.headers['mcp-method']} ${request.headers['mcp-param-region']}`);
      handle(request, response);
    });
    const { verdict } = await api.checkServer({
      connect: () => new HttpV2(new URL(url)),
      protocol: '2026-07-28',
      tools: [{ name: 't0', args: { region: 'north' } }],
      only: ['walk/terminates'],
    });
    expect([verdict, [...seen].filter((each) => each.startsWith('tools/'))]).toEqual([
      'pass',
      ['tools/list undefined', 'tools/call north'],
    ]);
  });
});

test('a timer can end a run on a list without end', async () => {
  let page = 0;
  const endless = () => ({ tools: [{ name: `t${++page}`, inputSchema }], nextCursor: `c${page}` });
  const signal = AbortSignal.timeout(300);
  const report = await api.checkServer({ connect: CONNECT.v1(endless), signal, maxPages: 1_000_000 });
  expect(report.interrupted).toBe(true);
});

test.each([
  ['throws', () => invalid('no database'), 'Cannot connect: no database'],
  ['returns nothing', () => undefined, 'must return the client end of a transport'],
  ['never returns', () => new Promise(() => {}), 'not ready within 50 ms'],
])('a function that %s gives an inconclusive report', async (_, connect, message) => {
  expect(await api.checkServer({ connect, startTimeout: 50 })).toMatchObject({
    verdict: 'inconclusive',
    errors: [{ message: expect.stringContaining(message) }],
  });
});

test.each([{ command: 'node' }, { otherEnv: { A: 'b' } }, { baseline: { env: { A: 'b' } } }])(
  'connect refuses %j',
  (options) =>
    expect(api.checkServer({ connect: CONNECT.v1(pager(10)), ...options })).rejects.toThrow(
      'cannot be used with "connect"',
    ),
);

describe('the example in the manual', () => {
  const [example] = /describePagination\(\{\n[\s\S]*?\n\}\);/.exec(readFileSync(inProject('docs/api.md'), 'utf8'));
  const names = { describePagination, McpServer, InMemoryTransport };
  new Function(...Object.keys(names), example)(...Object.values(names));
});
