import { type Arbitrary, sample } from 'fast-check';
import { sum } from '../common/collections.js';
import type { Effort } from '../paging/effort.js';
import type { Settings } from '../settings/settings.js';
import type { Driver } from './driver.js';

const SHRINK_MS = 2000;

/** The cases of a property: the same for the same seed. */
export function generate<T>(
  arbitrary: Arbitrary<T>,
  { settings, effort }: { settings: Settings; effort?: Effort },
  runs = effort?.runs,
): T[] {
  return sample(arbitrary, { seed: settings.seed, numRuns: runs });
}

/** The lists of a server mostly share their paging code, so each gets other cases. A list that is checked alone gets the same ones. */
export function casesFor<T>(
  { settings, effort, history }: Driver,
  kind: 'garbage' | 'edits' | 'scenarios',
  arbitrary: Arbitrary<T>,
): T[] {
  const offset = sum([...history.list.label], (letter) => letter.charCodeAt(0));
  return sample(arbitrary, { seed: settings.seed + offset, numRuns: effort[kind] });
}

/**
 * Looks for a smaller case that still shows a fault, for a bounded time. Each try goes into the history,
 * where the judge picks the smallest witness.
 */
export async function shrink<T>(
  arbitrary: Arbitrary<T>,
  start: T,
  steps: number,
  shows: (value: T) => Promise<boolean>,
): Promise<T> {
  const deadline = performance.now() + SHRINK_MS;
  let best = start;
  let candidates = arbitrary.canShrinkWithoutContext(start) ? arbitrary.shrink(start, undefined) : undefined;
  for (let tried = 0; tried < steps && performance.now() < deadline; tried++) {
    const step = candidates?.next();
    if (!step || step.done) break;
    const { value, context } = step.value;
    if (!(await shows(value))) continue;
    best = value;
    candidates = arbitrary.shrink(value, context);
  }
  return best;
}
