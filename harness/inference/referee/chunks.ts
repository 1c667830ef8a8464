import { smallest } from '../../common/collections.js';
import { valueAt } from '../../common/json.js';
import { fieldsOf } from '../../schema/document.js';
import { chunksForm, textOfChunk } from '../forms/chunks.js';
import type { Layout } from '../model.js';
import type { Sample, Samples } from '../result.js';
import { nearestSize, type SizeRange } from '../sizes.js';
import { positionNames } from '../text/prose.js';
import { lengthsOf, type SizedText, wrappingOf } from '../text/wrapping.js';
import { ChunkEnds } from './chunk-ends.js';
import type { Sampler } from './sampler.js';
import { positionsAfter } from './text-samples.js';

/** Three sizes with no pattern among them, so that no accident of the text fits all. */
const STEPS = [11, 23, 40];
/** The numbers in a frame differ by fewer characters than this between two sizes. */
const FRAME_SLACK = 30;
const BASE64 = /^[\w+/-]*={0,2}$/;
const BARE = { head: '', tails: [''] };

/** One long text or file, in chunks as long as the size says. Undefined if the size counts something else. */
export async function chunkLayout(sampler: Sampler, { small, large }: Samples): Promise<Layout | undefined> {
  if (!sampler.inputs.size) return undefined;
  const bytes = await fieldOfChunk(sampler, small, large, (text) =>
    BASE64.test(text) ? [Buffer.byteLength(text, 'base64')] : [],
  );
  const field = await fieldOfChunk(sampler, small, large, lengthsOf);
  if (bytes && !field) return chunksForm(bytes);
  const [short, long] = [textOfChunk(field, small), textOfChunk(field, large)];
  const growsByItems = long.length - short.length > 2 * (large.size ?? 0) + FRAME_SLACK;
  if (growsByItems || long === short) return unsizedChunks(sampler, small, large);

  const trials: SizedText[] = [];
  for (const size of trialSizes(sampler.range, field !== undefined)) {
    const page = size === undefined ? undefined : await sampler.page(undefined, size);
    if (!page?.size) return undefined;
    trials.push({ text: textOfChunk(field, page), size: page.size });
  }
  // A faulty chunk may fit no wrapping, and one that has a field to itself needs none.
  const isOff = field && !trials.every(({ text, size }) => lengthsOf(text).some((length) => length >= size));
  const wrapping = wrappingOf(trials, positionNames(sampler.tool, sampler.inputs)) ?? (isOff ? BARE : undefined);
  return wrapping && chunksForm(field, await new ChunkEnds(sampler, wrapping, field, large).learn());
}

/** A tool may ignore the size. Its chunk is then the one long string of its JSON, which a later page has another of. */
async function unsizedChunks(sampler: Sampler, small: Sample, large: Sample): Promise<Layout | undefined> {
  const { path = [], value = '' } = smallest(fieldsOf(small.data), (field) => -String(field.value).length) ?? {};
  if (typeof value !== 'string' || value.length <= Math.max(...STEPS) || value !== valueAt(large.data, ...path))
    return undefined;
  const [position] = positionsAfter(sampler, small, value.length);
  const later = position === undefined ? undefined : valueAt((await sampler.page(position, small.size))?.data, ...path);
  if (typeof later !== 'string' || later === '' || value.includes(later)) return undefined;
  return BASE64.test(value) ? chunksForm(path) : chunksForm(path, BARE);
}

/** Listed sizes may round the steps to one, and any text fits a single size. A field has shown its length already. */
function trialSizes(range: SizeRange, isInField: boolean): (number | undefined)[] {
  const sizes = STEPS.map((step) => range.smallest + step);
  const isSpread = new Set(sizes.map((size) => nearestSize(range, size))).size === STEPS.length;
  return isInField || isSpread || !range.allowed ? sizes : STEPS.map((_, n) => range.allowed?.[n]);
}

/** The string in a JSON result that grows with the size, and is as long as that, or by a fault always one shorter. */
async function fieldOfChunk(
  sampler: Sampler,
  small: Sample,
  large: Sample,
  measure: (text: string) => number[],
): Promise<string[] | undefined> {
  const growing = fieldsOf(small.data).filter(({ path, value }) => {
    const longer = valueAt(large.data, ...path);
    return typeof value === 'string' && typeof longer === 'string' && longer.length > value.length;
  });
  const lacks = (amount: number, path: string[], page: Sample | undefined): boolean =>
    page?.size !== undefined && measure(textOfChunk(path, page)).includes(page.size - amount);
  const exact = growing.find(({ path }) => lacks(0, path, small));
  const short = growing.find(({ path }) => lacks(1, path, small));
  if (exact || !short) return exact?.path;
  const other = await sampler.page(undefined, sampler.range.smallest + Math.max(...STEPS));
  return other?.size !== small.size && lacks(1, short.path, other) ? short.path : undefined;
}
