import { groupBy } from '../common/collections.js';
import { ServerError } from '../common/errors.js';
import type { JsonObject } from '../common/json.js';
import { stringsIn } from '../common/json.js';
import { looksPaged } from '../inference/looks-paged.js';
import type { ToolResult } from '../inference/result.js';
import type { Argument } from '../schema/arguments.js';
import { normalise, wordsOf } from '../schema/names.js';
import { missingArguments } from '../schema/tool.js';
import type { CallBudget } from '../settings/call-budget.js';
import { OutOfCalls } from '../settings/call-budget.js';
import { optionalArguments, queriesFor, widerQueriesFor } from './queries.js';
import type { QuerySearch } from './query-search.js';
import { FIT, needOf } from './values/matching.js';
import type { ValuePool } from './values/pool.js';
import { nounOf } from './values/seen.js';

/** Enough items for a few pages at a small size. */
const FAIR_LENGTH = 8;
const TRIES = { aRound: 4, parents: 30, target: 60, provider: 40, unrelated: 4, unpaged: 6, toRead: 3 };
const MOST_ROUNDS = 20;
/** By then the values that fit well have had their turn. */
const LATE_ROUND = 2;

export interface Hunt {
  /** The tools that need a query, and all that may be called for their values. */
  targets: QuerySearch[];
  all: QuerySearch[];
  pool: ValuePool;
  toolCalls: CallBudget;
  /** The calls that may go into it, beyond the first of each target. */
  calls: number;
  onCall(search: QuerySearch): void;
}

interface Step {
  search: QuerySearch;
  /** With none, the search is harvested. */
  queries: JsonObject[];
  results: [JsonObject, ToolResult][];
}

/**
 * Calls tools in rounds, each with values from the rounds before, until every target has a query that overfills a page
 * or nothing is left to try. Other tools are called only while a target needs their values.
 */
export async function collect(hunt: Hunt): Promise<void> {
  const { targets, pool, toolCalls, calls, onCall } = hunt;
  const start = toolCalls.spent;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const left = calls - (toolCalls.spent - start - targets.filter(({ best }) => best).length);
    const steps = stepsIn(round, hunt, left < calls / 2);
    // Each target gets its first call, however small the budget.
    const isOwed = ({ search }: Step): boolean =>
      targets.includes(search) && !search.best && search.tries < TRIES.aRound;
    const room = Math.max(1, Math.floor(left / steps.length));
    const affordable = steps
      .filter((step, n) => isOwed(step) || n < left)
      .map((step) => ({ ...step, queries: step.queries.slice(0, room) }));
    for (const { search } of steps) search.isOutOfCalls = !affordable.some((step) => step.search === search);
    if (affordable.length === 0 && (round >= LATE_ROUND || steps.length > 0)) return;
    await toolCalls.divide(
      affordable,
      ({ search }) => search.tool.name,
      (batch) => Promise.all(batch.map((step) => take(step, onCall))),
      1,
    );
    // In the order of the tools, and not of their answers, so that the next round is the same each time.
    for (const { search, results } of affordable)
      for (const [args, result] of results) pool.add(search.tool, args, result);
  }
}

/** When calls are `scarce`, those that have no query yet go before those that have a small one. */
function stepsIn(round: number, { targets, all, pool }: Hunt, isScarce: boolean): Step[] {
  const lacking = targets.filter((target) => !isContent(target));
  const stuck = lacking.filter(({ best }) => (best?.length ?? 0) < 2);
  const stepsFor = (wanting: QuerySearch[]): Step[] => {
    const related = relatedTo(wanting, all);
    const isStuck =
      round > 0 && wanting.some(({ tool, best }) => looksPaged(tool) && (best?.length ?? 0) < FAIR_LENGTH);
    return all.flatMap((search): Step[] => {
      const { tool, best, tries, isHarvested, isBroken } = search;
      if (
        round >= LATE_ROUND &&
        related.has(search) &&
        best?.overfills &&
        !isHarvested &&
        looksPaged(tool) &&
        wanting.some((each) => each !== search && looksPaged(each.tool))
      )
        return [{ search, queries: [], results: [] }];
      const most = wanting.includes(search)
        ? TRIES.target
        : related.has(search)
          ? TRIES.provider
          : Number(isStuck) * TRIES.unrelated;
      const isNeeded = looksPaged(tool) || (isStuck && related.has(search));
      const room = Math.min(TRIES.aRound, (isNeeded ? most : Math.min(most, TRIES.unpaged)) - tries);
      const queries =
        room > 0 && !isBroken ? nextQueries(search, pool, round, wanting.includes(search)).slice(0, room) : [];
      return queries.length > 0 ? [{ search, queries, results: [] }] : [];
    });
  };
  const urgent = isScarce && stuck.length > 0 ? stepsFor(stuck) : [];
  return urgent.length > 0 ? urgent : stepsFor(lacking);
}

/** The budget ended before the target, or a tool that lists what it needs, had its turn. */
export const isStarved = (target: QuerySearch, all: QuerySearch[]): boolean =>
  target.isOutOfCalls || [...relatedTo([target], all)].some(({ isOutOfCalls }) => isOutOfCalls);

async function take({ search, queries, results }: Step, onCall: Hunt['onCall']): Promise<void> {
  const wasContent = isContent(search);
  try {
    if (queries.length === 0)
      for (const result of await search.harvest()) results.push([search.best?.args ?? {}, result]);
    for (const args of queries) {
      const result = await search.try(args);
      if (result) results.push([args, result]);
      onCall(search);
      if (search.isBroken || (!wasContent && isContent(search))) return;
    }
  } catch (error) {
    if (error instanceof OutOfCalls) search.isOutOfCalls = true;
    else if (error instanceof ServerError) search.failure = { kind: 'blocked', message: error.message, text: '' };
    else throw error;
  }
}

function isContent({ tool, best, finds, tries, isBroken, planned }: QuerySearch): boolean {
  if (isBroken || !best) return isBroken;
  if (best.overfills || tries >= TRIES.parents || (best.args === planned && best.length > 1)) return true;
  if (!looksPaged(tool)) return best.length < 2 || finds.length >= TRIES.toRead || missingArguments(tool).length === 0;
  return best.length >= FAIR_LENGTH && missingArguments(tool).length === 0;
}

function nextQueries(search: QuerySearch, pool: ValuePool, round: number, isTarget: boolean): JsonObject[] {
  const { tool, best, planned } = search;
  const isFresh = (args: JsonObject): boolean => !search.hasTried(args);
  if (planned && isFresh(planned)) return [planned];
  const missing = missingArguments(tool);
  // A letter is the last resort for free text, so the words of other tools come first.
  if (round === 0 && missing.some(({ choices }) => !choices)) return [];
  const own = [
    ...(best ? [] : askedForBy(search)).flatMap((argument) =>
      queriesFor(tool, pool, FIT.likely, [...missing, argument]),
    ),
    ...queriesFor(tool, pool, FIT.likely),
  ].filter((args) => isFresh(args) && (!best || hasSpaces(best.args) || !hasSpaces(args)));
  const isPoor = search.tries > 0 && (best?.length ?? 0) < (isTarget && looksPaged(tool) ? FAIR_LENGTH : 1);
  const base = best?.args ?? (missing.length === 0 ? tool.args : undefined);
  return own.length === 0 && isPoor && base ? widerQueriesFor(tool, base, pool).filter(isFresh) : own;
}

/** A tool that has taken an id takes no title in its place. */
const hasSpaces = (args: JsonObject): boolean => stringsIn(args).some((text) => text.includes(' '));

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
