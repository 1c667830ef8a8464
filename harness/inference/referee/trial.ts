import type { Guess, PagingModel, PositionSlot } from '../model.js';
import { idsIn } from '../read/identify.js';
import type { Effect, KnownItems } from './effects.js';
import type { FirstReading } from './first-reading.js';

/** One guess at the position, and what came of sending it. */
export interface Trial extends Guess<PositionSlot> {
  effect: Effect;
  isReversed?: boolean;
  /** The argument is a cursor by its name, and only the place of its value is a guess. */
  isForSureName?: boolean;
  /** The result has the value under a name, or in a sentence, that says that it is the way on. */
  isOffered?: boolean;
}

export type Untried = Omit<Trial, 'effect'>;

export const hasMoved = ({ effect }: Trial): boolean => effect === 'follows' || effect === 'nearly';

export function knownItems({ samples }: FirstReading, model: PagingModel): KnownItems {
  const [shown, all] = [idsIn(model, samples.partial), idsIn(model, samples.large)];
  // A faulty tool may sort each page by itself.
  return { shown, all, isUnordered: model.layout.isUnordered || shown.some((id, n) => id !== (all[n] ?? id)) };
}

export async function idsFrom(
  { sampler }: FirstReading,
  model: PagingModel,
  position: unknown,
  size?: number,
): Promise<string[] | undefined> {
  const page = await sampler.with({ position: model.position }).page(position, size);
  return page && idsIn(model, page);
}
