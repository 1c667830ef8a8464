import { groupBy } from '../../common/collections.js';
import { mayBeNumber } from '../../schema/arguments.js';
import { dotted } from '../../schema/names.js';
import { isSameArgument } from '../guessers/free-arguments.js';
import { namedPositions, offeredPositions, shapedPositions, statedOrigin } from '../guessers/position.js';
import { contentOf, type Guess, isStrong, type PositionSlot } from '../model.js';
import { allFields } from '../result.js';
import { TOKEN } from '../text/lines.js';
import { type FirstReading, modelWith, wayOnOf } from './first-reading.js';
import { requireNoOtherPosition, requireNoOtherSource } from './leftovers.js';
import { hasMoved, idsFrom, type Trial } from './trial.js';
import { trialsOf } from './trials.js';

const SAYS_PAGES = /pagina|\bpaging\b|\bpaged\b|\b(next|per|each) page\b|\bpage (number|index)\b|\bto skip\b/i;

/** So many items may well be a page. */
const A_PAGE = 10;

/** The position under which a later page follows the first. Undefined if the tool has none. */
export async function settlePosition(reading: FirstReading, isSizeSure: boolean): Promise<Trial | undefined> {
  const { tool } = reading;
  const named = byLikelihood(reading, [...namedPositions(tool), ...offeredPositions(tool, reading.samples)]);
  const shaped = shapedPositions(tool, reading.model);
  const trials: Trial[] = [];
  const guesses = [...named, ...(tool.allowsTrials ? byFit(reading, shaped.guesses) : [])];
  for (const rivals of groupBy(guesses, ({ value }) => dotted(value.path)).values()) {
    const own: Trial[] = [];
    for (const guess of rivals) if (!own.some(isSettled)) own.push(...(await trialsOf(reading, guess)));
    const best = own.find(isSettled) ?? own.find(hasMoved) ?? own.find((trial) => isHandedOut(reading, trial));
    if (best) return withTrueOrigin(reading, best);
    trials.push(...own);
    if (rivals[0].basis === 'user') break;
  }

  // Nothing holds. A fault must not explain itself away, and a name alone accuses nobody.
  const strong =
    trials.find(isStrong) ?? named.filter(isStrong).map((guess): Trial => ({ ...guess, effect: 'untested' }))[0];
  if (strong && (await stays(reading, strong, isSizeSure))) {
    if (strong.effect === 'untested' && strong.value.style === 'cursor')
      requireNoOtherSource(reading, strong.value, trials);
    return withTrueOrigin(reading, strong);
  }
  const untried = [...shaped.surplus, ...(tool.allowsTrials ? [] : shaped.guesses.map(({ value }) => value))];
  const unfed = named
    .map(({ value }) => value)
    .filter((slot) => !trials.some(({ value }) => isSameArgument(value, slot)));
  requireNoOtherPosition(reading, [...trials, ...(strong ? [strong] : [])], untried, unfed);
  return undefined;
}

const isSettled = ({ effect, basis }: Trial): boolean => effect === 'follows' || basis === 'handed out';

/** A result that gives a cursor means that one. Any other means the offset or the page number. */
function byLikelihood(reading: FirstReading, guesses: Guess<PositionSlot>[]): Guess<PositionSlot>[] {
  const rank = (guess: Guess<PositionSlot>): number => {
    const { next } = wayOnOf(modelWith(reading, { position: guess.value }), reading.samples.partial);
    const isCursor = guess.value.style === 'cursor';
    const isToken = isCursor && typeof next === 'string' && !/^\d+$/.test(next);
    return (isStrong(guess) || isToken ? 0 : 2) + Number(isCursor && next === undefined);
  };
  return guesses
    .map((guess) => ({ guess, rank: rank(guess) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ guess }) => guess);
}

/** First the arguments that the result speaks of, and then those whose type fits a token that it holds. */
function byFit({ model, samples: { partial } }: FirstReading, guesses: Guess<PositionSlot>[]): Guess<PositionSlot>[] {
  const { frame } = contentOf(model, partial);
  const words = [
    frame,
    ...allFields(partial).flatMap(({ path, value }) => (Array.isArray(value) ? [] : [...path, value])),
  ].join(' ');
  const spoken = new Set(words.split(/[^\w$]+/));
  const rank = ({ value }: Guess<PositionSlot>): number =>
    spoken.has(value.path.at(-1) ?? '') ? 0 : TOKEN.test(words) && !mayBeNumber(value) ? 1 : 2;
  return guesses.toSorted((a, b) => rank(a) - rank(b));
}

/** The result names a next offset or page for an argument that is one by its name. No rival displaces that. */
function isHandedOut(reading: FirstReading, trial: Trial): boolean {
  const { next, hint } = wayOnOf(modelWith(reading, { position: trial.value }), reading.samples.partial);
  return isStrong(trial) && trial.value.style !== 'cursor' && (next ?? hint?.value) !== undefined;
}

/** Whether a strong guess stays, though it was not seen to move the page. */
async function stays(
  reading: FirstReading,
  { value: position, basis, effect }: Trial,
  isSizeSure: boolean,
): Promise<boolean> {
  if (basis === 'user') return true;
  const model = modelWith(reading, { position });
  // A size that was only guessed may be the end of a range, and so be what broke the relation.
  if (model.size) return isSizeSure || effect === 'untested' || reading.all.length <= reading.shown.length;
  const { total, hasMore } = wayOnOf(model, reading.samples.partial);
  const isDescribed = SAYS_PAGES.test(`${reading.tool.description} ${position.description}`);
  if (total !== undefined || hasMore !== undefined || model.signs.statesNext || isDescribed) return true;
  if (position.style !== 'cursor') return effect === 'empty' || effect === 'refused' || effect === 'untested';
  return (
    (effect === 'untested' && !reading.doubt && reading.all.length >= A_PAGE) ||
    (await idsFrom(reading, model, 'not-a-cursor')) === undefined
  );
}

/** A required page number was sent as 1 for the first page. If 0 gives other items, they come before those. */
async function withTrueOrigin(reading: FirstReading, trial: Trial): Promise<Trial> {
  const { value: position } = trial;
  const isOpen =
    position.style === 'page' && statedOrigin(position) === undefined && reading.tool.paging.firstPage === undefined;
  if (!isOpen) return trial;
  const model = modelWith(reading, { position });
  const firstOn = async (page: number): Promise<string | undefined> =>
    (await idsFrom(reading, model, page, reading.samples.partial.size))?.[0];
  const [zero, one] = [await firstOn(0), await firstOn(1)];
  const startsAtZero = position.isRequired
    ? zero !== undefined && zero !== one
    : one !== reading.shown[0] && zero === reading.shown[0];
  return { ...trial, value: { ...position, origin: startsAtZero ? 0 : 1 } };
}
