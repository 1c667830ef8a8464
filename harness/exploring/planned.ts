import type { Baseline } from '../baselines/baseline.js';
import type { JsonObject } from '../common/json.js';
import { canonicalJson } from '../common/json.js';
import { matchesAny } from '../gate/consent.js';
import { NO_LIST } from '../inference/forms/no-list.js';
import { toolOf } from '../inference/tool-of.js';
import type { OpenedList } from '../paging/paged-list.js';
import type { Tool } from '../schema/tool.js';
import { MASK } from '../secrets/secrets.js';
import type { Settings } from '../settings/settings.js';
import type { ToolAccess } from '../tools/access.js';
import { ToolCaller } from '../tools/caller.js';
import { opened } from './open-query.js';

/** The arguments with which a baseline was saved, or else those of the plan. They are the user's, so they may be sent. */
export function plannedFor(tool: Tool, baseline: Baseline | undefined, { plan }: Settings): JsonObject | undefined {
  const saved = baseline?.lists.find((list) => list.tool === tool.name)?.args;
  const args = saved && !canonicalJson(saved).includes(MASK) ? saved : plan?.[tool.name]?.args;
  return args && { ...args, ...tool.args };
}

/** The tools that must page by the plan, as far as the run takes them in. */
export function plannedToPage({ plan = {}, tools = [], explore, allTools, skipTools }: Settings): string[] {
  const isTakenIn = (name: string): boolean =>
    tools.some((tool) => tool.name === name) || allTools === true || (explore === true && tools.length === 0);
  return Object.keys(plan).filter((name) => plan[name]?.pages && isTakenIn(name) && !matchesAny(skipTools, name));
}

/** A list with no history, for `plan/kept` to say that its tool is gone. */
export function listOfGoneTool(name: string, access: ToolAccess): OpenedList {
  const sentences = { countsPages: false, statesRanges: false, argumentNames: [] };
  const model = {
    layout: NO_LIST,
    identity: { omitted: [] },
    isReversed: false,
    signs: { sentences, statesNext: false, ignored: [] },
  };
  return opened(
    new ToolCaller(access),
    toolOf({ name }, undefined, false),
    { model, hasEqualItems: false, isEmpty: true, orders: [] },
    {},
  );
}
