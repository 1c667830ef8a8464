import { groupsOf } from '../common/collections.js';
import { canonicalJson, valueAt } from '../common/json.js';
import { unlessDoubt } from '../inference/doubt.js';
import { argumentsWith, withValues } from '../schema/tool.js';
import type { ToolAccess } from '../tools/access.js';
import { ToolCaller } from '../tools/caller.js';
import type { Driver } from '../workloads/driver.js';
import { stillness, survey } from '../workloads/survey.js';
import { openLike } from './open-query.js';
import type { Target } from './target.js';
import { listedValues } from './values/plain.js';
import type { ValuePool } from './values/pool.js';
import type { Workbench } from './workbench.js';

/**
 * The other queries of a tool that a write could cost an item: each value of a required enum, and each variation with
 * items that no query before it has. Any other item is seen to leave in a query that is watched already.
 */
export async function relativesOf(
  { main, trials }: Target,
  bench: Workbench,
  access: ToolAccess,
  pool: ValuePool,
): Promise<Driver[]> {
  if (!main) return [];
  const { tool, decision } = main;
  const others = tool.arguments
    .filter(({ isNeeded, choices }) => isNeeded && choices)
    .flatMap((argument) =>
      listedValues(argument)
        .filter(
          (value) => value !== valueAt(argumentsWith(tool), ...argument.path) && pool.mayGo(tool, argument, value),
        )
        .map((value) => ({ ...tool, args: withValues(tool.args, [[argument.path, value]]) })),
    );
  const watched = new Set<string>();
  for (const { opened, ids } of (trials?.withOtherItems ?? []).toSorted((a, b) => b.ids.length - a.ids.length)) {
    if (ids.some((id) => !watched.has(id))) others.push(opened.tool);
    for (const id of ids) watched.add(id);
  }
  const relatives: Driver[] = [];
  for (const [other] of groupsOf(others, ({ args }) => canonicalJson(args))) {
    const query = await openLike(new ToolCaller(access), other, canonicalJson(other.args), decision).catch(unlessDoubt);
    if (!query) continue;
    Object.assign(query.list.traits, {
      label: `${query.list.traits.label} with ${canonicalJson(other.args)}`,
      effort: { ...main.driver.effort },
    });
    const list = bench.add(query, []);
    if (await bench.work(list, [survey, stillness])) relatives.push(list);
    bench.remove(list);
  }
  return relatives;
}
