import { repeat } from '../common/time.js';
import type { Settings } from '../settings/settings.js';

const LONGEST_PAUSE_MS = 500;
/** One slow try must not use up all the patience. */
const FEWEST_TRIES = 6;

/** Tries until `isDone`, by default for half the time-out. Gives how long that took, or undefined if it never was. */
export async function waitFor(
  { timeout, signal }: Settings,
  isDone: () => Promise<boolean> | boolean,
  patienceMs = timeout / 2,
): Promise<number | undefined> {
  const began = performance.now();
  let waited = 0;
  const pauseAfter = (done: boolean, tries: number): number | undefined => {
    const elapsed = performance.now() - began;
    if (done || (tries >= FEWEST_TRIES && elapsed > patienceMs)) return undefined;
    const ms = Math.min(2 ** tries, LONGEST_PAUSE_MS);
    waited = elapsed + ms;
    return ms;
  };
  return (await repeat(isDone, pauseAfter, signal)) ? waited : undefined;
}
