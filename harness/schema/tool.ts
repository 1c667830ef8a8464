import { isObject, type JsonObject, valueAt } from '../common/json.js';
import type { ToolPaging } from '../settings/options.js';
import { type Argument, withValue } from './arguments.js';

/** One tool, with the arguments of one query. */
export interface Tool {
  name: string;
  definition: unknown;
  description: string;
  arguments: Argument[];
  args: JsonObject;
  /** The values that the user gave, or planned. */
  usersArgs: JsonObject[];
  paging: ToolPaging;
  /** What a required argument is sent where nobody has chosen a value. */
  fallbacks: ArgumentValues;
  /** Only a tool that is read-only, by its own word or the user's, is sent arguments that we have guessed. */
  allowsTrials: boolean;
  /** The second tool that takes its cursor. */
  nextTool?: Tool;
  /** It is a resource template, whose variables are its arguments. */
  isTemplate?: boolean;
}

/** Undefined takes a value away. */
export type ArgumentValues = [path: string[], value: unknown][];

/** The arguments of a call: the query's, with these values, and with whatever else the schema requires. */
export function argumentsWith({ args, fallbacks }: Tool, values: ArgumentValues = []): JsonObject {
  const chosen = withValues(args, values);
  const isDue = (all: JsonObject, path: string[]): boolean =>
    valueAt(all, ...path) === undefined && isObject(valueAt(all, ...path.slice(0, -1)));
  return fallbacks.reduce((all, [path, value]) => (isDue(all, path) ? withValue(all, path, value) : all), chosen);
}

/** The required arguments that neither we nor the query supply. */
export function missingArguments(tool: Tool): Argument[] {
  const sent = argumentsWith(tool);
  const missing = tool.arguments.filter(({ isNeeded, path }) => isNeeded && valueAt(sent, ...path) === undefined);
  return missing.filter(({ path }) => path.length === 1 || valueAt(sent, ...path.slice(0, -1)) !== null);
}

export const argumentAt = (tool: Tool, path: string[]): Argument | undefined =>
  tool.arguments.find((each) => each.path.length === path.length && each.path.every((key, n) => key === path[n]));

export const withValues = (args: JsonObject, values: ArgumentValues): JsonObject =>
  values.reduce((all, [path, value]) => withValue(all, path, value), args);
