import type { Settings } from '../settings.js';
import { sleep } from '../time.js';

const LONGEST_PAUSE_MS = 500;
/** One slow try must not use up all the patience. */
const FEWEST_TRIES = 6;

/** Tries until `isDone`, by default for half the time-out. Gives how long that took, or undefined if it never was. */
export async function waitFor(
  { timeout, signal }: Settings,
  isDone: () => Promise<boolean> | boolean,
  patienceMs = timeout / 2,
  fewestTries = FEWEST_TRIES,
): Promise<number | undefined> {
  const began = performance.now();
  for (let tries = 1, waited = 0; ; tries++) {
    if (await isDone()) return waited;
    if (tries >= fewestTries && performance.now() - began > patienceMs) return undefined;
    await sleep(Math.min(2 ** tries, LONGEST_PAUSE_MS), signal);
    waited = performance.now() - began;
  }
}
