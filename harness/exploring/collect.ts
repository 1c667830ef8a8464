import { groupBy } from '../common/collections.js';
import type { JsonObject } from '../common/json.js';
import type { ToolResult } from '../inference/result.js';
import type { Argument } from '../schema/arguments.js';
import { normalise, wordsOf } from '../schema/names.js';
import { missingArguments } from '../schema/tool.js';
import { OutOfCalls } from '../settings/call-budget.js';
import type { Settings } from '../settings/settings.js';
import { optionalArguments, queriesFor, widerQueriesFor } from './queries.js';
import type { QuerySearch } from './query-search.js';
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
  targets: QuerySearch[],
  others: QuerySearch[],
  pool: ValuePool,
  { toolCalls }: Settings,
  onCall: (search: QuerySearch) => void,
): Promise<void> {
  const floor = toolCalls.left * (1 - SHARE);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const wanting = targets.filter((target) => !isContent(target));
    const related = relatedTo(wanting, [...targets, ...others]);
    const isStuck = wanting.some(({ best }) => (best?.length ?? 0) < LENGTH.fair);
    const mostTries = (search: QuerySearch): number => {
      if (wanting.includes(search)) return TRIES.target;
      return related.has(search) ? TRIES.provider : isStuck && round > 0 ? TRIES.unrelated : 0;
    };
    const plans = [...targets, ...others].flatMap((search) => {
      const room = Math.min(TRIES.aRound, mostTries(search) - search.tries);
      const queries = room > 0 && !search.isBroken ? nextQueries(search, pool, round, wanting.includes(search)) : [];
      return queries.length > 0
        ? [{ search, queries: queries.slice(0, room), results: [] as [JsonObject, ToolResult][] }]
        : [];
    });
    // Each target gets its first call, however small the budget.
    const affordable =
      toolCalls.left > floor
        ? plans
        : plans.filter(({ search }) => targets.includes(search) && !search.best && search.tries < TRIES.once);
    for (const { search } of plans) search.isOutOfCalls = !affordable.some((plan) => plan.search === search);
    if (affordable.length === 0 && (round >= LATE_ROUND || plans.length > 0)) return;

    await toolCalls.divide(
      affordable,
      ({ search }) => search.tool.name,
      (batch) => Promise.all(batch.map((plan) => follow(plan, onCall))),
    );
    // In the order of the tools, and not of their answers, so that the next round is the same each time.
    for (const { search, results } of affordable)
      for (const [args, result] of results) pool.add(search.tool.name, args, result);
  }
}

/** The budget ended before the target, or a tool that lists what it needs, had its turn. */
export const isStarved = (target: QuerySearch, all: QuerySearch[]): boolean =>
  target.isOutOfCalls || [...relatedTo([target], all)].some(({ isOutOfCalls }) => isOutOfCalls);

async function follow(
  { search, queries, results }: { search: QuerySearch; queries: JsonObject[]; results: [JsonObject, ToolResult][] },
  onCall: (search: QuerySearch) => void,
): Promise<void> {
  try {
    for (const args of queries) {
      const result = search.isBroken ? undefined : await search.try(args);
      if (result) results.push([args, result]);
      onCall(search);
    }
  } catch (error) {
    if (!(error instanceof OutOfCalls)) throw error;
    search.isOutOfCalls = true;
  }
}

function isContent({ tool, best, tries, isBroken }: QuerySearch): boolean {
  const length = best?.length ?? 0;
  if (isBroken || (length >= LENGTH.fair && missingArguments(tool).length === 0)) return true;
  return (length >= LENGTH.ample && tries >= TRIES.once) || (length >= LENGTH.fair && tries >= TRIES.whenFair);
}

function nextQueries(search: QuerySearch, pool: ValuePool, round: number, isTarget: boolean): JsonObject[] {
  const { tool, best } = search;
  const missing = missingArguments(tool);
  // A letter is the last resort for free text, so the words of other tools come first.
  if (round === 0 && missing.some(({ choices }) => !choices)) return [];
  const isFresh = (args: JsonObject): boolean => !search.hasTried(args);
  const isLastResort = isTarget && round >= LATE_ROUND && !best;
  const own = [
    ...(best ? [] : askedForBy(search)).flatMap((argument) =>
      queriesFor(tool, pool, FIT.likely, [...missing, argument]),
    ),
    ...queriesFor(tool, pool, isLastResort ? FIT.anyId - 1 : FIT.likely),
  ].filter(isFresh);
  const isPoor = search.tries > 0 && (best?.length ?? 0) < (isTarget ? LENGTH.fair : 1);
  const base = best?.args ?? (missing.length === 0 ? tool.args : undefined);
  return own.length === 0 && isPoor && base ? widerQueriesFor(tool, base, pool).filter(isFresh) : own;
}

/** A schema cannot easily say "one of these two", so the refusal does. */
function askedForBy({ tool, failure }: QuerySearch): Argument[] {
  const words = (failure?.text.match(/\w+/g) ?? []).map(normalise);
  return optionalArguments(tool).filter(({ name }) => words.includes(name));
}

/** The tools whose name speaks of what these need, and those that the same holds for in turn. */
function relatedTo(wanting: QuerySearch[], all: QuerySearch[]): Set<QuerySearch> {
  const byNoun = groupBy(all, ({ tool }) => nounOf(tool.name).slice(0, 3));
  const related = new Set<QuerySearch>();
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
