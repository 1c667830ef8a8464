import { sample, shuffledSubarray } from 'fast-check';
import { groupsOf, interleaved } from '../common/collections.js';
import { canonicalJson, type JsonObject, valueAt } from '../common/json.js';
import { isSearchText, kindOf } from '../gate/argument-kinds.js';
import { isSameArgument } from '../inference/guessers/free-arguments.js';
import { namedPositions } from '../inference/guessers/position.js';
import { namedSizes } from '../inference/guessers/size.js';
import { type Argument, isClockValue, isTime } from '../schema/arguments.js';
import { type ArgumentValues, argumentAt, missingArguments, type Tool, withValues } from '../schema/tool.js';
import { FIT, fitOf, inTypeOf, isStampOfThing, type Need, needOf } from './values/matching.js';
import { listedValues, plainValuesFor } from './values/plain.js';
import type { ValuePool } from './values/pool.js';
import { nounOf, type SeenItem } from './values/seen.js';

/** Values for some arguments, and how likely they are to be taken and to give many items. */
interface Candidate {
  values: ArgumentValues;
  fit: number;
  count: number;
}

const MOST = { columns: 6, queries: 120, widened: 40 };

/** The arguments that the query leaves open, and that are ours to choose. */
export function optionalArguments(tool: Tool): Argument[] {
  const paging = [...namedPositions(tool), ...namedSizes(tool)].map(({ value }) => value);
  // An optional object is left out whole, unless the query has it already.
  const isInReach = ({ path }: Argument): boolean =>
    path.length === 1 ||
    argumentAt(tool, path.slice(0, -1))?.isNeeded === true ||
    valueAt(tool.args, ...path.slice(0, -1)) !== undefined;
  return tool.arguments.filter(
    (argument) =>
      !argument.hasProperties &&
      isInReach(argument) &&
      valueAt(tool.args, ...argument.path) === undefined &&
      kindOf(argument) !== 'user only' &&
      !paging.some(
        (slot) => isSameArgument(slot, argument) || isSameArgument(slot, { path: argument.path.slice(0, -1) }),
      ),
  );
}

/** Queries that give the tool all that it requires, the likeliest first. `leastFit` keeps out values that fit badly. */
export function queriesFor(
  tool: Tool,
  pool: ValuePool,
  leastFit: number,
  required = missingArguments(tool),
): JsonObject[] {
  if (required.some((argument) => kindOf(argument) === 'user only')) return [];
  const isPlain = (argument: Argument): boolean =>
    listedValues(argument).length > 0 ||
    isSearchText(argument) ||
    (isTime(argument) && !isStampOfThing(argument)) ||
    ((pool.columnsFor(needOf(tool, argument))[0]?.fit ?? 0) < FIT.likely &&
      !isStampOfThing(argument) &&
      plainValuesFor(tool, argument, pool).length > 0);
  const linked = required.filter((argument) => !isPlain(argument)).map((argument) => needOf(tool, argument));
  const choices: ArgumentValues[][] = [
    linkedCandidates(tool, linked, pool, leastFit).map(({ values }) => values),
    ...required
      .filter(isPlain)
      .map((argument) => plainValuesFor(tool, argument, pool).map((value): ArgumentValues => [[argument.path, value]])),
  ];
  return choices.reduce<ArgumentValues[]>(combined, [[]]).map((values) => withValues(tool.args, values));
}

/** A schema may leave optional what the tool still needs, or its default may hide most items. Each of these sets one more. */
export function widerQueriesFor(tool: Tool, base: JsonObject, pool: ValuePool): JsonObject[] {
  const based = { ...tool, args: base };
  const each = optionalArguments(based)
    .slice(0, MOST.widened)
    .map((argument) => queriesFor(based, pool, FIT.likely + 10, [argument]));
  return interleaved(each.map((queries) => queries.slice(0, MOST.columns)));
}

/** The pairs of the two, those of early members first. */
function combined(left: ArgumentValues[], right: ArgumentValues[]): ArgumentValues[] {
  const pairs = left.flatMap((a, i) => right.map((b, j) => ({ values: [...a, ...b], rank: i + j })));
  return pairs
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST.queries)
    .map(({ values }) => values);
}

