import { setTimeout as delay } from 'node:timers/promises';

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return delay(ms, undefined, { signal });
}

/** The promise's value, or undefined if it takes longer than `ms`. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** Attempts until `pauseAfter` gives no pause in milliseconds, and then gives that outcome. */
export async function repeat<T>(
  attempt: () => Promise<T> | T,
  pauseAfter: (outcome: T, tries: number) => number | undefined,
  signal?: AbortSignal,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    const outcome = await attempt();
    const ms = pauseAfter(outcome, tries);
    if (ms === undefined) return outcome;
    if (ms > 0) await sleep(ms, signal);
  }
}
