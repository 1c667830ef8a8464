import type { JsonObject } from '../common/json.js';
import { valueAt } from '../common/json.js';
import { isSameArgument } from '../inference/guessers/free-arguments.js';
import type { Argument } from '../schema/arguments.js';
import { dotted, undotted } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import { argumentAt, argumentsWith } from '../schema/tool.js';
import { toolCall } from '../wire/modern.js';
import type { Call } from '../wire/protocol/connection.js';
import { expanded } from './templates.js';

// A list is a first request and a next request, and they may differ. This is the one place that knows how.

/** The request that asks for these arguments: of a tool, of the second tool that takes its cursor, or of a resource. */
export function requestFor(tool: Tool, args: JsonObject, revision: string): Call {
  if (tool.isTemplate) return { method: 'resources/read', params: { uri: expanded(tool.name, args) } };
  const { nextTool } = tool;
  const goesOn = nextTool !== undefined && valueAt(args, ...undotted(tool.paging.cursor ?? '')) !== undefined;
  const { name, definition } = goesOn ? nextTool : tool;
  const own = goesOn ? argumentsWith({ ...nextTool, args: { ...nextTool.args, ...takenBy(nextTool, args) } }) : args;
  return toolCall(revision, { name, args: own }, valueAt(definition, 'inputSchema'));
}

const takenBy = (tool: Tool, args: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(args).filter(([key, value]) => value !== undefined && argumentAt(tool, [key])));

/** Two tools as one, which has the first one's name and arguments, and the second one's cursor. */
export function paired(first: Tool, nextTool: Tool, cursor: Argument): Tool {
  const optional = { ...cursor, isRequired: false, isNeeded: false, default: undefined };
  return {
    ...first,
    nextTool,
    arguments: [...first.arguments.filter((each) => !isSameArgument(each, cursor)), optional],
    paging: { ...first.paging, cursor: dotted(cursor.path), nextTool: nextTool.name },
    usersArgs: [...first.usersArgs, ...nextTool.usersArgs],
  };
}
