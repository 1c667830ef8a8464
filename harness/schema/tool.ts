import { type JsonObject, valueAt } from '../common/json.js';
import type { ToolPaging } from '../settings/options.js';
import { type Argument, withValue } from './arguments.js';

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

/** The arguments of a call: the query's, with these values, and with whatever else the schema requires. */
export function argumentsWith({ args, fallbacks }: Tool, values: ArgumentValues = []): JsonObject {
  const chosen = values.reduce((all, [path, value]) => withValue(all, path, value), args);
  return fallbacks.reduce(
    (all, [path, value]) => (valueAt(all, ...path) === undefined ? withValue(all, path, value) : all),
    chosen,
  );
}

/** The required arguments that neither we nor the query supply. */
export function missingArguments(tool: Tool): Argument[] {
  const sent = argumentsWith(tool);
  const missing = tool.arguments.filter(({ isNeeded, path }) => isNeeded && valueAt(sent, ...path) === undefined);
  return missing.filter(({ path }) => path.length === 1 || valueAt(sent, ...path.slice(0, -1)) !== null);
}
