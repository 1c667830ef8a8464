import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { withEnvelope } from '../../harness/wire/modern.js';
import { outgoing } from '../../harness/wire/transports/channel.js';
import { check, freePort, NODE } from '../support/cli.js';
import { event, listen, mockServer, openStream } from '../support/http.js';
import { openChannel, SOUND, walk } from './support.js';

test('every request names us as its User-Agent, unless the user names another', async () => {
  const agents = new Set();
  const url = await mockServer(({ request }) => void agents.add(request.headers['user-agent']));
  await walk(url);
  expect([...agents]).toEqual([expect.stringMatching(/^mcp-pagecheck\/\d+\.\d+/)]);
  await walk(url, { headers: { 'User-Agent': 'theirs/1' } });
  expect([...agents].slice(1)).toEqual(['theirs/1']);
});

describe('Content-Encoding', () => {
  const encoding = (name, encode) =>
    mockServer(
      ({ response, reply }) =>
        reply &&
        response
          .writeHead(200, { 'content-type': 'application/json', 'content-encoding': name })
          .end(encode(JSON.stringify(reply))),
    );

  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['br', brotliCompressSync],
    ['GZIP, br', (text) => brotliCompressSync(gzipSync(text))],
    ['identity', String],
    ['utf-8', String],
  ])('%s is read', async (name, encode) => {
    expect(await walk(await encoding(name, encode))).toMatchObject(SOUND);
  });

  test('an event stream is read as it comes', async () => {
    const url = await mockServer(({ response, reply }) => {
      if (!reply) return false;
      const gzip = createGzip();
      gzip.pipe(openStream(response.setHeader('content-encoding', 'gzip')));
      gzip.write(event(reply));
      gzip.flush();
      return true;
    });
    expect(await walk(url)).toMatchObject(SOUND);
  });

  test.each([
    ['gzip', () => Buffer.concat(Array(65).fill(gzipSync(Buffer.alloc(1 << 20, ' ')))), 'limit of 64 MiB'],
    ['gzip', String, 'does not fit its Content-Encoding'],
    ['br', () => Buffer.alloc(40, 0xff), 'does not fit its Content-Encoding'],
    ['zstd', () => Buffer.from([0x28, 0xb5, 0x2f, 0xfd]), 'Content-Encoding "zstd"'],
  ])('a body in %s that cannot be read is named (%#)', async (name, encode, cause) => {
    const { channel } = await openChannel({ url: await encoding(name, encode) });
    expect(await channel.request(outgoing('ping'), 30_000)).toMatchObject({
      kind: 'unreadable',
      message: expect.stringContaining(cause),
    });
  });
});

describe('a request that times out', () => {
  test('is cancelled on stdio, unless it is a handshake', async () => {
    const program = `const cancelled = [];
      require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
        const { id, method, params } = JSON.parse(line);
        if (method === 'notifications/cancelled') cancelled.push(params.requestId);
        if (method === 'ping') console.log(JSON.stringify({ jsonrpc: '2.0', id, result: cancelled }));
      });`;
    const { channel } = await openChannel({ command: NODE, args: ['-e', program] });
    const requests = ['server/discover', 'initialize', 'prompts/list'].map((method) => outgoing(method));
    for (const request of requests) await channel.request(request, 10);
    expect((await channel.request(outgoing('ping'), 30_000)).result).toEqual([requests[2].id]);
  });

  test('is cancelled over HTTP in the legacy era only', async () => {
    const cancelled = [];
    const url = await mockServer(({ message, isList }) => {
      if (message.method === 'notifications/cancelled') cancelled.push(message.params.requestId);
      return isList;
    });
    const { channel } = await openChannel({ url });
    const requests = [outgoing('prompts/list', withEnvelope()), outgoing('prompts/list')];
    for (const request of requests) await channel.request(request, 50);
    await vi.waitFor(() => expect(cancelled).toEqual([requests[1].id]), 20_000);
  });
});

describe('proxies', () => {
  const through = async (proxy) => {
    const unset = ['http_proxy', 'no_proxy', 'npm_config_proxy', 'npm_config_http_proxy', 'npm_config_no_proxy'];
    const env = Object.fromEntries(unset.flatMap((name) => [name, name.toUpperCase()]).map((name) => [name, '']));
    return check([await mockServer()], { env: { ...env, all_proxy: proxy } });
  };

  test('SOCKS is refused by name, without its password', async () => {
    const port = await freePort();
    const { exitCode, text } = await through(`socks5h://ada:proxy-password@127.0.0.1:${port}`);
    expect([exitCode, text]).toEqual([2, expect.stringContaining(`socks5h://127.0.0.1:${port} is a SOCKS proxy`)]);
    expect(text).not.toContain('proxy-password');
  });

  test('a password may hold a bare "%"', async () => {
    const seen = new Set();
    const proxy = await listen((request, response) => {
      seen.add(request.headers['proxy-authorization']);
      response.writeHead(403).end();
    });
    await through(proxy.replace('//', '//ada:100%@'));
    expect([...seen]).toEqual([`Basic ${btoa('ada:100%')}`]);
  });
});
