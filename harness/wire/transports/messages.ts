import { isObject, type JsonObject, nestsDeeperThan, parseJson } from '../../common/json.js';
import { LIMITS, mebibytes } from '../../common/limits.js';
import { clip } from '../../common/text.js';
import type { NoAnswer, OutgoingRequest, Reply } from './channel.js';

type Incoming = { kind: 'reply'; id: unknown; reply: Reply } | { kind: 'call'; method: string; id: unknown };

export const TOO_LARGE: NoAnswer = {
  kind: 'unreadable',
  message: `sent a message larger than the limit of ${mebibytes(LIMITS.messageBytes)}`,
};
export const NOT_UTF8: NoAnswer = { kind: 'unreadable', message: 'sent a message that is not valid UTF-8' };
const TOO_DEEP: NoAnswer = {
  kind: 'unreadable',
  message: `sent JSON nested deeper than the limit of ${LIMITS.nesting} levels`,
};

/** The JSON-RPC messages in a text: one, a batch, or none if it holds something else. */
export function parseMessages(text: string): Incoming[] {
  const parsed = parseJson(text);
  return (Array.isArray(parsed) ? parsed : [parsed]).filter(isObject).flatMap((message) => classify(message, text));
}

function classify(message: JsonObject, raw: string): Incoming[] {
  const { id, method, error, jsonrpc } = message;
  // Structured log lines have fields such as "method" and "error" too.
  if (jsonrpc === undefined && typeof id !== 'number') return [];
  const isReply = 'result' in message || isObject(error);
  if (nestsDeeperThan(message, LIMITS.nesting)) {
    return isReply ? [{ kind: 'reply', id: typeof id === 'number' ? id : null, reply: TOO_DEEP }] : [];
  }
  if (!isReply) return typeof method === 'string' ? [{ kind: 'call', method, id }] : [];
  if (!isObject(error)) return [{ kind: 'reply', id, reply: { kind: 'result', result: message.result, raw } }];
  const code = typeof error.code === 'number' ? error.code : undefined;
  const text = typeof error.message === 'string' ? error.message : '';
  return [{ kind: 'reply', id, reply: { kind: 'error', code, message: text, data: error.data, raw } }];
}

/** Completes "the server …" for any reply that is not a result. */
export function describeReply(reply: Exclude<Reply, { kind: 'result' }>): string {
  if (reply.kind !== 'error') return reply.message;
  return `answered error ${reply.code ?? 'without a code'} ${JSON.stringify(clip(reply.message, 200))}`;
}

/** `initialize` must never be cancelled, and a server that ignores `server/discover` is not working on it. */
const HANDSHAKES = ['initialize', 'server/discover'];

/** The notification that tells a server to stop work on a request that timed out, if it is owed one. */
export function cancellationOf({ id, method }: OutgoingRequest): JsonObject | undefined {
  if (HANDSHAKES.includes(method)) return undefined;
  return { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id, reason: 'Timed out' } };
}
