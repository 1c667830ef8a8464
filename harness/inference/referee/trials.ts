import { type Guess, isKey, isStrong, type PositionSlot } from '../model.js';
import { idsIn } from '../read/identify.js';
import { cursorGuesses, tryCursor } from './cursor-trials.js';
import type { FirstReading } from './first-reading.js';
import { originGuesses, tryNumber } from './number-trials.js';
import { hasMoved, type Trial } from './trial.js';

/** Tries one argument in one style, until a way of using it holds. */
export async function trialsOf(reading: FirstReading, guess: Guess<PositionSlot>): Promise<Trial[]> {
  const trials: Trial[] = [];
  const isCursor = guess.value.style === 'cursor';
  for (const each of isCursor ? cursorGuesses(reading, guess) : originGuesses(reading, guess)) {
    // The last id would lead on where the tool's own cursor loses items, and so would hide that.
    if (isKey(each.value.source) && trials.some(isOfferedAndMoves)) break;
    const trial = await (isCursor ? tryCursor : tryNumber)(reading, each);
    const isChance = hasMoved(trial) && !isStrong(guess) && !(await holdsStill(reading));
    trials.push(isChance ? { ...trial, effect: 'shifted' } : trial);
    if (trials.at(-1)?.effect === 'follows' || trials.at(-1)?.basis === 'handed out') break;
  }
  return trials;
}

const isOfferedAndMoves = ({ isOffered, effect }: Trial): boolean =>
  isOffered === true && (effect === 'nearly' || effect === 'shifted');

/** The control of a weak guess: other items prove nothing about an argument if they come without it too. */
async function holdsStill({ sampler, model, samples: { partial }, shown }: FirstReading): Promise<boolean> {
  for (const look of [2, 3]) {
    const again = await sampler.page(undefined, partial.size, look);
    if (again && !idsIn(model, again).every((id) => shown.includes(id))) return false;
  }
  return true;
}
