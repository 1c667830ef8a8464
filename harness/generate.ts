import { type Arbitrary, sample } from 'fast-check';
import type { Settings } from './settings.js';

const SHRINK_MS = 2000;

/** The cases of a property: the same for the same seed. */
export function generate<T>(arbitrary: Arbitrary<T>, { seed, runs }: Settings): T[] {
  return sample(arbitrary, { seed, numRuns: runs });
}

/**
 * Runs cases side by side, which is where a run's speed comes from, and starts no more once `run` gives
 * true. Overlap can itself cause trouble, so whatever this turns up is only a suspicion.
 */
export async function overlap<T>(
  cases: readonly T[],
  whenReady: (running: ReadonlySet<Promise<void>>) => Promise<unknown>,
  run: (value: T) => Promise<boolean>,
): Promise<boolean> {
  const running = new Set<Promise<void>>();
  const errors: unknown[] = [];
  let stopped = false;
  for (const value of cases) {
    // A case waits here and not in a queue of requests, from which it could not be taken back.
    await whenReady(running);
    if (stopped || errors.length > 0) break;
    const done: Promise<void> = run(value)
      .then((stop) => {
        stopped ||= stop;
      })
      .catch((error) => void errors.push(error))
      .finally(() => running.delete(done));
    running.add(done);
  }
  await Promise.all(running);
  if (errors.length > 0) throw errors[0];
  return stopped;
}

/** The smallest case, found in bounded time, that still shows a fault. `show` gives the fault or undefined. */
export async function shrink<T, Fault>(
  arbitrary: Arbitrary<T>,
  start: { value: T; fault: Fault },
  show: (value: T) => Promise<Fault | undefined>,
): Promise<{ value: T; fault: Fault }> {
  const deadline = performance.now() + SHRINK_MS;
  let best = start;
  let candidates = arbitrary.canShrinkWithoutContext(start.value)
    ? arbitrary.shrink(start.value, undefined)
    : undefined;
  for (let step = candidates?.next(); step && !step.done && performance.now() < deadline; step = candidates?.next()) {
    const { value, context } = step.value;
    const fault = await show(value);
    if (fault === undefined) continue;
    best = { value, fault };
    candidates = arbitrary.shrink(value, context);
  }
  return best;
}
