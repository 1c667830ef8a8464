import { isObject, valueAt } from '../../common/json.js';
import { dotted } from '../../schema/names.js';
import { type FoundLayout, type Setting, undecided } from '../doubt.js';
import { type JsonShape, jsonForm } from '../forms/json.js';
import { guessJsonItems, tellingSizes } from '../guessers/json-items.js';
import type { Samples } from '../result.js';
import { byLaterPage, byOtherOrder, withLateArrays } from './later-page.js';
import type { Sampler } from './sampler.js';

/** Where a JSON result has its items. Undefined if it has no place that could be theirs. */
export async function jsonLayout(
  sampler: Sampler,
  { partial, usual, large }: Samples,
): Promise<FoundLayout | undefined> {
  const { tool, range, inputs } = sampler;
  if (tool.paging.items === '') return undefined;
  const between = usual.size !== undefined && usual.size < (large.size ?? 0) ? [usual] : [];
  for (const size of inputs.size ? tellingSizes(tool, [partial, large]) : []) {
    const page = size < range.cap ? await sampler.page(undefined, size) : undefined;
    if (page) between.push(page);
  }
  const rivals = guessJsonItems(tool, [partial, ...between, large]);
  const [likeliest] = rivals;
  if (!likeliest) return undefined;
  if (rivals.length === 1)
    return { layout: jsonForm(await withLoneItem(sampler, await withLateArrays(sampler, large, likeliest))) };

  const paths = rivals.flatMap((layout) => layout.paths);
  const areGroups = paths.some((path) => path.includes('*'));
  const layouts: JsonShape[] = areGroups ? rivals.toReversed() : [...rivals, { paths }];
  const settled = await byLaterPage(sampler, usual, layouts);
  // Where there is only one page, the groups may as well be its items, unless another order makes other groups.
  if (areGroups && settled === null)
    return { layout: jsonForm((await byOtherOrder(sampler, usual, rivals)) ?? likeliest) };
  if (settled) return { layout: jsonForm(settled) };
  const settings = layouts.map((layout): Setting => ['items', layout.paths.map(dotted).join()]);
  const doubt = undecided(tool.name, `its items may be at ${paths.map(dotted).join(' or ')}`, settings, usual);
  return { layout: jsonForm(layouts.at(-1) ?? likeliest), doubt };
}

/** JSON that was made from XML has a lone item as an object, where several are an array. */
async function withLoneItem(sampler: Sampler, layout: JsonShape): Promise<JsonShape> {
  const [path = [], ...others] = layout.paths;
  const mayBeBare = path.length > 1 && others.length === 0 && sampler.inputs.size && sampler.range.smallest === 1;
  const page = mayBeBare ? await sampler.page(undefined, 1) : undefined;
  return isObject(valueAt(page?.data, ...path)) ? { ...layout, isLoneBare: true } : layout;
}
