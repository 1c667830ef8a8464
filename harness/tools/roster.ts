import { UsageError } from '../common/errors.js';
import { didYouMean, quote } from '../common/text.js';
import type { Safety, ToolFacts } from '../gate/consent.js';
import { consentFor, isCalled, matchesAny, needsTask } from '../gate/consent.js';
import type { ListedTool } from '../gate/gate.js';
import { hasPosition, looksPaged } from '../inference/looks-paged.js';
import { toolOf } from '../inference/tool-of.js';
import { dotted } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import type { SuiteOptions } from '../settings/options.js';
import type { Settings } from '../settings/settings.js';
import type { Catalogue } from './catalogue.js';
import { argumentsNamedIn, valuesGivenFor } from './given-values.js';

export type Roster = Map<string, ListedTool>;

/** Each entry of the catalogue as a tool, with the values that the user gave for it, and whether it may be called. */
export function rosterOf({ entries }: Catalogue, settings: SuiteOptions): Roster {
  const roster: Roster = new Map();
  for (const [name, { definition, safety, isTemplate }] of entries) {
    const plain = withPlannedPaging(toolOf({ name }, definition, false), settings);
    const consent = consentFor(factsOf(plain, safety), settings);
    const args = isCalled(consent) ? valuesGivenFor(plain, settings.arguments) : {};
    const usersArgs = [args, settings.plan?.[name]?.args ?? {}];
    roster.set(name, {
      tool: { ...plain, args, usersArgs, isTemplate, allowsTrials: consent.extent === 'full' },
      consent,
    });
  }
  return roster;
}

export const factsOf = (tool: Tool, safety: Safety): ToolFacts => ({
  name: tool.name,
  description: tool.description,
  safety,
  needsTask: needsTask(tool.definition),
  looksPaged: looksPaged(tool),
  hasPosition: hasPosition(tool),
});

/** A plan may name an argument that has gone since. The tool is then taken as it is now. */
function withPlannedPaging(tool: Tool, { plan }: SuiteOptions): Tool {
  const { paging } = plan?.[tool.name] ?? {};
  const slots = [paging?.nextTool ? undefined : paging?.cursor, paging?.offset, paging?.page, paging?.size];
  const fits = slots.every((slot) => !slot || tool.arguments.some(({ path }) => dotted(path) === slot));
  return paging && fits ? toolOf({ name: tool.name, paging }, tool.definition, false) : tool;
}

/** A name in --skip-tool or --arg that fits nothing is a slip, and calling on would do what the user ruled out. */
export function strikeOffMatches(roster: Roster, { unmatched, arguments: given }: Settings): void {
  for (const { tool } of roster.values()) {
    for (const glob of unmatched.skipTools) if (matchesAny([glob], tool.name)) unmatched.skipTools.delete(glob);
    for (const { key } of argumentsNamedIn(tool, given)) unmatched.arguments.delete(key);
  }
}

export function requireAllMatched({ unmatched }: Settings, tools: Tool[]): void {
  const [[glob], [key]] = [unmatched.skipTools, unmatched.arguments];
  const names = tools.slice(0, 1000).map(({ name }) => name);
  if (glob !== undefined)
    throw new UsageError(`--skip-tool ${quote(glob)} matches no tool, so none was called.${didYouMean(glob, names)}`);
  if (key === undefined) return;
  const keys = tools.flatMap(({ name, arguments: all }) =>
    all.flatMap(({ path }) => [dotted(path), `${name}.${dotted(path)}`]),
  );
  throw new UsageError(`--arg ${quote(key)} names no argument of any tool.${didYouMean(key, keys.slice(0, 5000))}`);
}
