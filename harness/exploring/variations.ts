import { shuffledSubarray } from 'fast-check';
import { groupsOf, interleaved } from '../common/collections.js';
import type { JsonObject } from '../common/json.js';
import { canonicalJson, valueAt } from '../common/json.js';
import { isSameArgument } from '../inference/guessers/free-arguments.js';
import { isSortField, sortValuesOf } from '../inference/guessers/orders.js';
import type { PagingInputs } from '../inference/model.js';
import type { Argument } from '../schema/arguments.js';
import { isTime } from '../schema/arguments.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import type { Settings } from '../settings/settings.js';
import { generate } from '../workloads/generate.js';
import { optionalArguments, queriesFor } from './queries.js';
import { FIT } from './values/matching.js';
import { listedValues } from './values/plain.js';
import type { ValuePool } from './values/pool.js';
import { fieldsShownBy, valuesToTry } from './values/shown.js';

/** What is known of a tool when its main query has been walked. */
export interface MainQuery {
  /** With only the user's arguments, which stay as they are. */
  tool: Tool;
  args: JsonObject;
  inputs: PagingInputs;
  items: unknown[];
}

interface ArgumentChanges {
  argument: Argument;
  changes: ArgumentValues[];
}

const MOST = { linked: 3, otherQueries: 2, pairs: 80, pairedArguments: 40 };

/** For each argument that is ours to choose, the other values that it may get. */
export function changesOf({ tool, args, inputs, items }: MainQuery, pool: ValuePool): ArgumentChanges[] {
  const shown = fieldsShownBy(items, pool);
  const open = optionalArguments(tool).filter(
    (argument) => ![inputs.position, inputs.size].some((slot) => isSameArgument(argument, slot)),
  );
  const all = open.map((argument) => {
    const own = valuesToTry(tool, argument, shown, pool);
    const mayLink = own.length === 0 && !argument.isNeeded && !isTime(argument) && listedValues(argument).length === 0;
    const leastFit = isSortField(argument) ? FIT.likely : FIT.sameThing - 15;
    const linked = mayLink ? queriesFor(tool, pool, leastFit, [argument]).slice(0, MOST.linked) : [];
    // A switch that is left out is off, unless the schema says otherwise.
    const current = canonicalJson(valueAt(args, ...argument.path) ?? argument.default ?? false);
    const values = [...own, ...linked.map((query) => valueAt(query, ...argument.path))].filter(
      (value) => canonicalJson(value) !== current,
    );
    return { argument, changes: values.map((value): ArgumentValues => [[argument.path, value]]) };
  });
  return all.filter(({ changes }) => changes.length > 0);
}

/** The changes to the main query, in the order in which to try them: single arguments, the `others`, sort orders, and then pairs. */
export function variationsOf(
  main: MainQuery,
  others: JsonObject[],
  pool: ValuePool,
  settings: Settings,
): ArgumentValues[] {
  const byArgument = changesOf(main, pool);
  const singles = interleaved(byArgument.map(({ changes }) => changes));
  const otherQueries = others
    .map((query) => changesBetween(main.tool, main.args, query))
    .filter(({ length }) => length > 0);
  const shuffled = <T>(all: T[]): T[] =>
    generate(shuffledSubarray(all, { minLength: all.length }), { settings }, 1)[0] ?? [];
  const sorting = byArgument.filter(({ argument }) => sortValuesOf(argument).length > 0);
  const isSort = ([a, b]: [ArgumentChanges, ArgumentChanges]): boolean =>
    sorting.includes(a) && sorting.includes(b) && isSortField(a.argument) !== isSortField(b.argument);
  const meeting = pairsAmong(shuffled(byArgument).slice(0, MOST.pairedArguments)).filter((pair) => !isSort(pair));
  // Each two arguments meet once before any two meet again.
  const drawn = interleaved(
    shuffled(meeting)
      .slice(0, MOST.pairs)
      .map((pair) => shuffled(together(pair))),
  );
  const all = [
    ...singles.slice(0, byArgument.length),
    ...otherQueries.slice(0, MOST.otherQueries),
    ...singles.slice(byArgument.length),
    ...pairsAmong(sorting).filter(isSort).flatMap(together),
    ...drawn.slice(0, MOST.pairs),
  ];
  return groupsOf(all, canonicalJson).map(([first]) => first);
}

const pairsAmong = <T>(all: T[]): [T, T][] => all.flatMap((a, n) => all.slice(n + 1).map((b): [T, T] => [a, b]));

const together = ([a, b]: [ArgumentChanges, ArgumentChanges]): ArgumentValues[] =>
  a.changes.flatMap((first) => b.changes.map((second) => [...first, ...second]));

const changesBetween = (tool: Tool, args: JsonObject, other: JsonObject): ArgumentValues =>
  tool.arguments
    .filter(
      ({ path, hasProperties }) =>
        !hasProperties && canonicalJson(valueAt(args, ...path)) !== canonicalJson(valueAt(other, ...path)),
    )
    .map(({ path }) => [path, valueAt(other, ...path)]);
