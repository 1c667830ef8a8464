import type { JsonObject } from '../common/json.js';
import { unlessDoubt } from '../inference/doubt.js';
import { isKey } from '../inference/model.js';
import { pagingValues } from '../inference/paging-values.js';
import { readPage } from '../inference/read/page.js';
import { type Decision, decide } from '../inference/referee/decide.js';
import { nearestSize } from '../inference/sizes.js';
import { effortFor } from '../paging/effort.js';
import type { OpenedList } from '../paging/paged-list.js';
import { dotted } from '../schema/names.js';
import { argumentsWith, type Tool } from '../schema/tool.js';
import { ToolCaller } from '../tools/caller.js';
import { type ToolQuery, toolList } from '../tools/tool-list.js';
import type { Connection } from '../wire/protocol/connection.js';
import { tiesIn } from '../workloads/size-sequences.js';

export interface OpenedQuery extends OpenedList {
  decision: Decision;
}

interface QueryPlan extends Partial<Pick<ToolQuery, 'nth' | 'change'>> {
  isBrief?: boolean;
}

/** A variation is walked once, in few pages. */
const BRIEF = { quickWalks: 0, thoroughWalks: 1, maxPages: 12, maxStall: 12, isSample: true };

/** Works out how one query pages, as `--tool` with these `--tool-args` would. */
export async function openQuery(
  connection: Connection,
  tool: Tool,
  plan: QueryPlan,
  caller = new ToolCaller(connection, tool),
): Promise<OpenedQuery> {
  return opened(connection, tool, await decide(tool, (args) => caller.call(args)), caller, plan);
}

/**
 * Works out anew how a variation pages. Its fault may hide a position that only a relation had shown, so that is then
 * given as a setting. A key is not, since it may hold in one order alone.
 */
export async function reopenQuery(
  connection: Connection,
  tool: Tool,
  change: string,
  { model }: Decision,
): Promise<OpenedQuery> {
  const { position, signs } = model;
  if (!position || isKey(signs.next)) return openQuery(connection, tool, { change });
  const own = await openQuery(connection, tool, { change }).catch(unlessDoubt);
  if (own?.decision.model.position) return own;
  const paging = { ...tool.paging, [position.style]: dotted(position.path) };
  return openQuery(connection, { ...tool, paging }, { change });
}

/** Opens a variation with one call, by the model of the main query. Undefined if the tool refuses it. */
export async function openLike(
  connection: Connection,
  tool: Tool,
  change: string,
  main: Decision,
): Promise<OpenedQuery | undefined> {
  const { model, sizes } = main;
  const caller = new ToolCaller(connection, tool);
  const result = await caller.call(argumentsWith(tool, pagingValues(model, undefined, sizes?.largest)), {
    believesRefusal: true,
  });
  if (result.kind !== 'result') return undefined;
  const page = readPage(model, result, { size: sizes?.largest, start: 0 });
  const isShort = result.text.length < 100;
  const isSameForm =
    page.kind === 'page' &&
    (model.layout.hasPlaceForItems?.(result.data) ||
      isShort ||
      (page.ids.length > 0 && result.data === undefined) ||
      model.layout.isOneString);
  if (!isSameForm) return openQuery(connection, tool, { change, isBrief: true }, caller);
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
  return opened(connection, tool, decision, caller, { change, isBrief: true });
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

function opened(
  connection: Connection,
  tool: Tool,
  decision: Decision,
  { exchanges }: ToolCaller,
  { change, isBrief, nth = 0 }: QueryPlan,
): OpenedQuery {
  const args: JsonObject | undefined = Object.keys(tool.args).length > 0 ? tool.args : undefined;
  const effort = { ...effortFor('tool', connection.context.settings), ...(isBrief && BRIEF) };
  const query = { options: { name: tool.name, args, paging: tool.paging }, nth, effort, change };
  return { list: toolList(tool, decision, connection.session.revision, query), exchanges, decision };
}
