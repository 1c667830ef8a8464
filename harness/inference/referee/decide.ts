import type { Sizes } from '../../paging/paged-list.js';
import { guessOrders, type SortOrder } from '../guessers/orders.js';
import { namedPositions } from '../guessers/position.js';
import { isStrong, type PagingModel, type PositionSlot } from '../model.js';
import { idsIn } from '../read/identify.js';
import { readPage } from '../read/page.js';
import { saysError } from '../result.js';
import { nearestSize, sizeToWalkAt } from '../sizes.js';
import { confirmedIdentity, requireMatches, requireWholeItems } from './controls.js';
import { extrasOf } from './extras.js';
import { type FirstReading, modelWith, readFirstPages, wayOnOf } from './first-reading.js';
import { requireAllItems, requireGivenPlaces, requireOneMarker } from './leftovers.js';
import { companionsRefused } from './lone-cursor.js';
import { settlePosition } from './position.js';
import type { Sampler } from './sampler.js';
import { settleSize } from './size.js';
import { idsFrom, type Trial } from './trial.js';

/** A tool's model, and what its first pages say about how to check it. */
export interface Decision {
  model: PagingModel;
  sizes?: Sizes;
  /** The size to send in an ordinary walk. Undefined leaves it to the tool. */
  walkSize?: number;
  hasEqualItems: boolean;
  isEmpty: boolean;
  /** Its good pages report a failure too, such as that of a job, so that marks no refusal. */
  reportsFailure?: boolean;
  orders: SortOrder[];
  /** Its position gave no later page, and nothing says that there is more. */
  isIdle?: boolean;
}

/** Each character of a chunk is an item of the history, so chunks are kept short. */
const LONGEST_CHUNK = 2000;

/** The referee: it tests the guessers' guesses by calls, and gives one model or throws a `Doubt`. */
export async function decide(plain: Sampler): Promise<Decision> {
  const { tool } = plain;
  const unsized = await withFirstPosition(plain);
  const size = await settleSize(unsized);
  const sampler = unsized.with({ size: size?.value });
  const first = await readFirstPages(sampler);
  const trial = await untied(first, await settlePosition(first, size?.basis !== 'shape'));
  const position = trial && { ...trial.value, first: unsized.inputs.position?.first };

  // A text is read anew by the true position, since only a later page shows its whole frame.
  // Where the range ends rests on a count of its items, so that is settled anew too.
  const mayShift = size?.value.endShift !== undefined && first.model.layout.linesOfItems !== undefined;
  const end = mayShift ? await settleSize(unsized.with({ position })) : undefined;
  const again = await readFirstPages(sampler.with({ position, size: (end ?? size)?.value }));
  const read = await withLoneCursor({
    ...again,
    model: modelWith(again, { isReversed: trial?.isReversed ?? again.model.isReversed }),
  });
  await requireMatches(read);
  if (read.doubt) throw read.doubt;
  requireGivenPlaces(read);
  await requireAllItems(read);
  await requireWholeItems(read);
  requireOneMarker(read);
  const known = { ...read, model: { ...read.model, identity: await confirmedIdentity(read) } };
  const reading = { ...known, model: { ...known.model, extras: await extrasOf(known) } };
  return {
    model: reading.model,
    ...(await sizesOf(reading)),
    hasEqualItems: hasEqualItems(reading),
    isEmpty: reading.all.length === 0,
    isIdle: isIdle(reading, trial) || undefined,
    reportsFailure: saysError(reading.samples.usual.data) || undefined,
    orders: guessOrders(tool, reading.model, reading.samples.partial),
  };
}

function isIdle({ model, samples }: FirstReading, trial: Trial | undefined): boolean {
  const { hasMore, next } = wayOnOf(model, samples.usual);
  return !hasMore && (trial?.effect === 'same' || (trial?.effect === 'unrelated' && next === undefined));
}

async function withLoneCursor(reading: FirstReading): Promise<FirstReading> {
  const goesWithout = await companionsRefused(reading);
  const position = reading.model.position && { ...reading.model.position, goesWithout };
  return goesWithout
    ? { ...reading, sampler: reading.sampler.with({ position }), model: { ...reading.model, position } }
    : reading;
}

