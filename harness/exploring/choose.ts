import { ServerError } from '../common/errors.js';
import { isCalled } from '../gate/consent.js';
import type { ListedTool } from '../gate/gate.js';
import { looksPaged } from '../inference/looks-paged.js';
import type { DryRun } from '../report/report.js';
import type { Tool } from '../schema/tool.js';
import { missingArguments } from '../schema/tool.js';
import { isNamedForSecrets } from '../secrets/names.js';
import { CALLS_A_TOOL } from '../settings/call-budget.js';
import type { Settings } from '../settings/settings.js';
import type { ToolAccess } from '../tools/access.js';
import { namedTool } from '../tools/named-tool.js';
import type { Roster } from '../tools/roster.js';
import { hasUsualPosition } from './all-tools.js';
import type { Coverage, Target } from './target.js';

/** The tools that the user named, and then those that the settings take in. Each of `errors` keeps a named one from being checked. */
export function chooseTargets(
  roster: Roster,
  { catalogueFailure }: ToolAccess,
  settings: Settings,
  errors: ServerError[],
): Target[] {
  const { tools = [], explore } = settings;
  const named = tools.flatMap((options, n): Target[] => {
    const nth = tools.slice(0, n).filter(({ name }) => name === options.name).length;
    try {
      const tool = namedTool(roster, options, catalogueFailure);
      const isSaidToPage = looksPaged(tool) || Object.keys(tool.paging).length > 0;
      return [{ tool, nth, pages: isSaidToPage || !explore || !tool.allowsTrials }];
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      errors.push(error);
      return [];
    }
  });
  const unnamed = [...roster.values()].filter(({ tool }) => !tools.some(({ name }) => name === tool.name));
  return [...named, ...unnamed.flatMap((listed) => targetFor(listed, settings) ?? [])];
}

function targetFor(
  { tool, consent }: ListedTool,
  { tools = [], explore, allTools, requireCoverage }: Settings,
): Target | undefined {
  const pages = looksPaged(tool);
  const stopped = (status: Coverage['status'], reason: string): Target | undefined =>
    pages ? { tool, pages, shortfall: { status, reason } } : undefined;
  const isTakenIn = allTools || (explore && tools.length === 0);
  if (!isTakenIn && !requireCoverage) return undefined;
  if (!isCalled(consent)) return stopped(consent.extent === 'skipped' ? 'skipped' : 'not-allowed', consent.reason);
  if (!isTakenIn) return stopped('not-allowed', '--tool leaves it out. To check it too, add --all-tools.');
  // What a tool for secrets says is of no use, unless it pages.
  if (explore) return pages || !isNamedForSecrets(tool.name) ? { tool, pages } : undefined;
  if (missingArguments(tool).length > 0)
    return stopped('no-arguments', 'It needs arguments. To have them found, add --explore.');
  const reason = '--all-tools calls only tools with a cursor, an offset or a page number. Add --explore.';
  return pages && hasUsualPosition(tool) ? { tool, pages } : stopped('not-allowed', reason);
}

/** The tools that are no targets, and may still be called for their values. */
export const providersBeside = (targets: Target[], roster: Roster): Tool[] =>
  [...roster.values()]
    .filter(({ tool, consent }) => consent.extent === 'full' && !isNamedForSecrets(tool.name))
    .map(({ tool }) => tool)
    .filter(({ name }) => !targets.some(({ tool, shortfall }) => tool.name === name && !shortfall));

/** What `--dry-run` says. Any tool that is read may turn out to page, and so counts in full. */
export function dryRunOf(targets: Target[], roster: Roster, settings: Settings): DryRun {
  const { explore, quick, maxCalls, insert, insertCommand, setup = [] } = settings;
  const providers = explore ? providersBeside(targets, roster).map(({ name }) => name) : [];
  const tools = [...roster.values()].map(({ tool: { name }, consent }) => {
    const target = targets.find(({ tool }) => tool.name === name);
    if (target && !target.shortfall) return { tool: name, isCalled: true, reason: consent.reason };
    if (providers.includes(name))
      return { tool: name, isCalled: true, reason: `${consent.reason} It is called only for its values.` };
    const why = !isCalled(consent)
      ? consent.reason
      : explore
        ? 'It is named for secrets, and does not look paged.'
        : 'Add --explore to have it called.';
    return { tool: name, isCalled: false, reason: target?.shortfall?.reason ?? why };
  });
  const called = targets.filter(({ shortfall }) => !shortfall).length;
  const granted =
    quick || explore ? called * CALLS_A_TOOL.paging[quick ? 'quick' : 'full'] : called === 0 ? 0 : undefined;
  const isBounded = !(insert ?? insertCommand) && setup.length === 0;
  return { tools, mostCalls: isBounded ? (maxCalls ?? granted) : undefined };
}
