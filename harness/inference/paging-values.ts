import type { JsonObject } from '../common/json.js';
import type { PageRequest } from '../paging/paged-list.js';
import { inOwnType } from '../schema/arguments.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import { argumentAt, argumentsWith, withValues } from '../schema/tool.js';
import type { PagingInputs } from './model.js';

/** The arguments of one call, and which of them page. */
export interface PageCall {
  args: JsonObject;
  values: ArgumentValues;
  asked: PageRequest;
}

/** The call for a page. Both the position and the size may be left open, and `more` is added to the query. */
export function pageCall(
  tool: Tool,
  inputs: PagingInputs,
  at: unknown,
  size?: number,
  more: ArgumentValues = [],
): PageCall {
  const without = (at !== undefined && inputs.position?.goesWithout) || {};
  const asked = { cursor: at, size: without.size ? undefined : size };
  const values = pagingValues(inputs, at, asked.size);
  const query = withValues(tool.args, more);
  const isKept = ([key]: [string, unknown]): boolean => !without.query || argumentAt(tool, [key])?.isNeeded === true;
  const args = argumentsWith({ ...tool, args: Object.fromEntries(Object.entries(query).filter(isKept)) }, values);
  return { args, values, asked };
}

function pagingValues({ position, size: slot }: PagingInputs, at: unknown, size?: number): ArgumentValues {
  const values: ArgumentValues = [];
  if (position?.style === 'cursor') values.push([position.path, at === undefined ? position.first : at]);
  else if (position) {
    const start = position.isRequired ? position.origin : undefined;
    values.push([position.path, inOwnType(position, at === undefined ? start : at)]);
  }
  if (!slot) return values;
  const skipped = position?.style === 'offset' && typeof at === 'number' ? Math.floor(at) - position.origin : 0;
  const value = size === undefined || slot.endShift === undefined ? size : skipped + size + slot.endShift;
  return [...values, [slot.path, inOwnType(slot, value)]];
}
