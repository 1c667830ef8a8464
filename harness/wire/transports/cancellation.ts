import type { JsonObject } from '../../json.js';
import type { OutgoingRequest } from './channel.js';

/** `initialize` must never be cancelled, and a server that ignores `server/discover` is not working on it. */
const HANDSHAKES = ['initialize', 'server/discover'];

/** The notification that tells a server to stop work on a request that timed out, if it is owed one. */
export function cancellationOf({ id, method }: OutgoingRequest): JsonObject | undefined {
  if (HANDSHAKES.includes(method)) return undefined;
  return { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id, reason: 'Timed out' } };
}
