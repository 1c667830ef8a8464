import { type JsonObject, valueAt } from '../common/json.js';
import { count } from '../common/text.js';
import type { History } from '../history/history.js';
import { isServed } from '../history/operations.js';
import { surveyOf } from '../history/survey.js';
import type { Decision } from '../inference/referee/decide.js';
import type { ToolCoverage } from '../report/report.js';
import { fieldsOf } from '../schema/document.js';
import { dotted } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import type { Driver } from '../workloads/driver.js';
import { type Coverage, flagFor, rowFor } from './roster.js';
import type { VariationTrials } from './variation-trials.js';

/** A tool that the run sets out to check, and how far it has got. */
export interface Target {
  /** With only the user's arguments. */
  tool: Tool;
  /** For a tool that the user named: how many earlier ones have the same name. */
  nth?: number;
  /** Why it has no list. */
  shortfall?: Coverage;
  /** The arguments of the best query that was served. */
  served?: JsonObject;
  list?: Driver;
  decision?: Decision;
  trials?: VariationTrials;
}

export const OUT_OF_CALLS: Coverage = {
  status: 'out-of-calls',
  reason: 'The calls ran out before it was walked. Raise --max-calls.',
};

/** `isFaulty` says that a check has failed on it, which can keep a walk from reaching page 2. */
export function coverageOf(
  { tool, shortfall, served, list, decision, trials }: Target,
  isFaulty: boolean,
): ToolCoverage {
  if (shortfall || !list || !decision)
    return rowFor(
      tool,
      shortfall ?? { ...OUT_OF_CALLS, reason: 'The run ended before it was walked.' },
      namesIn(served),
    );
  const { history } = list;
  const { model, orders } = decision;
  const sorted = orders.filter(({ name }) =>
    history.walks.some(({ variant, pages }) => variant === name && pages.length > 0),
  );
  const slots = [model, ...sorted.map((order) => order.model)].flatMap((each) => [
    each?.position?.path,
    each?.size?.path,
  ]);
  const paths = [...slots, ...sorted.flatMap(({ values }) => values.map(([path]) => path))];
  const sent = [
    ...paths.flatMap((path) => (path ? [dotted(path)] : [])),
    ...namesIn(history.list.tool?.args),
    ...(trials?.tried ?? []),
  ];
  return rowFor(tool, coverageOfWalks(history, isFaulty), sent);
}

const namesIn = (args: JsonObject = {}): string[] => fieldsOf(args).map(({ path }) => dotted(path));

function coverageOfWalks(history: History, isFaulty: boolean): Coverage {
  const { position, unit, tool } = history.list;
  const { walk } = surveyOf(history) ?? {};
  const [pages, length] = [walk?.pages.filter((page) => page.count > 0).length ?? 0, walk?.items.distinct ?? 0];
  const { length: variations } = history.otherQueries;
  const besides = variations > 0 ? `, and ${count(variations, 'variation')} of that query` : '';
  if (pages > 1 || isFaulty)
    return { status: 'checked', reason: `Walked ${count(length, unit)} in ${count(pages, 'page')}${besides}.` };
  const isShorter = (request: History['requests'][number]): boolean =>
    isServed(request) &&
    request.purpose === 'walk' &&
    request.answer.ids.length > 0 &&
    request.answer.ids.length < length;
  if (position === 'none' && history.requests.some(isShorter))
    return {
      status: 'checked',
      reason: `It has a size and no position. Read ${count(length, unit)}, and fewer at smaller sizes.`,
    };
  const found = length === 0 ? 'Its result is empty' : `Its result is one page of ${count(length, unit)}`;
  return onePage(String(valueAt(tool, 'name')), found);
}

export const onePage = (name: string, found: string): Coverage => ({
  status: 'one-page',
  reason: `${found}. Give it more data, or a query that has more with ${flagFor('--tool', name)} --tool-args.`,
});
