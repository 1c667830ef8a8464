import { describe, expect, test, vi } from 'vitest';
import { withEnvelope } from '../../harness/wire/modern.js';
import { outgoing } from '../../harness/wire/transports/channel.js';
import { event, mockServer, openStream } from '../support/http.js';
import { openChannel, SOUND, walk } from './support.js';

const GAP = 'a gap';
const CHANGED = 'notifications/prompts/list_changed';
const change = event({ jsonrpc: '2.0', method: CHANGED });
const eventually = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 5 });

/** Listens to a server that answers the nth attempt with `respond`. */
async function listenTo(respond, subscription = undefined) {
  const attempts = [];
  const url = await mockServer(({ request, response, message }) => {
    if (message.method === 'ping') return false;
    attempts.push({ response, id: message.id, resumes: request.headers['last-event-id'], at: performance.now() });
    respond(response, attempts.length);
    return true;
  });
  const { channel, received, gaps } = await openChannel({ url });
  channel.listen(subscription);
  return { channel, received, gaps, attempts };
}

describe('a notification stream that the server closes', () => {
  const subscription = () => outgoing('subscriptions/listen', withEnvelope({ notifications: {} }));

  test.each([
    ['legacy', undefined, 'e1'],
    ['modern', subscription(), undefined],
  ])('is opened again in the %s era, and the gap is made known', async (_era, request, resumes) => {
    const { channel, received, gaps, attempts } = await listenTo(
      (response, n) => n === 1 && openStream(response).write(`id: e1\n${change}`),
      request,
    );
    await eventually(() => expect([channel.listening, received]).toEqual([true, [CHANGED]]));
    attempts[0].response.end();
    await eventually(() => expect(attempts).toHaveLength(2));
    expect([channel.listening, received, attempts[1].resumes]).toEqual([false, [CHANGED, GAP], resumes]);
    expect(gaps[0].until).toBe(Number.POSITIVE_INFINITY);
    if (request) expect(attempts[1].id).not.toBe(attempts[0].id);

    openStream(attempts[1].response).write(change);
    await eventually(() => expect([channel.listening, received]).toEqual([true, [CHANGED, GAP, CHANGED]]));
    expect(gaps[0].until).toBeLessThanOrEqual(performance.now());
    await channel.close();
    expect([channel.listening, received.length]).toEqual([false, 3]);
  });

  test('is left closed for as long as "retry" says', async () => {
    const { attempts } = await listenTo((response, n) => n === 1 && openStream(response).end('retry: 300\n\n'));
    await eventually(() => expect(attempts).toHaveLength(2));
    expect(attempts[1].at - attempts[0].at).toBeGreaterThan(290);
  });

  test('is opened in spite of failures, and afresh if it cannot be resumed', async () => {
    const { channel, attempts } = await listenTo((response, n) => {
      if (n === 1) response.writeHead(500).end();
      else if (n === 2) openStream(response).end('id: e1\ndata:\n\n');
      else if (n === 3) response.destroy();
      else if (n === 4) response.writeHead(400).end();
      else openStream(response).write(change);
    });
    await eventually(() => expect([attempts.length, channel.listening]).toEqual([5, true]));
    expect(attempts.map(({ resumes }) => resumes)).toEqual([undefined, undefined, 'e1', 'e1', undefined]);
  });

  test.each([
    ['405', 1, (response) => response.writeHead(405).end()],
    ['an error', 1, (response) => openStream(response).end(event({ jsonrpc: '2.0', error: { code: -32601 } }))],
    ['500', 6, (response) => response.writeHead(500).end()],
  ])('is given up after %s, at attempt %i', async (_answer, most, respond) => {
    const { channel, attempts } = await listenTo(respond, subscription());
    await eventually(() => expect(attempts).toHaveLength(most));
    // Longer than the pause before a further attempt would be.
    await new Promise((done) => setTimeout(done, 100 * most));
    expect([attempts.length, channel.listening]).toEqual([most, false]);
  });
});

describe("a reply's stream that the server closes", () => {
  test('is resumed with the session id, if the reply is to initialize', async () => {
    let pending: object;
    const url = await mockServer(({ request: { headers }, response, message, reply }) => {
      if (message.method === 'initialize') {
        pending = reply;
        return openStream(response.setHeader('mcp-session-id', 's1')).end('id: e1\nretry: 1\ndata:\n\n');
      }
      if (headers['mcp-session-id'] !== 's1') return response.writeHead(400).end();
      return headers['last-event-id'] === 'e1' && openStream(response).end(event(pending));
    });
    expect(await walk(url)).toMatchObject(SOUND);
  });

  async function askWithRetry(retryMs, timeoutMs) {
    const times = [];
    const message = outgoing('ping');
    const url = await mockServer(({ request, response, message: { method } }) => {
      if (method === 'notifications/cancelled') return false;
      times.push(performance.now());
      const reply = event({ jsonrpc: '2.0', id: message.id, result: {} });
      return openStream(response).end(request.method === 'GET' ? reply : `id: e1\nretry: ${retryMs}\ndata:\n\n`);
    });
    return { reply: await (await openChannel({ url })).channel.request(message, timeoutMs), times };
  }

  test('is resumed no sooner than "retry" says', async () => {
    const { reply, times } = await askWithRetry(300, 10_000);
    expect(reply.kind).toBe('result');
    expect(times[1] - times[0]).toBeGreaterThan(290);
  });

  test('is not resumed early to beat the time-out', async () => {
    const { reply, times } = await askWithRetry(60_000, 10_000);
    expect([reply.kind, reply.message, times.length]).toEqual(['timeout', expect.stringContaining('60000 ms'), 1]);
  });
});
