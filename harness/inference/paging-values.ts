import { inOwnType } from '../schema/arguments.js';
import type { ArgumentValues } from '../schema/tool.js';
import type { PagingInputs } from './model.js';

/** What the paging arguments are for a page. Both the position and the size may be left open. */
export function pagingValues({ position, size: slot }: PagingInputs, at: unknown, size?: number): ArgumentValues {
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
