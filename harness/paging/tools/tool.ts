import { type JsonObject, valueAt } from '../../json.js';
import type { ToolOptions, ToolPaging } from '../../options.js';
import { type Argument, argumentsOf, inOwnType, mayBeNumber, withValue } from './arguments.js';
import { namedPositions } from './guessers/position.js';
import { namedSizes } from './guessers/size.js';
import type { PagingInputs } from './model.js';
import { dotted, wordsOf } from './names.js';
import { nearestSize, sizeRange } from './sizes.js';

/** One tool, with the arguments of one query. */
export interface Tool {
  name: string;
  definition: unknown;
  description: string;
  arguments: Argument[];
  args: JsonObject;
  paging: ToolPaging;
  /** What a required argument is sent where nobody has chosen a value. */
  fallbacks: ArgumentValues;
  /** Only a tool that is read-only, by its own word or the user's, is sent arguments that we have guessed. */
  allowsTrials: boolean;
}

/** Undefined takes a value away. */
export type ArgumentValues = [path: string[], value: unknown][];

const SIZE_IF_REQUIRED = 10;
const AMOUNT = /^(rows|last|num|n|numafter|numbefore)$/;

export function toolOf(
  { name, args = {}, paging = {} }: ToolOptions,
  definition: unknown,
  allowsTrials: boolean,
): Tool {
  const stated = valueAt(definition, 'description');
  const description = typeof stated === 'string' ? stated : '';
  const tool: Tool = {
    name,
    definition,
    description,
    arguments: argumentsOf(valueAt(definition, 'inputSchema'), description),
    args,
    paging,
    fallbacks: [],
    allowsTrials,
  };
  return { ...tool, fallbacks: fallbacksOf(tool) };
}

function fallbacksOf(tool: Tool): ArgumentValues {
  const starts = new Map<string, unknown>();
  for (const { value: size } of namedSizes(tool))
    starts.set(dotted(size.path), nearestSize(sizeRange(size, {}), SIZE_IF_REQUIRED));
  for (const { value: position, basis } of namedPositions(tool).reverse()) {
    const { path, style, origin, isNullable } = position;
    if (style !== 'cursor') starts.set(dotted(path), origin);
    else if (basis !== 'likely') starts.set(dotted(path), isNullable ? null : '');
  }
  return tool.arguments.flatMap((argument): ArgumentValues => {
    const { path, isRequired, isNeeded, hasProperties, choices } = argument;
    const start = starts.get(dotted(path));
    if (!isRequired || (!isNeeded && start === undefined)) return [];
    const sole = choices?.length === 1 ? choices[0] : undefined;
    const value = [argument.default, start, sole, hasProperties ? {} : undefined].find((each) => each !== undefined);
    return value === undefined ? [] : [[path, start === undefined ? value : inOwnType(argument, value)]];
  });
}

/** The arguments of a call: the query's, with these values, and with whatever else the schema requires. */
export function argumentsWith({ args, fallbacks }: Tool, values: ArgumentValues = []): JsonObject {
  const chosen = values.reduce((all, [path, value]) => withValue(all, path, value), args);
  return fallbacks.reduce(
    (all, [path, value]) => (valueAt(all, ...path) === undefined ? withValue(all, path, value) : all),
    chosen,
  );
}

/** What the paging arguments are for a page. Both the position and the size may be left open. */
export function pagingValues({ position, size: slot }: PagingInputs, at: unknown, size?: number): ArgumentValues {
  const values: ArgumentValues = [];
  if (position?.style === 'cursor') values.push([position.path, at === undefined ? position.first : at]);
  else if (position) {
    const start = position.isRequired ? position.origin : undefined;
    values.push([position.path, inOwnType(position, at === undefined ? start : at)]);
  }
  if (!slot) return values;
  const skipped = position?.style === 'offset' && typeof at === 'number' ? Math.floor(at) - position.origin : 0;
  const value = size === undefined || slot.endShift === undefined ? size : skipped + size + slot.endShift;
  return [...values, [slot.path, inOwnType(slot, value)]];
}

/** The required arguments that neither we nor the query supply. */
export function missingArguments(tool: Tool): Argument[] {
  const sent = argumentsWith(tool);
  const missing = tool.arguments.filter(({ isNeeded, path }) => isNeeded && valueAt(sent, ...path) === undefined);
  return missing.filter(({ path }) => path.length === 1 || valueAt(sent, ...path.slice(0, -1)) !== null);
}

/** It has a position, or a size alone. */
export const looksPaged = (tool: Tool): boolean =>
  namedSizes(tool).some(({ value }) => value.endShift === undefined) ||
  hasAnchor(tool) ||
  namedPositions(tool).some(
    ({ value, basis }) =>
      basis !== 'likely' || !((AMBIGUOUS_ALONE.test(value.name) && !hasAmount(tool)) || isChanging(tool)),
  );

/** The `last_commit_id` of `update_file` is no position. */
const isChanging = ({ name }: Tool): boolean =>
  wordsOf(name).some((word) => /^(create|update|delete|move|copy|drag|transfer|merge)$/.test(word)) &&
  !wordsOf(name).some((word) => /^(list|get|search)$/.test(word));

/** These are a size only beside a position, as in `start` and `rows`, or `last` and `before`. */
const hasAmount = (tool: Tool): boolean =>
  tool.arguments.some((argument) => mayBeNumber(argument) && (AMOUNT.test(argument.name) || isLastRow(argument)));

const isLastRow = ({ name, description = '' }: Argument): boolean =>
  name === 'to' && /\b(row|index|line)\b/i.test(description);

const hasAnchor = (tool: Tool): boolean => tool.arguments.some(({ name }) => name === 'anchor') && hasAmount(tool);

/** With no size beside them, these are far more often a time, a place or a sender. */
const AMBIGUOUS_ALONE = /^(start|from|begin|position|index|before|after|since)$/;
