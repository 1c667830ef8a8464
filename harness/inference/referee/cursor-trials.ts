import { valueAt } from '../../common/json.js';
import { mayBe } from '../../schema/arguments.js';
import { nameAt } from '../../schema/names.js';
import { guessSources } from '../guessers/cursor-sources.js';
import { guessNext } from '../guessers/signs.js';
import { contentOf, type Guess, isKey, isStrong, type PagingModel, type PositionSlot } from '../model.js';
import { allFields } from '../result.js';
import { effectOf } from './effects.js';
import { type FirstReading, modelWith, wayOnOf } from './first-reading.js';
import { idsFrom, knownItems, type Trial, type Untried } from './trial.js';

const NO_CURSOR = 'not-a-cursor';
const OFFERING = /next|cursor|token|continu|marker/i;
const TAKES_ID = /^startingafter |\bid\b/i;

/** The cursor under a usual name or in a sentence, and then whatever else the first page has. */
export function cursorGuesses(reading: FirstReading, { value, basis }: Guess<PositionSlot>): Untried[] {
  const { tool, samples, shown, all } = reading;
  const model = modelWith(reading, { position: value });
  const hasCursor = wayOnOf(model, samples.partial).next !== undefined;
  const field = guessNext(model, [allFields(samples.partial)]);
  const isPlain = tool.paging.next !== undefined || field?.basis !== 'name';
  const isNamedFor =
    isStrong({ value, basis }) || (basis === 'likely' && /^(after|continuation|marker)$/.test(value.name));
  const usualBasis = isNamedFor ? (isPlain ? 'handed out' : 'name') : basis;
  const usual: Untried[] = hasCursor ? [{ value, basis: usualBasis, isOffered: basis !== 'shape' }] : [];
  if (tool.paging.next !== undefined) return usual;
  const others = guessSources({ ...reading, model }, value).flatMap((source): Untried[] => {
    const guess: Untried = {
      value: { ...value, source },
      basis: basis === 'shape' ? 'shape' : 'likely',
      isForSureName: isStrong({ value, basis }),
      isOffered: basis !== 'shape' && OFFERING.test(source.pattern ?? nameAt({ path: source.path ?? [] })),
    };
    // With no shorter page to show it, pages may still run back in time.
    return isKey(source) && shown.length === all.length && shown.length > 1
      ? [guess, { ...guess, isReversed: true }]
      : [guess];
  });
  return [...usual, ...others];
}

export async function tryCursor(reading: FirstReading, guess: Untried): Promise<Trial> {
  const { value: position, basis, isReversed = reading.model.isReversed } = guess;
  const { partial } = reading.samples;
  if (basis === 'handed out') return { ...guess, effect: 'untested' };
  const model = modelWith(reading, { position, isReversed });
  const idsAt = (cursor: unknown): Promise<string[] | undefined> => idsFrom(reading, model, cursor, partial.size);
  const known = knownItems(reading, model);
  const ids = await idsAt(wayOnOf(model, partial).next);
  const effect = effectOf(known, ids, known.shown.length);
  const mayGoAlone =
    effect === 'refused' && !position.source && !position.goesWithout && Object.keys(reading.tool.args).length > 0;
  if (mayGoAlone) return tryCursor(reading, { ...guess, value: { ...position, goesWithout: { query: true } } });
  if (effect === 'same' && guess.isForSureName && !isKey(position.source) && (await looksLikeCursor(reading, model)))
    return { ...guess, basis: 'name', effect };
  if (effect === 'same' && nameAt({ path: model.signs.next?.path ?? [] }) === `next${position.name}`)
    return { ...guess, basis: 'name', effect };
  const words = `${position.name} ${position.description}`;
  // A cursor that is said to be an id stays one, wherever a fault makes it lead.
  const isStatedKey = guess.isForSureName && position.source?.itemPath?.at(-1) === 'id' && TAKES_ID.test(words);
  if (isStatedKey && (effect === 'shifted' || effect === 'unrelated')) return { ...guess, basis: 'name', effect };
  if (effect !== 'follows' && effect !== 'nearly') return { ...guess, effect };

  // A filter that matches nothing answers the same to any word, and that answer may look like an item.
  const isFilter = basis === 'shape' && mayBe(position, 'string') && (await idsAt(NO_CURSOR))?.join() === ids?.join();
  if (isFilter || (await selectsByKey(reading, model, guess))) return { ...guess, effect: 'empty' };
  if (await jumpsPastPage(reading, model, guess)) return { ...guess, effect: 'unrelated' };
  const isInclusive =
    isKey(position.source) && position.source?.itemPath?.[0] !== 'cursor' && ids?.[0] === known.shown.at(-1);
  return isInclusive ? { ...guess, value: { ...position, isInclusive }, effect: 'follows' } : { ...guess, effect };
}

/** An argument that is sent a field of the last item, and gives only items with that same value, is a filter. */
async function selectsByKey(
  { sampler, samples: { partial } }: FirstReading,
  model: PagingModel,
  guess: Untried,
): Promise<boolean> {
  const field = guess.value.source?.itemPath;
  if (!field || guess.isForSureName) return false;
  const key = wayOnOf(model, partial).next;
  const page = await sampler.with({ position: guess.value }).page(key, partial.size);
  return page !== undefined && contentOf(model, page).items.every((item) => valueAt(item, ...field) === key);
}

/** A page number gives new items for the last id too. Only a key gives the rest of the page for an earlier id. */
async function jumpsPastPage(reading: FirstReading, model: PagingModel, guess: Untried): Promise<boolean> {
  const { partial } = reading.samples;
  const { shown, all } = knownItems(reading, model);
  const field = guess.value.source?.itemPath;
  if (!field || guess.basis !== 'shape' || shown.length < all.length || shown.length < 3) return false;
  const key = valueAt(contentOf(model, partial).items[1], ...field);
  if (!/^\d+$/.test(String(key))) return false;
  return !(await idsFrom(reading, model, key, partial.size))?.some((id) => shown.includes(id));
}

/** The whole list lacks it, or the same call gives it again, as it would not a request's id. */
async function looksLikeCursor(
  { sampler, samples: { partial, large }, isWhole }: FirstReading,
  model: PagingModel,
): Promise<boolean> {
  if (isWhole) return wayOnOf(model, large).next === undefined;
  const again = await sampler.page(undefined, partial.size, 2);
  return (
    partial.size !== large.size && again !== undefined && wayOnOf(model, again).next === wayOnOf(model, partial).next
  );
}
