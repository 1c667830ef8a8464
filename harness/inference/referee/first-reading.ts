import { nameAt } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import type { Doubt } from '../doubt.js';
import { guessIdentity } from '../guessers/identity.js';
import { guessSigns } from '../guessers/signs.js';
import { contentOf, isKey, type Layout, type PagingInputs, type PagingModel } from '../model.js';
import { idsIn } from '../read/identify.js';
import { type WayOn, wayOnIn } from '../read/signs.js';
import type { Sample, Samples } from '../result.js';
import { LAST_NAMES, MORE_NAMES } from '../vocabularies.js';
import { findLayout } from './layout.js';
import type { Sampler } from './sampler.js';

/** The model that the first pages suggest, by one guess at the inputs. */
export interface FirstReading {
  tool: Tool;
  sampler: Sampler;
  samples: Samples;
  model: PagingModel;
  /** The identities on the partial sample, and on the large one. */
  shown: string[];
  all: string[];
  /** The large sample is the whole list. */
  isWhole: boolean;
  /** What is still unsure about its layout. */
  doubt?: Doubt;
}

export async function readFirstPages(sampler: Sampler): Promise<FirstReading> {
  const { tool, inputs } = sampler;
  const first = await sampler.firstPages();
  const { layout, doubt } = await findLayout(sampler, first);
  const many = layout.split(first.large).items;
  const isShort = inputs.size !== undefined && many.length < (first.large.size ?? 0);
  const samples = { ...first, partial: await partialOf(sampler, layout, first) };

  const identity = guessIdentity(tool, layout, many, layout.split(first.small).items, isShort);
  const forward = { ...inputs, layout, identity, isReversed: false };
  const ordered = { ...forward, isReversed: runsBack(forward, samples) };
  const readAs = (whole: boolean): PagingModel => ({ ...ordered, signs: guessSigns(tool, ordered, samples, whole) });
  const isWhole = isShort && !(await goesOnDespiteFlag(sampler, readAs(true), samples.large));
  const model = readAs(isWhole);
  const [shown, all] = [idsIn(model, samples.partial), idsIn(model, samples.large)];
  return { tool, sampler, samples, model, shown, all, isWhole, doubt };
}

/** A flag with no sure name may only say that a budget cut the page short. The position beside it then leads on. */
async function goesOnDespiteFlag(sampler: Sampler, model: PagingModel, large: Sample): Promise<boolean> {
  const { path } = model.signs.hasMore ?? {};
  const isGuessed =
    path && !sampler.tool.paging.hasMore && ![...MORE_NAMES.sure, ...LAST_NAMES.sure].includes(nameAt({ path }));
  const { next, hasMore } = wayOnOf(model, large);
  if (!isGuessed || hasMore !== false || next === undefined || isKey(model.signs.next)) return false;
  const known = idsIn(model, large);
  return idsIn(model, await sampler.page(next, large.size)).some((id) => !known.includes(id));
}

async function partialOf(sampler: Sampler, layout: Layout, { small, large }: Samples): Promise<Sample> {
  const { length } = layout.split(large).items;
  const isShort = length <= (small.size ?? 0) && length > sampler.range.smallest;
  return (isShort && (await sampler.page(undefined, sampler.range.smallest))) || small;
}

/** A short page is the end of a long one. */
function runsBack(model: Omit<PagingModel, 'signs'>, { partial, large }: Samples): boolean {
  const [shown, all] = [idsIn(model, partial), idsIn(model, large)];
  const isEnd = shown.length > 0 && shown[0] !== all[0] && shown.join() === all.slice(-shown.length).join();
  return isEnd && model.layout.unit !== 'character';
}

/** The same samples and layout, read by other inputs. */
export function modelWith(
  { tool, model, samples, isWhole }: FirstReading,
  changes: PagingInputs & { isReversed?: boolean },
): PagingModel {
  const changed = { ...model, ...changes };
  return { ...changed, signs: guessSigns(tool, changed, samples, isWhole) };
}

export const wayOnOf = (model: PagingModel, sample: Sample): WayOn => wayOnIn(model, sample, contentOf(model, sample));
