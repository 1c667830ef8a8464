import { repeat } from '../../common/time.js';
import type { Reply } from './channel.js';

/** If one request in twenty fails at random, six in a row do so once in 64 million times. */
export const MOST_TRIES = 6;
const INTERNAL_ERROR = -32603;

/** 501 says that the method is unknown, and that will not change. */
export const isTransientStatus = (status: number): boolean => status === 408 || (status >= 500 && status !== 501);

/** A failure that says nothing about the request, so that the same request may well succeed. */
export function isTransient(reply: Reply): boolean {
  if (reply.kind === 'result') return false;
  if (reply.kind === 'lost' || isTransientStatus(reply.httpStatus ?? 0)) return true;
  return reply.kind === 'error' && reply.code === INTERNAL_ERROR;
}

/** Gives the first outcome that is not worth another try, or the last. Only for what is safe to send twice. */
export function retrying<T>(
  attempt: () => Promise<T>,
  isWorthIt: (outcome: T) => boolean,
  signal?: AbortSignal,
): Promise<T> {
  // The pauses are too short to need the signal.
  return repeat(attempt, (outcome, tries) =>
    tries < MOST_TRIES && !signal?.aborted && isWorthIt(outcome) ? 5 * 2 ** (tries - 1) : undefined,
  );
}
