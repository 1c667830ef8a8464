import { ServerError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { sleep } from '../../time.js';
import type { Reply } from '../transports/channel.js';

const MOST_TRIES = 8;
const GATEWAY_TRIES = 3;
const SLOW_DOWN = /rate.?limit|too many (concurrent |parallel )?requests|server (is )?(busy|overloaded)/i;

/** Sends a request again for as long as the server asks us to wait, within bounds. */
export async function patiently(
  send: () => Promise<Reply>,
  signal: AbortSignal,
  onThrottle?: (ms: number) => void,
): Promise<Reply> {
  for (let tries = 1, waited = 0; ; tries++) {
    const reply = await send();
    if (isThrottled(reply)) {
      const ms = Math.max(reply.retryAfterMs ?? 0, 25 * 2 ** tries);
      waited += ms;
      if (tries === MOST_TRIES || waited > LIMITS.throttleWaitMs) throw throttledTooLong(ms);
      onThrottle?.(ms);
      await sleep(ms, signal);
    } else if (reply.kind === 'http' && (reply.httpStatus ?? 0) > 501 && tries < GATEWAY_TRIES) {
      await sleep(20 * tries, signal);
    } else {
      return reply;
    }
  }
}

export function throttledTooLong(ms: number): ServerError {
  return new ServerError(
    `The server keeps limiting our rate (HTTP 429 or the like); the next wait would be ${Math.ceil(ms / 1000)} s.`,
    'Send fewer requests with --runs, or send them more slowly with --rate and --concurrency.',
  );
}

/** stdio has no status codes, so middleware says the same thing in a JSON-RPC error. */
function isThrottled(reply: Reply): boolean {
  if (reply.httpStatus === 429 || (reply.httpStatus === 503 && reply.retryAfterMs !== undefined)) return true;
  return reply.kind === 'error' && reply.code !== -32602 && (reply.code === 429 || SLOW_DOWN.test(reply.message));
}
