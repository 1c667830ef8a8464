import { OutOfCalls } from '../call-budget.js';
import { groupBy } from '../collections.js';
import type { JsonObject } from '../json.js';
import type { Argument } from '../paging/tools/arguments.js';
import { normalise, wordsOf } from '../paging/tools/names.js';
import type { ToolResult } from '../paging/tools/result.js';
import { missingArguments } from '../paging/tools/tool.js';
import type { Settings } from '../settings.js';
import type { Prospect } from './prospect.js';
import { optionalArguments, queriesFor, widerQueriesFor } from './queries.js';
import { FIT, needOf } from './values/matching.js';
import type { ValuePool } from './values/pool.js';
import { nounOf } from './values/seen.js';

/** Enough items for several pages at any usual size, or for a few at a small one. */
const LENGTH = { ample: 20, fair: 8 };
const TRIES = { aRound: 4, once: 4, whenFair: 16, target: 60, provider: 40, unrelated: 4 };
const MOST_ROUNDS = 20;
/** The part of the budget that may go into finding arguments. */
const SHARE = 0.4;
/** By then the values that fit well have had their turn. */
const LATE_ROUND = 4;

/**
 * Calls tools in rounds, each with values from the rounds before, until every target has a query with several pages or
 * nothing is left to try. The `others` are called only for their values, and only while a target needs some.
 */
export async function collect(
  targets: Prospect[],
  others: Prospect[],
  pool: ValuePool,
  { toolCalls }: Settings,
  onCall: (prospect: Prospect) => void,
): Promise<void> {
  const floor = toolCalls.left * (1 - SHARE);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const wanting = targets.filter((target) => !isContent(target));
    const related = relatedTo(wanting, [...targets, ...others]);
    const isStuck = wanting.some(({ best }) => (best?.length ?? 0) < LENGTH.fair);
    const mostTries = (prospect: Prospect): number => {
      if (wanting.includes(prospect)) return TRIES.target;
      return related.has(prospect) ? TRIES.provider : isStuck && round > 0 ? TRIES.unrelated : 0;
    };
    const plans = [...targets, ...others].flatMap((prospect) => {
      const room = Math.min(TRIES.aRound, mostTries(prospect) - prospect.tries);
      const queries =
        room > 0 && !prospect.isBroken ? nextQueries(prospect, pool, round, wanting.includes(prospect)) : [];
      return queries.length > 0
        ? [{ prospect, queries: queries.slice(0, room), results: [] as [JsonObject, ToolResult][] }]
        : [];
    });
    // Each target gets its first call, however small the budget.
    const affordable =
      toolCalls.left > floor
        ? plans
        : plans.filter(({ prospect }) => targets.includes(prospect) && !prospect.best && prospect.tries < TRIES.once);
    for (const { prospect } of plans) prospect.isOutOfCalls = !affordable.some((plan) => plan.prospect === prospect);
    if (affordable.length === 0 && (round >= LATE_ROUND || plans.length > 0)) return;

    await toolCalls.divide(
      affordable,
      ({ prospect }) => prospect.tool.name,
      (batch) => Promise.all(batch.map((plan) => follow(plan, onCall))),
    );
    // In the order of the tools, and not of their answers, so that the next round is the same each time.
    for (const { prospect, results } of affordable)
      for (const [args, result] of results) pool.add(prospect.tool.name, args, result);
  }
}

/** The budget ended before the target, or a tool that lists what it needs, had its turn. */
export const isStarved = (target: Prospect, all: Prospect[]): boolean =>
  target.isOutOfCalls || [...relatedTo([target], all)].some(({ isOutOfCalls }) => isOutOfCalls);

async function follow(
  { prospect, queries, results }: { prospect: Prospect; queries: JsonObject[]; results: [JsonObject, ToolResult][] },
  onCall: (prospect: Prospect) => void,
): Promise<void> {
  try {
    for (const args of queries) {
      const result = prospect.isBroken ? undefined : await prospect.try(args);
      if (result) results.push([args, result]);
      onCall(prospect);
    }
  } catch (error) {
    if (!(error instanceof OutOfCalls)) throw error;
    prospect.isOutOfCalls = true;
  }
}

function isContent({ tool, best, tries, isBroken }: Prospect): boolean {
  const length = best?.length ?? 0;
  if (isBroken || (length >= LENGTH.fair && missingArguments(tool).length === 0)) return true;
  return (length >= LENGTH.ample && tries >= TRIES.once) || (length >= LENGTH.fair && tries >= TRIES.whenFair);
}

function nextQueries(prospect: Prospect, pool: ValuePool, round: number, isTarget: boolean): JsonObject[] {
  const { tool, best } = prospect;
  const missing = missingArguments(tool);
  // A letter is the last resort for free text, so the words of other tools come first.
  if (round === 0 && missing.some(({ choices }) => !choices)) return [];
  const isFresh = (args: JsonObject): boolean => !prospect.hasTried(args);
  const isLastResort = isTarget && round >= LATE_ROUND && !best;
  const own = [
    ...(best ? [] : askedForBy(prospect)).flatMap((argument) =>
      queriesFor(tool, pool, FIT.likely, [...missing, argument]),
    ),
    ...queriesFor(tool, pool, isLastResort ? FIT.anyId - 1 : FIT.likely),
  ].filter(isFresh);
  const isPoor = prospect.tries > 0 && (best?.length ?? 0) < (isTarget ? LENGTH.fair : 1);
  const base = best?.args ?? (missing.length === 0 ? tool.args : undefined);
  return own.length === 0 && isPoor && base ? widerQueriesFor(tool, base, pool).filter(isFresh) : own;
}

/** A schema cannot easily say "one of these two", so the refusal does. */
function askedForBy({ tool, failure }: Prospect): Argument[] {
  const words = (failure?.text.match(/\w+/g) ?? []).map(normalise);
  return optionalArguments(tool).filter(({ name }) => words.includes(name));
}

/** The tools whose name speaks of what these need, and those that the same holds for in turn. */
function relatedTo(wanting: Prospect[], all: Prospect[]): Set<Prospect> {
  const byNoun = groupBy(all, ({ tool }) => nounOf(tool.name).slice(0, 3));
  const related = new Set<Prospect>();
  const needy = new Set(wanting);
  for (const { tool, tries } of needy) {
    const missing = missingArguments(tool);
    for (const argument of missing.length === 0 && tries > 0 && wanting.some((each) => each.tool === tool)
      ? optionalArguments(tool)
      : missing) {
      const { subject = '' } = needOf(tool, argument);
      const pointedAt = (argument.description?.match(/\b\w+[_-]\w+\b/g) ?? []).map(nounOf);
      for (const noun of [subject, ...pointedAt])
        for (const provider of byNoun.get(noun.slice(0, 3)) ?? [])
          if (
            provider.tool !== tool &&
            wordsOf(provider.tool.name).some((word) => word.startsWith(noun) || noun.startsWith(word))
          ) {
            related.add(provider);
            needy.add(provider);
          }
    }
  }
  return related;
}
