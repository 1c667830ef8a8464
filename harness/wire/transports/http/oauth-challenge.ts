import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { handshakeIn, requestHeaders } from '../../modern.js';
import { LATEST_LEGACY, MODERN } from '../../revisions.js';
import type { Headers, OutgoingRequest } from '../channel.js';
import { type HttpClient, type HttpRequest, header } from './client.js';
import { withDeadline } from './deadline.js';
import { POST_HEADERS } from './streamable.js';

/** What a client opens with, in each era and transport. A server may check a request's form before its token. */
function openingRequests(url: URL): HttpRequest[] {
  const post = (message: OutgoingRequest, headers?: Headers): HttpRequest => ({
    method: 'POST',
    url,
    headers: { ...POST_HEADERS, ...headers },
    body: JSON.stringify(message),
  });
  return [
    post(handshakeIn(MODERN), requestHeaders('server/discover', undefined)),
    post(handshakeIn(LATEST_LEGACY)),
    { method: 'GET', url, headers: { accept: 'text/event-stream' } },
  ];
}

/** Draws the server's 401, which says where its metadata is and which scope it wants. */
export async function challengeOf(
  url: URL,
  client: HttpClient,
  timeoutMs: number,
): Promise<{ resourceMetadataUrl?: URL; scope?: string }> {
  let silence: string | undefined;
  let answered = false;
  for (const request of openingRequests(url)) {
    const response = await withDeadline(timeoutMs, (deadline) => client.send({ ...request, deadline }));
    if ('kind' in response) {
      silence ??= response.message;
      continue;
    }
    answered = true;
    response.destroy();
    const challenge = header(response, 'www-authenticate');
    if (challenge)
      return extractWWWAuthenticateParams(new Response(null, { headers: { 'www-authenticate': challenge } }));
    if (response.statusCode === 401) break;
  }
  if (!answered) throw new Error(`${url.origin} ${silence}`);
  return {};
}
