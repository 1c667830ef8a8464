import { unlessDoubt } from '../inference/doubt.js';
import { isKey } from '../inference/model.js';
import { readPage } from '../inference/read/page.js';
import type { Decision } from '../inference/referee/decide.js';
import { decide } from '../inference/referee/decide.js';
import { nearestSize } from '../inference/sizes.js';
import { effortFor } from '../paging/effort.js';
import type { OpenedList } from '../paging/paged-list.js';
import { dotted } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import type { ToolCaller } from '../tools/caller.js';
import { toolList } from '../tools/tool-list.js';
import type { ToolQuery } from '../tools/tool-traits.js';
import { tiesIn } from '../workloads/size-sequences.js';

export interface OpenedQuery extends OpenedList {
  /** With the arguments of this query. */
  tool: Tool;
  decision: Decision;
}

type QueryPlan = Partial<Omit<ToolQuery, 'effort'>> & { isBrief?: boolean };

/** A variation is walked once, in few pages. */
const BRIEF = { quickWalks: 0, thoroughWalks: 1, maxPages: 12, maxStall: 12, isSample: true };

/** Works out how one query pages, as `--tool` with these `--tool-args` would. */
export async function openQuery(caller: ToolCaller, tool: Tool, plan: QueryPlan): Promise<OpenedQuery> {
  return opened(caller, tool, await decide(caller.samplerFor(tool)), plan);
}

/**
 * Works out anew how a variation pages. Its fault may hide a position that only a relation had shown, so that is then
 * given as a setting. A key is not, since it may hold in one order alone.
 */
export async function reopenQuery(
  caller: ToolCaller,
  tool: Tool,
  plan: QueryPlan,
  { model }: Decision,
): Promise<OpenedQuery> {
  const { position, signs } = model;
  if (!position || isKey(signs.next)) return openQuery(caller, tool, plan);
  const own = await decide(caller.samplerFor(tool)).catch(unlessDoubt);
  if (own?.model.position) return opened(caller, tool, own, plan);
  return openQuery(caller, { ...tool, paging: { ...tool.paging, [position.style]: dotted(position.path) } }, plan);
}

/** Opens a variation with one call, by the model of the main query. Undefined if the tool refuses it. */
export async function openLike(
  caller: ToolCaller,
  tool: Tool,
  change: string,
  main: Decision,
): Promise<OpenedQuery | undefined> {
  const { model, sizes } = main;
  const result = await caller.samplerFor(tool, { believesRefusal: true }).with(model).answer(undefined, sizes?.largest);
  if (result.kind !== 'result') return undefined;
  const page = readPage(model, result, { size: sizes?.largest, start: 0 });
  const isShort = result.text.length < 100;
  const isSameForm =
    page.kind === 'page' &&
    (model.layout.hasPlaceForItems?.(result.data) ||
      isShort ||
      (page.ids.length > 0 && result.data === undefined) ||
      model.layout.isOneString);
  if (!isSameForm) return openQuery(caller, tool, { change, isBrief: true });
  const walkSize =
    sizes &&
    nearestSize(
      { ...sizes, cap: sizes.largest },
      briefSize(page.items, page.facts.total, page.next !== undefined && !page.nextIs, sizes.largest),
    );
  const decision = {
    ...main,
    walkSize,
    orders: [],
    sizes: sizes && { ...sizes, isWalkedAtDefault: false },
    hasEqualItems: main.hasEqualItems || (!model.identity.path && new Set(page.ids).size < page.ids.length),
  };
  return opened(caller, tool, decision, { change, isBrief: true });
}

/** A size below the largest that gives about three pages, and if it can, ends one between two items that tie. */
function briefSize(items: unknown[], total: number | undefined, goesOn: boolean, largest: number): number {
  const length = total ?? (goesOn || items.length >= largest ? Number.POSITIVE_INFINITY : items.length);
  const even = Math.ceil(Math.min(length / 3, 0.8 * largest));
  // A size that divides the length hides a last page that is rounded away.
  const size = even > 2 && length % even === 0 ? even + 1 : even;
  const ties = tiesIn(items);
  return ties.includes(size) ? size : (ties.find((place) => place >= size / 2 && place < largest) ?? size);
}

export function opened(
  { access, exchanges }: ToolCaller,
  tool: Tool,
  decision: Decision,
  { isBrief, ...plan }: QueryPlan,
): OpenedQuery {
  const effort = { ...effortFor('tool', access.connection.context.settings), ...(isBrief && BRIEF) };
  return { list: toolList(tool, decision, access, { ...plan, nth: plan.nth ?? 0, effort }), exchanges, tool, decision };
}
