import { fieldsOf } from '../../schema/document.js';
import { dotted } from '../../schema/names.js';
import { undecided, unlessDoubt } from '../doubt.js';
import { namedPositions } from '../guessers/position.js';
import { guessSizes } from '../guessers/size.js';
import { type Guess, isStrong, type SizeSlot } from '../model.js';
import { idsIn } from '../read/identify.js';
import { type Sample, weightOf } from '../result.js';
import { nearestSize } from '../sizes.js';
import { linesOf } from '../text/lines.js';
import { SIZE_NAMES } from '../vocabularies.js';
import { readFirstPages } from './first-reading.js';
import { ECHO_WEIGHT, type Sampler } from './sampler.js';

/** The first guess under which a smaller size gives fewer items. If none holds, a strong one stays, for the checks to fault. */
export async function settleSize(sampler: Sampler): Promise<Guess<SizeSlot> | undefined> {
  const { tool } = sampler;
  const guesses = guessSizes(
    tool,
    namedPositions(tool).map(({ value }) => value),
  );
  const strong = guesses.filter(isStrong);
  if (guesses.length === 1 && strong.length === 1) return strong[0];
  for (const guess of guesses) if (await holds(sampler.with({ size: guess.value }), guess)) return guess;
  const paths = [...new Set(strong.map(({ value }) => dotted(value.path)))];
  // Whether a `limit` that does nothing is a fault cannot rest on how it is described.
  const [demoted] = guesses.filter((guess) => !isStrong(guess) && SIZE_NAMES.sure.includes(guess.value.name));
  if (paths.length === 0 && demoted && (await readFirstPages(sampler)).all.length > 1)
    throw undecided(tool.name, `its argument ${dotted(demoted.value.path)} does not count its items`, [
      ['size', dotted(demoted.value.path)],
      ['size', ''],
    ]);
  if (paths.length <= 1) return strong[0];
  // On a list of one item or none, no size can show itself, and any of them will do.
  if ((await readFirstPages(sampler)).all.length <= 1) return strong[0];
  throw undecided(
    tool.name,
    `it takes ${paths.join(' and ')}`,
    paths.map((path) => ['size', path]),
  );
}

async function holds(sampler: Sampler, guess: Guess<SizeSlot>): Promise<boolean> {
  const { smallest, allowed } = sampler.range;
  const isExact = guess.basis === 'shape' || guess.value.endShift !== undefined;
  if (isStrong(guess) && !isExact) {
    const { partial, large } = await sampler.firstPages();
    if (weightOf(large) - weightOf(partial) > ECHO_WEIGHT) return true;
  }
  if (guess.basis === 'shape' && (await leavesDefaultPage(sampler))) return false;
  // A list of two items shows its size only at one, and base64 grows only at every third byte.
  for (const least of new Set([Math.max(3, smallest), smallest])) {
    const more = allowed?.find((size) => size > nearestSize(sampler.range, least)) ?? least + (isExact ? 1 : 4);
    const pages = [
      await sampler.page(undefined, least),
      await sampler.page(undefined, Math.min(more, sampler.range.cap)),
    ];
    const [short, long] = pages;
    if (short && long && weightOf(short) < weightOf(long) && (await countsItems(sampler, short, long, isExact)))
      return true;
  }
  return false;
}

/** Where no name speaks for it, the pages must be exactly as long as was asked. Each may be sorted by itself. */
async function countsItems(sampler: Sampler, short: Sample, long: Sample, isExact: boolean): Promise<boolean> {
  const reading = await readFirstPages(sampler).catch(unlessDoubt);
  if (!reading) return false;
  const { model, all } = reading;
  if (model.layout.unit === 'character') return true;
  const [fewer, more] = [idsIn(model, short), idsIn(model, long)];
  if (!isExact) return fewer.length < more.length;
  const isNested = fewer.every((id) => more.includes(id)) && more.every((id) => all.includes(id));
  // The next size that the schema lists may be more than the list has.
  const isFull = more.length === Math.min(long.size ?? 0, reading.isWhole ? all.length : Infinity);
  return isNested && fewer.length === short.size && isFull && (short.size !== 1 || all.length <= 3);
}

/** One call rules most numbers out, as a default page of many items does not shrink. A shorter page takes two. */
async function leavesDefaultPage(sampler: Sampler): Promise<boolean> {
  const usual = await sampler.page();
  if (!usual) return false;
  const staysAt = async (size: number): Promise<boolean> => {
    const page = await sampler.page(undefined, Math.max(size, sampler.range.smallest));
    return page?.size === size && weightOf(page) >= 0.9 * weightOf(usual);
  };
  const longest = Math.max(0, ...fieldsOf(usual.data).map(({ value }) => (Array.isArray(value) ? value.length : 0)));
  const isLong = longest > 6 || (usual.data === undefined && linesOf(usual).length > 30);
  return isLong ? staysAt(3) : linesOf(usual).length > 10 && (await staysAt(3)) && staysAt(1);
}
