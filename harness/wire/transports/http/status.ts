import { STATUS_CODES } from 'node:http';
import { quote } from '../../../common/text.js';
import type { Reply } from '../channel.js';
import { type HttpResponse, header, redirectTarget } from './client.js';

const HOW_TO_AUTHORIZE =
  "Pass a valid token with --header 'Authorization: Bearer ${TOKEN}', or sign in with --oauth browser or --oauth client-credentials.";

/** A response that holds no JSON-RPC reply, in words that say what to do about it. */
export function bareStatus(response: HttpResponse, url: URL, body: string): Reply {
  const { statusCode } = response;
  const status = `answered HTTP ${statusCode} ${STATUS_CODES[statusCode] ?? ''}`.trim();
  const reply = (message: string, detail?: string): Reply => ({ kind: 'http', message, detail, raw: body });

  if (statusCode === 401) return reply(status, `The credentials are missing, wrong or expired. ${HOW_TO_AUTHORIZE}`);
  if (statusCode === 403) return reply(status, `The credentials may be missing, or lack a scope. ${HOW_TO_AUTHORIZE}`);
  const location = statusCode >= 300 && statusCode < 400 && redirectTarget(response, url);
  if (location) {
    return reply(
      `${status} to ${quote(location.href)}`,
      'Only 307 and 308 within one origin are followed, at most 5 times. If that address is right, pass it directly.',
    );
  }
  if (/html/i.test(header(response, 'content-type') ?? '')) {
    return reply(`${status} with an HTML page`, 'Is this the URL of the MCP endpoint? It often ends in /mcp.');
  }
  return reply(`${status} with ${body.trim() ? quote(body.trim()) : 'no JSON-RPC reply'}`);
}

/** Adds the facts of the response to the reply that it carried. */
export function withStatus(reply: Reply, response: HttpResponse): Reply {
  const retryAfter = header(response, 'retry-after');
  return { ...reply, httpStatus: response.statusCode, retryAfterMs: retryAfter ? delayOf(retryAfter) : undefined };
}

function delayOf(retryAfter: string): number | undefined {
  const ms = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
