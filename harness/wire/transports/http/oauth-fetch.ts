import type { FetchLike } from '@modelcontextprotocol/client';
import { readText } from './bodies.js';
import { type HttpClient, redirectTarget } from './client.js';
import { withDeadline } from './deadline.js';

const MOST_REDIRECTS = 5;

/** The `fetch` that the SDK's OAuth helpers want, over our client, so that proxies and limits apply to it too. */
export function fetchOver(client: HttpClient, timeoutMs: number): FetchLike {
  return async function fetch(address, init = {}, redirects = 0): Promise<Response> {
    const url = new URL(address);
    const { method = 'GET' } = init;
    const request = {
      method,
      url,
      headers: Object.fromEntries(new Headers(init.headers)),
      body: init.body?.toString(),
    };
    const outcome = await withDeadline(timeoutMs, async (deadline) => {
      const response = await client.send({ ...request, deadline });
      const text = await readText(response);
      return typeof text === 'string' ? { response, text } : text;
    });
    if ('kind' in outcome) throw new Error(`${url.origin} ${outcome.message}`);

    const { response, text } = outcome;
    // Only requests for metadata are GETs, and they carry no credentials.
    const moved =
      method === 'GET' && response.statusCode >= 300 && response.statusCode < 400 && redirectTarget(response, url);
    if (moved && redirects < MOST_REDIRECTS) return fetch(moved, init, redirects + 1);
    return new Response(text || null, {
      status: response.statusCode,
      headers: response.headers as Record<string, string>,
    });
  };
}
