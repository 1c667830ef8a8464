import { onTestFinished } from 'vitest';
import { checkServer } from '../../api/index.js';
import { Secrets } from '../../harness/secrets/secrets.js';
import { createEndpoint } from '../../harness/wire/transports/endpoint.js';
import { Inbox } from '../../harness/wire/transports/inbox.js';
import { event, mockServer, openStream } from '../support/http.js';

export const SOUND = { verdict: 'pass', errors: [], runs: [{ lists: [{ pages: 3, items: 7 }] }] };

export const walk = (url, options = {}) => checkServer({ url, seed: 1, only: ['walk/terminates'], ...options });

/** A channel that is closed after the test, and the methods that its inbox has received. */
export async function openChannel(server) {
  const received = [];
  const [inbox, gaps] = [new Inbox(), []];
  inbox.listeners.add((notice) => {
    received.push(notice.topic ? `notifications/${notice.topic}/list_changed` : 'a gap');
    if (!notice.topic) gaps.push(notice);
  });
  const settings = { timeout: 10_000, startTimeout: 10_000, signal: new AbortController().signal };
  const channel = await (await createEndpoint(server, { inbox, settings, secrets: new Secrets() })).open();
  onTestFinished(() => channel.close());
  return { channel, received, gaps };
}

/** A server on the HTTP+SSE transport. `intercept` sees each request first. */
export function sseServer(intercept) {
  const streams = [];
  return mockServer((exchange) => {
    const { request, response, reply } = exchange;
    if (intercept(exchange)) return true;
    if (request.method === 'GET') {
      openStream(response);
      return response.write(`event: endpoint\ndata: /messages/${streams.push(response) - 1}\n\n`) || true;
    }
    if (!request.url.startsWith('/messages/')) return response.writeHead(405).end();
    if (reply) streams[request.url.split('/')[2]].write(event(reply));
    return response.writeHead(202).end();
  });
}
