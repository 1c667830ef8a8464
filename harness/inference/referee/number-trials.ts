import { statedOrigin } from '../guessers/position.js';
import { type Guess, isStrong, type PagingModel, type PositionSlot } from '../model.js';
import { idsIn } from '../read/identify.js';
import { mentionsIn } from '../text/mentions.js';
import { ownNames } from '../text/prose.js';
import { type Effect, effectOf } from './effects.js';
import { type FirstReading, modelWith, wayOnOf } from './first-reading.js';
import { hasMoved, idsFrom, knownItems, type Trial, type Untried } from './trial.js';

/** Unless the schema or the user says, numbers may start at 0 or at 1. */
export function originGuesses({ tool }: FirstReading, guess: Guess<PositionSlot>): Untried[] {
  const { value } = guess;
  const isStated = statedOrigin(value) !== undefined || (value.style === 'page' && tool.paging.firstPage !== undefined);
  return isStated ? [guess] : [guess, { ...guess, value: { ...value, origin: 1 - value.origin } }];
}

export async function tryNumber(reading: FirstReading, guess: Untried): Promise<Trial> {
  const { value: position } = guess;
  const { origin, style } = position;
  const { partial } = reading.samples;
  const model = modelWith(reading, { position });
  const known = knownItems(reading, model);
  const { shown, all } = known;
  const isShort = shown.length >= all.length;
  const due = style === 'offset' && isShort ? Math.min(2, all.length - 1) : shown.length;
  const ending = (effect: Effect): Trial => ({ ...guess, effect });
  if (due <= 0) return ending('untested');

  // A tool may count characters in another way than we do, so a chunk ends where its size says.
  const skipped = model.layout.unit === 'character' && !isShort ? (partial.size ?? due) : due;
  const value = origin + (style === 'offset' ? skipped : 1);
  const page = await reading.sampler.with({ position }).page(value, partial.size);
  const ids = page && idsIn(model, page);
  const effect = effectOf(known, ids, due);
  if (!hasMoved(ending(effect))) return ending(effect);
  const [before, after] = [wayOnOf(model, partial), wayOnOf(model, page ?? partial)];
  const handedOut = before.next ?? before.hint?.value;
  if (style === 'offset' && origin === 1 && statedOrigin(position) === undefined) {
    // An offset that counts from 1 looks like one that repeats an item. The result, the name or a refusal tells which.
    const isCount = /^(offset|skip)$/.test(position.name);
    const takesZero = isCount && (await idsFrom(reading, model, 0, partial.size)) !== undefined;
    if (handedOut === undefined ? takesZero : handedOut === shown.length) return ending('unrelated');
  }
  if (isStrong(guess)) return ending(effect);
  // A filter changes the total, and a position does not.
  if (
    before.total !== undefined &&
    after.total !== undefined &&
    before.total !== after.total &&
    before.total !== shown.length
  )
    return ending('empty');
  const second = await secondEffect(reading, model, ids ?? []);
  return ending(second === 'follows' ? effect : second);
}

/** A weak guess must hold a second time: at another size or, with no size, as a count of full pages. */
async function secondEffect(reading: FirstReading, model: PagingModel, second: string[]): Promise<Effect> {
  const { origin, style } = model.position as PositionSlot;
  const { partial } = reading.samples;
  const known = knownItems(reading, model);
  if (partial.size !== undefined && known.shown.length < known.all.length) {
    const size = reading.sampler.range.allowed?.find((each) => each > (partial.size ?? 0)) ?? partial.size + 1;
    const due = Math.min(size, reading.sampler.range.cap);
    const isText = model.layout.unit === 'character';
    const shown = ((known.isUnordered || isText) && (await idsFrom(reading, model, undefined, due))) || known.shown;
    const later = await idsFrom(reading, model, origin + (style === 'offset' ? due : 1), due);
    const effect = effectOf({ ...known, shown }, later, isText ? shown.length : due);
    const isPastEnd = due >= known.all.length - 1 && (effect === 'empty' || effect === 'refused');
    if (isPastEnd || (!reading.isWhole && effect === 'follows')) return 'follows';
    return due < known.all.length && (effect === 'follows' || effect === 'nearly') ? effect : 'unrelated';
  }
  return style === 'offset' || (await countsPages(reading, model, second)) ? 'follows' : 'unrelated';
}

async function countsPages(reading: FirstReading, model: PagingModel, second: string[]): Promise<boolean> {
  const { origin, name } = model.position as PositionSlot;
  const { partial } = reading.samples;
  const known = knownItems(reading, model);
  // A page that is all new may be another project's list, so the tool must also speak of pages.
  const { hasMore, total = 0 } = wayOnOf(model, partial);
  const isMentioned = mentionsIn(partial.text, ownNames(model)).some(
    ({ isLabelled, name: told }) => isLabelled && told === ownNames(model)[0],
  );
  if (!hasMore && total <= known.shown.length && !name.includes('page') && !isMentioned) return false;
  if ((await idsFrom(reading, model, origin, partial.size))?.join() !== known.shown.join()) return false;
  // Only the last page is short. Short results with more after them come from a size.
  return second.length >= known.shown.length || !(await idsFrom(reading, model, origin + 2, partial.size))?.length;
}
