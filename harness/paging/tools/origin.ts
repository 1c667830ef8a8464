import type { ToolPaging } from '../../options.js';
import type { ToolCaller, ToolResult } from './caller.js';
import { boundsOf } from './inputs.js';
import { undecided } from './names.js';

/** The offset or page number of the first page, if the schema or the user says. */
export function statedOrigin({ inputs: { style, position } }: ToolCaller, paging: ToolPaging): number | undefined {
  if (!position || style === 'cursor') return 0;
  const bounds = boundsOf(position);
  const fromSchema = [bounds.default, bounds.min].find((value) => value === 0 || value === 1);
  return style === 'offset' ? (fromSchema ?? 0) : (paging.firstPage ?? fromSchema);
}

/** Whichever page number gives what no page number gives is the first. Many tools take 0 for 1. */
export async function originByTrial(
  caller: ToolCaller,
  size: number | undefined,
  first: ToolResult,
  firstIdOf: (result: ToolResult) => string | undefined,
): Promise<number> {
  const gives = async (page: number): Promise<string | undefined> => {
    const result = await caller.call(page, size);
    return result.kind === 'result' ? firstIdOf(result) : undefined;
  };
  if (firstIdOf(first) === undefined) return 1;
  const [zero, one] = [await gives(0), await gives(1)];
  if (caller.inputs.position?.required) return zero === undefined || zero === one ? 1 : 0;
  if (one === firstIdOf(first)) return 1;
  if (zero === firstIdOf(first)) return 0;
  throw undecided(caller.name, 'neither page 0 nor page 1 is its first page', [
    ['firstPage', '0'],
    ['firstPage', '1'],
  ]);
}
