import { ServerError } from '../common/errors.js';
import { usersShell } from '../common/shells.js';
import { didYouMean, quote } from '../common/text.js';
import { isAllowed, needsTask } from '../gate/consent.js';
import { toolOf } from '../inference/tool-of.js';
import { withValue } from '../schema/arguments.js';
import { missingArguments, type Tool } from '../schema/tool.js';
import type { ToolOptions } from '../settings/options.js';
import type { Connection } from '../wire/protocol/connection.js';
import type { Catalogue } from './catalogue.js';

export const NEEDS_TASK =
  'can be called only as a task (execution.taskSupport is "required"), and we make only plain calls';

/** The tool that the user has named, if we may call it. */
export function namedTool(
  { tools, failure }: Catalogue,
  options: ToolOptions,
  { context: { settings } }: Connection,
): Tool {
  const { name } = options;
  const listed = tools.get(name);
  if (!listed && failure) throw new ServerError(`On tools/list, the server ${failure.message}.`);
  if (!listed)
    throw new ServerError(
      `The server has no tool ${quote(name)}.${didYouMean(name, [...tools.keys()].slice(0, 1000))}`,
    );
  if (needsTask(listed.definition)) throw new ServerError(`The tool ${name} was not checked: it ${NEEDS_TASK}.`);
  const isReadOnly = isAllowed(name, listed.safety, settings);
  if (isReadOnly || settings.allowWrites) return toolOf(options, listed.definition, isReadOnly);
  throw new ServerError(
    `The tool ${name} is not marked readOnlyHint: true, so it was not called. If calling it many times is safe, add --allow-writes.`,
  );
}

/** The flag that gives what the tool lacks. Undefined if it lacks nothing. */
export function flagForMissing(tool: Tool): string | undefined {
  const missing = missingArguments(tool);
  const example = missing.reduce((args, { path }) => withValue(args, path, '…'), {});
  return missing.length > 0 ? `--tool-args ${usersShell().word(JSON.stringify(example))}` : undefined;
}