/** The likeliest position, so that a text can be read across pages. A required cursor starts as `""` or as null. */
async function withFirstPosition(sampler: Sampler): Promise<Sampler> {
  const guesses = namedPositions(sampler.tool);
  const position: PositionSlot | undefined = guesses.find((guess) => isStrong(guess) || guess.value.isRequired)?.value;
  if (position?.style !== 'cursor' || !position.isRequired) return sampler.with({ position });
  for (const first of [undefined, '', null]) {
    const opening = sampler.with({ position: { ...position, first } });
    if (await opening.page()) return opening;
  }
  return sampler.with({ position });
}

/** Where the ids are 1, 2, 3, an argument that takes the last id passes for an offset. Another order tells them apart. */
async function untied(reading: FirstReading, trial: Trial | undefined): Promise<Trial | undefined> {
  const { tool, sampler, model, samples, all } = reading;
  if (trial?.value.style !== 'offset' || isStrong(trial) || all.some((id, n) => id !== String(n + 1))) return trial;
  for (const { values } of guessOrders(tool, model, samples.partial).slice(0, 2)) {
    const sorted = sampler.withArguments(values);
    const [, second] = idsIn(model, await sorted.page());
    if (second === '2' || second === undefined) continue;
    const [moved] = idsIn(model, await sorted.with({ position: trial.value }).page(trial.value.origin + 1));
    if (moved === second) return trial;
    const other = await readFirstPages(sorted);
    if (other.all.join() !== all.join()) return (await settlePosition(other, true)) ?? trial;
  }
  return trial;
}

/** A list that just fills the largest page would be walked in one, with no boundary at which a fault could show. */
async function goesOnAfterLargest(reading: FirstReading): Promise<boolean> {
  const { model, samples, isWhole } = reading;
  const { large } = samples;
  const page = readPage(model, large, { size: large.size });
  if (isWhole || page.kind !== 'page' || page.next === undefined) return true;
  return (await idsFrom(reading, model, page.next, large.size))?.length !== 0;
}

async function sizesOf(reading: FirstReading): Promise<Pick<Decision, 'sizes' | 'walkSize'>> {
  const { sampler, samples, model, all } = reading;
  const { range } = sampler;
  const { asked, byDefault, allowed } = range;
  const { size: slot, position, signs } = model;
  const { size: largest } =
    position || all.length < (samples.large.size ?? 0) ? samples.large : await sampler.widest(samples.large);
  if (!slot || largest === undefined) return { walkSize: asked };

  // A page of one would hold nothing but the item that the key names.
  const smallest = Math.min(largest, Math.max(range.smallest, position?.isInclusive ? 2 : 1));
  const fitted = (size: number): number => nearestSize({ smallest, cap: largest, allowed }, size);
  const usualCount = idsIn(model, samples.usual).length;
  const usual = fitted(asked ?? byDefault ?? usualCount);
  const [onUsual, onLargest] = [wayOnOf(model, samples.usual), wayOnOf(model, samples.large)];
  const saysMore = ({ hasMore, next }: typeof onUsual): boolean | undefined =>
    hasMore ?? (signs.statesNext && !signs.next?.itemPath ? next !== undefined : undefined);
  const pages = { usualCount, largestCount: all.length, largest, total: onUsual.total };
  const isText = model.layout.unit === 'character';
  const endsAtLargest = !(saysMore(onLargest) ?? (isText || (await goesOnAfterLargest(reading))));
  const wanted =
    isText && usualCount > LONGEST_CHUNK
      ? LONGEST_CHUNK
      : sizeToWalkAt({ ...pages, goesOn: saysMore(onUsual) === true, endsAtLargest });
  // Languages count characters differently, so only the size that we sent tells where the next chunk starts.
  const needsSize = (isText && !signs.statesNext) || slot.isRequired;
  const paged = wanted === undefined ? (needsSize ? usual : undefined) : isText && !allowed ? wanted : fitted(wanted);
  const walkSize = asked ?? (position ? paged : usualCount >= largest ? undefined : largest);
  return {
    sizes: { smallest, largest, usual, allowed, optional: !needsSize, isWalkedAtDefault: walkSize === asked },
    walkSize,
  };
}

function hasEqualItems({ model, samples }: FirstReading): boolean {
  const { layout, identity } = model;
  if (layout.identify || identity.path || identity.pattern) return false;
  const repeatsIn = (ids: string[]): boolean => new Set(ids).size < ids.length;
  return layout.hasEqualItems || [samples.large, samples.usual].some((sample) => repeatsIn(idsIn(model, sample)));
}
