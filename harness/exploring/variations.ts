import { shuffledSubarray } from 'fast-check';
import { groupsOf, interleaved } from '../common/collections.js';
import { canonicalJson, type JsonObject, valueAt } from '../common/json.js';
import { isSameArgument } from '../inference/guessers/free-arguments.js';
import { isSortField, sortValuesOf } from '../inference/guessers/orders.js';
import type { PagingInputs } from '../inference/model.js';
import { isTime } from '../schema/arguments.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import type { Settings } from '../settings/settings.js';
import { generate } from '../workloads/generate.js';
import { optionalArguments, queriesFor } from './queries.js';
import { FIT } from './values/matching.js';
import { listedValues } from './values/plain.js';
import type { ValuePool } from './values/pool.js';
import { valuesIn } from './values/seen.js';
import { unlistedValues } from './values/shown.js';
import { valuesInLine } from './values/text.js';

/** What is known of a tool when its main query has been walked. */
export interface MainQuery {
  /** With only the user's arguments, which stay as they are. */
  tool: Tool;
  args: JsonObject;
  inputs: PagingInputs;
  items: unknown[];
  /** Other queries that were served, the longest first. */
  others: JsonObject[];
}

const MOST = { listed: 12, linked: 3, otherQueries: 2, pairs: 80 };

/** The changes to the main query, in the order in which to try them: single arguments, sort orders, and then pairs. */
export function variationsOf(main: MainQuery, pool: ValuePool, settings: Settings): ArgumentValues[] {
  const { tool, args, inputs, items } = main;
  const seen = items.map((item) => [
    ...valuesIn(item),
    ...valuesInLine(String(valueAt(item, 'text') ?? '').slice(0, 400)),
  ]);
  const open = optionalArguments(tool).filter(
    (argument) => ![inputs.position, inputs.size].some((slot) => isSameArgument(argument, slot)),
  );
  const byArgument = open.map((argument) => {
    const current = valueAt(args, ...argument.path) ?? argument.default;
    const listed = listedValues(argument).slice(0, MOST.listed);
    const values = listed.length > 0 || argument.isNeeded ? listed : unlistedValues(argument, seen, items);
    const linked =
      values.length > 0 || argument.isNeeded || isTime(argument)
        ? []
        : queriesFor(tool, pool, isSortField(argument) ? FIT.likely : FIT.sameThing - 15, [argument]).slice(
            0,
            MOST.linked,
          );
    const all = [...values, ...linked.map((query) => valueAt(query, ...argument.path))];
    // A switch that is left out is off, unless the schema says otherwise.
    const changes = all.filter((value) => canonicalJson(value) !== canonicalJson(current ?? false));
    return { argument, changes: changes.map((value): ArgumentValues => [[argument.path, value]]) };
  });
  const singles = interleaved(byArgument.map(({ changes }) => changes));
  const others = main.others.map((query) => changesBetween(tool, args, query)).filter(({ length }) => length > 0);

  const pairs = byArgument.flatMap((a, n) =>
    byArgument.slice(n + 1).map((b) => ({
      isSort:
        [a, b].every(({ argument }) => sortValuesOf(argument).length > 0) &&
        isSortField(a.argument) !== isSortField(b.argument),
      changes: a.changes.flatMap((first) => b.changes.map((second) => [...first, ...second])),
    })),
  );
  const shuffled = <T>(all: T[]): T[] =>
    generate(shuffledSubarray(all, { minLength: all.length }), { settings }, 1)[0] ?? [];
  // Each two arguments meet once before any two meet again.
  const drawn = interleaved(
    shuffled(pairs.filter(({ isSort, changes }) => !isSort && changes.length > 0).slice(0, MOST.pairs * 10)).map(
      ({ changes }) => shuffled(changes),
    ),
  );
  const sorts = pairs.filter(({ isSort }) => isSort).flatMap(({ changes }) => changes);
  const all = [
    ...singles.slice(0, byArgument.length),
    ...others.slice(0, MOST.otherQueries),
    ...singles.slice(byArgument.length),
    ...sorts,
    ...drawn.slice(0, MOST.pairs),
  ];
  return groupsOf(all, canonicalJson).map(([first]) => first);
}

const changesBetween = (tool: Tool, args: JsonObject, other: JsonObject): ArgumentValues =>
  tool.arguments
    .filter(
      ({ path, hasProperties }) =>
        !hasProperties && canonicalJson(valueAt(args, ...path)) !== canonicalJson(valueAt(other, ...path)),
    )
    .map(({ path }) => [path, valueAt(other, ...path)]);
