import { request as forward } from 'node:http';
import { describe, expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { check, freePort, processMarker, shop, startServer, summarise } from '../support/cli.js';
import { event, listen, mockServer, openStream, sendJson } from '../support/http.js';

const SOUND = { verdict: 'pass', errors: [], runs: [{ lists: [{ pages: 3, items: 7 }] }] };
const run = (url, options = {}) => checkServer({ url, seed: 1, runs: 5, ...options });

function flood(response, chunk) {
  const write = () => response.destroyed || response.write(chunk, () => setImmediate(write));
  write();
  return true;
}

test('the reference server passes in both eras', async () => {
  const { exitCode, report } = await check([await startServer(shop('--http', '0', '--era', 'dual'))]);
  expect(exitCode).toBe(0);
  expect(report.runs.map((each) => `${each.transport} ${each.protocolVersion}`)).toEqual([
    'http 2026-07-28',
    'http 2025-11-25',
  ]);
});

describe('sessions', () => {
  async function sessionServer(lifetime) {
    const uses = new Map();
    const seen = [];
    const url = await mockServer(({ request, response, message, reply }) => {
      const id = request.headers['mcp-session-id'];
      seen.push([request.method, id, request.headers['mcp-protocol-version']]);
      if (message.method === 'initialize') {
        uses.set(`s${uses.size}`, 0);
        return sendJson(response, reply, 200, { 'mcp-session-id': `s${uses.size - 1}` });
      }
      if (!uses.has(id)) return response.writeHead(400).end();
      return uses.set(id, uses.get(id) + 1).get(id) > lifetime && response.writeHead(404).end();
    });
    return { url, uses, seen };
  }

  test('are echoed, and deleted at the end', async () => {
    const { url, seen } = await sessionServer(Number.POSITIVE_INFINITY);
    expect(await run(url)).toMatchObject(SOUND);
    expect(seen.at(-1)).toEqual(['DELETE', 's0', '2025-11-25']);
  });

  test('start anew when they expire', async () => {
    const { url, uses } = await sessionServer(25);
    expect(await run(url)).toMatchObject(SOUND);
    expect(uses.size).toBeGreaterThan(3);
  });
});

describe('event streams', () => {
  test('may carry pings before the reply, and stay open after it', async () => {
    const pongs = [];
    const url = await mockServer(({ response, message, reply, isList }) => {
      if (message.id === 'ping') pongs.push(message.result);
      return (
        isList &&
        openStream(response).write(`: hello\n\n${event({ jsonrpc: '2.0', id: 'ping', method: 'ping' })}${event(reply)}`)
      );
    });
    expect(await run(url)).toMatchObject(SOUND);
    expect(pongs).toContainEqual({});
  });

  test('are resumed when the server closes them before the reply', async () => {
    const pending = new Map();
    const url = await mockServer(({ request, response, reply, isList }) => {
      const resumed = pending.get(request.headers['last-event-id']);
      if (resumed) return openStream(response).end(event(resumed));
      return (
        isList &&
        pending.set(`e${reply.id}`, reply) &&
        openStream(response).end(`id: e${reply.id}\nretry: 1\ndata:\n\n`)
      );
    });
    expect(await run(url)).toMatchObject(SOUND);
  });

  test.each([
    ['legacy', ({ request }) => request.method === 'GET'],
    [
      'modern',
      ({ message }) => message.method === 'subscriptions/listen' && message.params.notifications.promptsListChanged,
    ],
  ])('tell of changes in the %s era, which then excuse an item that comes and goes', async (era, listens) => {
    const streams = [];
    let walks = 0;
    const url = await mockServer(async (exchange) => {
      const { response, message, reply, isList } = exchange;
      if (listens(exchange)) return streams.push(openStream(response));
      if (message.method === 'server/discover' && era === 'modern') {
        return sendJson(response, {
          ...reply,
          error: undefined,
          result: { supportedVersions: ['2026-07-28'], capabilities: { prompts: { listChanged: true } } },
        });
      }
      if (!isList || message.params?.cursor !== undefined) return false;
      if (walks++ % 2) reply.result.prompts.pop();
      for (const stream of streams)
        stream.write(event({ jsonrpc: '2.0', method: 'notifications/prompts/list_changed' }));
      return false;
    });
    const report = await run(url, { only: ['walk/no-gaps'], protocol: era === 'modern' ? '2026-07-28' : '2025-11-25' });
    expect(summarise(report).result('walk/no-gaps', 'prompts/list')).toMatchObject({
      status: 'pass',
      message: expect.stringContaining('the items that stayed'),
    });
  });
});

describe('the HTTP+SSE transport', () => {
  const sseServer = (endpoint) => {
    let stream: { write(text: string): void };
    return mockServer(({ request, response, reply }) => {
      if (request.method === 'GET') {
        stream = openStream(response);
        stream.write(`event: endpoint\ndata: ${endpoint}\n\n`);
        return true;
      }
      if (request.url !== '/messages?session=1') return response.writeHead(405).end();
      if (reply) stream.write(event(reply));
      return response.writeHead(202).end();
    });
  };

  test('is found by fallback', async () => {
    const report = await run(await sseServer('/messages?session=1'));
    expect(report).toMatchObject(SOUND);
    expect(report.runs[0].transport).toBe('sse');
  });

  test('does not post to another origin', async () => {
    let reached = false;
    const other = await listen(() => (reached = true));
    expect((await run(await sseServer(`${other}/messages`))).errors[0].message).toContain('another origin');
    expect(reached).toBe(false);
  });
});

describe('redirects', () => {
  test('are followed within the origin', async () => {
    const url = await mockServer(
      ({ request, response }) => request.url === '/mcp' && response.writeHead(307, { location: '/mcp/' }).end(),
    );
    expect(await run(url)).toMatchObject(SOUND);
  });

  test('do not carry headers to another origin', async () => {
    let reached = false;
    const other = await listen(() => (reached = true));
    const url = await mockServer(({ response }) => response.writeHead(307, { location: other }).end());
    expect((await run(url, { headers: { 'x-key': 'k-12345678' } })).errors[0].message).toContain(
      `307 Temporary Redirect to "${other}/"`,
    );
    expect(reached).toBe(false);
  });
});

test('HTTP_PROXY is used, except for the hosts in NO_PROXY', async () => {
  const url = await mockServer();
  let proxied = 0;
  const proxy = await listen((request, response) => {
    proxied++;
    const onward = forward(url, { method: request.method, headers: request.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  const through = (exceptions) => check(['--only', 'walk', url], { env: { http_proxy: proxy, no_proxy: exceptions } });
  expect([(await through('127.0.0.1')).exitCode, proxied]).toEqual([0, 0]);
  expect((await through('')).exitCode).toBe(0);
  expect(proxied).toBeGreaterThan(10);
});

describe('politeness', () => {
  test('429 is waited out for as long as Retry-After says', async () => {
    let [requests, limitedAt, resumedAt] = [0, 0, 0];
    const url = await mockServer(({ response, isList }) => {
      if (isList && limitedAt) resumedAt ||= performance.now();
      if (!isList || ++requests !== 2) return false;
      limitedAt = performance.now();
      return response.writeHead(429, { 'retry-after': '1' }).end();
    });
    expect(await run(url)).toMatchObject(SOUND);
    expect(resumedAt - limitedAt).toBeGreaterThan(990);
  });

  test('a wait beyond the bound ends the run at once', async () => {
    const url = await mockServer(
      ({ response, isList }) => isList && response.writeHead(429, { 'retry-after': '3600' }).end(),
    );
    expect((await run(url)).errors).toMatchObject([
      { message: expect.stringContaining('3600 s'), detail: expect.stringContaining('--rate') },
    ]);
  });

  test('--concurrency bounds the requests in flight', async () => {
    let [inFlight, most] = [0, 0];
    const url = await mockServer(async ({ isList }) => {
      if (!isList) return;
      most = Math.max(most, ++inFlight);
      await new Promise((done) => setTimeout(done, 2));
      inFlight--;
    });
    expect(await run(url, { concurrency: 2 })).toMatchObject(SOUND);
    expect(most).toBe(2);
  });

  test('--rate spaces requests out', async () => {
    const report = await run(await mockServer(), { rate: 50, only: ['walk/terminates'] });
    expect(report.durationMs).toBeGreaterThanOrEqual((report.runs[0].lists[0].requests - 1) * 20);
  });
});

describe('statuses on a forged cursor', () => {
  const answering = (respond) =>
    mockServer(({ response, reply, isList }) => isList && reply.error && respond(response, reply));
  test.each([
    ['-32602 with 400 and a null id', (response, reply) => sendJson(response, { ...reply, id: null }, 400), {}],
    ['a bare 400', (response) => response.writeHead(400).end('bad'), { 'forged/error-code': 'warn' }],
    [
      'a bare 403',
      (response) => response.writeHead(403).end(),
      { 'forged/rejected': 'inconclusive', 'forged/tampered': 'inconclusive', 'forged/wrong-type': 'inconclusive' },
    ],
    ['a dropped connection', (response) => response.destroy(), { 'forged/error-code': 'warn' }],
  ])('%s', async (_name, respond, findings) => {
    expect(summarise(await run(await answering(respond))).findings).toEqual(findings);
  });

  test('a limit on the size of requests is no finding', async () => {
    expect(
      await run(await mockServer(({ response, body }) => body.length > 10_000 && response.writeHead(413).end())),
    ).toMatchObject(SOUND);
  });
});

describe('a broken server ends in exit 2 with the cause', () => {
  const json = { 'content-type': 'application/json' };
  const onList =
    (respond) =>
    ({ response, reply, isList }) =>
      isList && respond(response, reply);
  test.each([
    [
      'HTML',
      ({ response }) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Hi</h1>'),
      /with an HTML page[\s\S]*often ends in \/mcp/,
    ],
    [
      '401',
      ({ response }) => response.writeHead(401).end(),
      /HTTP 401[\s\S]*--header 'Authorization: Bearer \$\{TOKEN\}'/,
    ],
    ['silence', onList(() => true), /no answer within 300 ms/],
    [
      'a stream closed early',
      onList((response) => openStream(response).end()),
      /closed the event stream before its reply/,
    ],
    [
      'an endless stream',
      onList((response) => flood(openStream(response), event({ jsonrpc: '2.0', method: 'notifications/message' }))),
      /no answer within 300 ms/,
    ],
    [
      'an endless event',
      onList((response) => flood(openStream(response), 'x'.repeat(1 << 20))),
      /larger than the limit of 64 MiB/,
    ],
    [
      'an endless body',
      onList((response) => flood(response.writeHead(200, json), ' '.repeat(1 << 20))),
      /larger than the limit of 64 MiB/,
    ],
    ['a drip', onList((response) => flood(response.writeHead(200, json), ' ')), /no answer within 300 ms/],
    ['a wrong id', onList((response, reply) => sendJson(response, { ...reply, id: 0 })), /with the id 0/],
    [
      'invalid UTF-8',
      onList((response) => response.writeHead(200, json).end(Buffer.from([0x22, 0xff, 0x22]))),
      /not valid UTF-8/,
    ],
    [
      'deep JSON',
      onList((response, { id }) =>
        response.writeHead(200, json).end(`{"id":${id},"result":${'['.repeat(1e5)}${']'.repeat(1e5)}}`),
      ),
      /nested deeper/,
    ],
  ])('%s', async (_name, intercept, cause) => {
    const limits = String(cause).includes('no answer') ? ['--timeout', '300'] : [];
    const { exitCode, text } = await check([...limits, await mockServer(intercept)]);
    expect(text).toMatch(cause);
    expect(exitCode).toBe(2);
  });

  test('a refused connection', async () => {
    expect(await check([`http://127.0.0.1:${await freePort()}/mcp`])).toMatchObject({
      exitCode: 2,
      text: expect.stringContaining('refused the connection'),
    });
  });
});

describe('a server that dies on a forged cursor', () => {
  test('is reported with the last cursors sent, if we did not start it', async () => {
    const { exitCode, result } = await check([await startServer(shop('--http', '0', '--fault', 'garbage-crashes'))]);
    expect(exitCode).toBe(1);
    expect(result('forged/survives').message).toContain('"not-a-cursor"');
    expect(result('walk/terminates').status).toBe('pass');
  });

  test('is restarted and finally ended with --start', async () => {
    const port = await freePort();
    const { marker, survivors } = processMarker();
    const start = `${shop('--http', port, '--fault', 'garbage-crashes').join(' ')} -- ${marker}; true`;
    const lists = ['--list', 'resources/list', '--list', 'prompts/list'];
    const { findings, result } = await check([
      ...lists,
      '--only',
      'forged/survives',
      '--start',
      start,
      `http://127.0.0.1:${port}/mcp`,
    ]);
    expect(findings).toEqual({ 'forged/survives': 'fail' });
    expect(result('forged/survives', 'prompts/list').status).toBe('pass');
    expect(survivors()).toEqual([]);
  });
});

test('--start says why the server did not come up, and does not check a stranger', async () => {
  const failed = await check(['--start', 'echo no database >&2; exit 4', `http://127.0.0.1:${await freePort()}/mcp`]);
  expect(failed).toMatchObject({ exitCode: 2, text: expect.stringMatching(/exited with code 4[\s\S]*│ no database/) });
  expect(await check(['--start', 'sleep 60', await mockServer()])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining('already answers'),
  });
});

test('a modern tool call mirrors its name and marked arguments in headers', async () => {
  const headers = [];
  const properties = { offset: { type: 'integer' }, region: { type: 'string', 'x-mcp-header': 'Region' } };
  const results = {
    'server/discover': { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } },
    'tools/list': { tools: [{ name: 'größe', inputSchema: { properties }, annotations: { readOnlyHint: true } }] },
    'tools/call': { structuredContent: { items: [] } },
  };
  const url = await mockServer(({ request, response, message: { id, method } }) => {
    if (method === 'tools/call') headers.push(request.headers);
    return sendJson(response, { jsonrpc: '2.0', id, result: results[method] });
  });
  await run(url, {
    protocol: '2026-07-28',
    only: ['walk/terminates'],
    tools: [{ name: 'größe', args: { region: 'a\r\nX: y' } }],
  });
  expect(headers[0]).toMatchObject({
    'mcp-method': 'tools/call',
    'mcp-name': '=?base64?Z3LDtsOfZQ==?=',
    'mcp-param-region': '=?base64?YQ0KWDogeQ==?=',
  });
});
