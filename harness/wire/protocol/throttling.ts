import { ServerError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { repeat } from '../../common/time.js';
import type { Reply } from '../transports/channel.js';

const MOST_TRIES = 8;

/** Sends a request again for as long as the server asks us to wait, within bounds. */
export function patiently(
  send: () => Promise<Reply>,
  signal: AbortSignal,
  onThrottle?: (ms: number) => void,
): Promise<Reply> {
  let waited = 0;
  const pauseAfter = (reply: Reply, tries: number): number | undefined => {
    if (!isThrottled(reply)) return undefined;
    const ms = Math.max(reply.retryAfterMs ?? 0, 25 * 2 ** tries);
    waited += ms;
    if (tries === MOST_TRIES || waited > LIMITS.throttleWaitMs) throw throttledTooLong(ms);
    onThrottle?.(ms);
    return ms;
  };
  return repeat(send, pauseAfter, signal);
}

export function throttledTooLong(ms: number): ServerError {
  return new ServerError(
    `The server keeps limiting our rate (HTTP 429 or the like); the next wait would be ${Math.ceil(ms / 1000)} s.`,
    'Send fewer requests with --runs, or send them more slowly with --rate and --concurrency.',
  );
}

/** These say that the request was not acted on. Any other limiter is found out by experiment. */
function isThrottled({ httpStatus, retryAfterMs }: Reply): boolean {
  return httpStatus === 429 || (httpStatus === 503 && retryAfterMs !== undefined);
}