/** Each value brings the rest of its item, so that an owner goes with a repository. What the item lacks comes from elsewhere. */
function linkedCandidates(tool: Tool, needs: Need[], pool: ValuePool, leastFit: number): Candidate[] {
  if (needs.length === 0) return [{ values: [], fit: 0, count: 0 }];
  const noun = nounOf(tool.name);
  const anchors = needs.map((need) =>
    pool
      .columnsFor(need)
      .filter(({ fit }) => fit >= leastFit)
      .slice(0, MOST.columns)
      .flatMap(({ column, fit }) =>
        likelyLargeFirst(column.cells, pool.seed).flatMap(({ value, item }) => {
          const typed = inTypeOf(need.argument, value);
          const isFit =
            (!isStampOfThing(need.argument) || isClockValue(value)) &&
            pool.mayGo(tool, need.argument, typed, { ...column, tool: column.source, isListed: item.isListed });
          return isFit ? [{ value: typed, fit, item, source: column.source }] : [];
        }),
      ),
  );
  const candidates = anchors.flatMap((cells, at) =>
    cells.flatMap((cell, n): Candidate[] => {
      const found = needs.map((need, other) => {
        if (other === at) return cell;
        const stranger = anchors[other]?.[n % Math.min(3, anchors[other].length)];
        return valueInItem(tool, need, cell, pool) ?? (stranger && { ...stranger, fit: stranger.fit / 2 });
      });
      if (!found.every((each) => each !== undefined)) return [];
      const values: ArgumentValues = found.map(({ value }, other) => [(needs[other] as Need).argument.path, value]);
      return [{ values, fit: Math.min(...found.map(({ fit }) => fit)), count: countHintOf(cell.item, noun) }];
    }),
  );
  // Among values that fit about as well, the one that is said to have the most comes first, and one with none last.
  const ranked = candidates.sort((a, b) => tier(b) - tier(a) || b.count - a.count || b.fit - a.fit);
  const distinct = groupsOf(ranked, ({ values }) => canonicalJson(values)).map(([first]) => first);
  return inTurns(distinct).slice(0, MOST.queries);
}

const tier = ({ fit }: Candidate): number => (fit > FIT.sameThing ? 2 : Number(fit >= FIT.likely));

/** With no count to go by, a guess may have the wrong field, so each degree of fit gets its turn early. */
function inTurns(ranked: Candidate[]): Candidate[] {
  const groups = groupsOf(ranked, ({ fit }) => Math.min(fit, FIT.sameThing));
  const firsts = groups.map(([first]) => first);
  return [...new Set([...(groups[0] ?? []).slice(0, 4), ...firsts, ...ranked])];
}

/** With no count to go by: the first and the last of a list, their neighbours, and then others by the seed. */
function likelyLargeFirst<T>(all: T[], seed: number): T[] {
  const ends = [0, -1, 1, -2].flatMap((place) => all.at(place) ?? []);
  const [others = []] = sample(shuffledSubarray(all, { minLength: all.length }), { seed, numRuns: 1 });
  return [...new Set([...ends, ...others])];
}

function valueInItem(
  tool: Tool,
  need: Need,
  { item: { noun, values, isListed }, source }: { item: SeenItem; source: string },
  pool: ValuePool,
): { value: unknown; fit: number } | undefined {
  const fitted = values.map((seen) => ({
    seen,
    value: inTypeOf(need.argument, seen.value),
    // What the call itself was sent under this name is known to be right.
    fit:
      seen.isContext && seen.words.length > 1 && seen.words.join() === need.words.join()
        ? FIT.sameName + 2
        : fitOf(need, seen, noun, source),
  }));
  return fitted
    .filter(({ fit }) => fit >= FIT.likely)
    .sort((a, b) => b.fit - a.fit)
    .find(({ seen, value }) => pool.mayGo(tool, need.argument, value, { ...seen, noun, isListed, tool: source }));
}

/** How many of `noun` the item says that it has, as in `reply_count`. One that does not say ranks just above one with none. */
function countHintOf({ values }: SeenItem, noun: string): number {
  const numbers = values.filter(
    ({ value, words }) => /^\d{1,9}$/.test(String(value)) && !/^(id|number)$/.test(words.at(-1) ?? ''),
  );
  const own = numbers.filter(({ words }) => words.includes(noun));
  const counts =
    own.length > 0
      ? own
      : numbers.filter(({ words }) => words.some((word) => /^(count|total|num|size|length)$/.test(word)));
  return counts.length === 0 ? 0.5 : Math.max(...counts.map(({ value }) => Number(value)));
}
