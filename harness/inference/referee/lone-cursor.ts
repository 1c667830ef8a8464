import { argumentAt } from '../../schema/tool.js';
import type { PositionSlot } from '../model.js';
import type { FirstReading } from './first-reading.js';
import { wayOnOf } from './first-reading.js';

const WITHOUT = [{ query: true }, { size: true }, { query: true, size: true }];

/** What a cursor must go without, if the tool refuses it beside the first call's arguments and serves it otherwise. */
export async function companionsRefused({
  tool,
  sampler,
  model,
  samples: { partial },
}: FirstReading): Promise<PositionSlot['goesWithout']> {
  const { position, size } = model;
  if (size && tool.nextTool && !argumentAt(tool.nextTool, size.path)) return { size: true };
  const { next } = wayOnOf(model, partial);
  const hasCompany = size !== undefined || Object.keys(tool.args).length > 0;
  if (position?.style !== 'cursor' || next === undefined || !hasCompany || (await sampler.page(next, partial.size)))
    return undefined;
  for (const goesWithout of WITHOUT) {
    const page = await sampler.with({ position: { ...position, goesWithout } }).page(next, partial.size);
    if (page) return goesWithout;
  }
  return undefined;
}
