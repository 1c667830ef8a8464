import { describe, expect, test } from 'vitest';
import { mockServer, sendJson } from '../support/http.js';
import { SOUND, sseServer, walk } from './support.js';

const [MODERN, LEGACY] = ['2026-07-28', '2025-11-25'];
const revisionsOf = (report) => report.runs.map((run) => run.protocolVersion);
const notesOf = (report) => report.runs.flatMap((run) => run.notes).join('\n');

const refuse = ({ response, message }, error, status = 200) =>
  sendJson(response, { jsonrpc: '2.0', id: message.id ?? null, error }, status);

const FAILURES = {
  'HTTP 500': ({ response }) => response.writeHead(500).end(),
  'a dropped connection': ({ response }) => response.destroy(),
  'error -32603': (exchange) => refuse(exchange, { code: -32603, message: 'Internal error' }),
};

function failing(method, times, fail = FAILURES['HTTP 500']) {
  let failures = 0;
  return (exchange) => exchange.message.method === method && failures++ < times && fail(exchange);
}

const dualServer = (intercept) =>
  mockServer(async (exchange) => {
    if (await intercept(exchange)) return true;
    const { response, message } = exchange;
    const result = { supportedVersions: [MODERN], capabilities: { prompts: {} } };
    return message.method === 'server/discover' && sendJson(response, { jsonrpc: '2.0', id: message.id, result });
  });

describe.each(['server/discover', 'initialize'])('%s', (method) => {
  test.each(Object.keys(FAILURES))('loses no era to %s, five times in a row', async (name) => {
    const report = await walk(await dualServer(failing(method, 5, FAILURES[name])));
    expect([revisionsOf(report), notesOf(report)]).toEqual([[MODERN, LEGACY], '']);
  });

  test('leaves a note if it keeps failing while the other era works', async () => {
    const report = await walk(await dualServer(failing(method, Number.POSITIVE_INFINITY)));
    expect(revisionsOf(report)).toEqual([method === 'initialize' ? MODERN : LEGACY]);
    expect(notesOf(report)).toMatch(new RegExp(`${method} kept failing, so .* was not checked: .*HTTP 500`));
  });
});

test('server/discover is tried again if it fails only after initialize was sent', async () => {
  let held: (() => void) | undefined;
  const url = await dualServer(({ message, response }) => {
    if (message.method === 'initialize' && held) held();
    if (message.method !== 'server/discover' || held) return false;
    held = () => response.headersSent || response.writeHead(500).end();
    return true;
  });
  expect(revisionsOf(await walk(url))).toEqual([MODERN, LEGACY]);
});

test('when both handshakes fail, the error gives both causes', async () => {
  const url = await mockServer(({ message, response }) =>
    response.writeHead(message.method === 'server/discover' ? 500 : 405).end(),
  );
  expect((await walk(url)).errors[0].message).toMatch(/HTTP 405.*To server\/discover, it answered HTTP 500/);
});

describe.each([
  ['Streamable HTTP', mockServer],
  ['HTTP+SSE', sseServer],
])('over %s', (_transport, serve) => {
  test.each(['HTTP 500', 'a dropped connection'])('notifications/initialized is sent again after %s', async (name) => {
    const lose = failing('notifications/initialized', 3, FAILURES[name]);
    let initialized = false;
    const url = await serve((exchange) => {
      if (lose(exchange)) return true;
      initialized ||= exchange.message.method === 'notifications/initialized';
      return exchange.isList && !initialized && exchange.response.writeHead(400).end();
    });
    expect(await walk(url)).toMatchObject(SOUND);
  });
});

describe('a modern error', () => {
  async function refusingWith(error) {
    const asked = [];
    const url = await mockServer((exchange) => {
      const { method, params } = exchange.message;
      if (method === 'initialize') asked.push(params.protocolVersion);
      return method === 'server/discover' && refuse(exchange, { message: 'No', ...error }, 400);
    });
    return { report: await walk(url), asked };
  }

  test.each([
    [{ code: -32022, data: { supported: ['2027-03-01', '2027-09-01'] } }, 'It offers "2027-03-01", "2027-09-01".'],
    [{ code: -32021, data: { requiredCapabilities: { elicitation: {} } } }, 'client capabilities "elicitation".'],
    [{ code: -32020 }, 'answered error -32020'],
  ])('%j is reported, with no fall back', async (error, words) => {
    const { report, asked } = await refusingWith(error);
    expect([report.verdict, asked]).toEqual(['inconclusive', []]);
    expect(report.errors[0].message).toContain(words);
  });

  test('that offers a legacy revision leads to that one', async () => {
    const { report, asked } = await refusingWith({ code: -32022, data: { supported: ['2027-03-01', '2025-06-18'] } });
    expect([report.verdict, revisionsOf(report), asked]).toEqual(['pass', ['2025-06-18'], ['2025-06-18']]);
  });
});

describe('HTTP+SSE is found', () => {
  const sound = { ...SOUND, runs: [{ transport: 'sse' }] };

  test.each([400, 404, 405])('behind a %i with a JSON-RPC body', async (status) => {
    const error = { code: -32000, message: 'Method not allowed.' };
    const isPost = ({ method, url }) => method === 'POST' && url === '/mcp';
    const url = await sseServer((exchange) => isPost(exchange.request) && refuse(exchange, error, status));
    expect(await walk(url)).toMatchObject(sound);
  });

  test('although its stream fails to open at first', async () => {
    let failures = 0;
    const url = await sseServer(
      ({ request, response }) => request.method === 'GET' && failures++ < 2 && response.writeHead(500).end(),
    );
    expect(await walk(url)).toMatchObject(sound);
  });
});
