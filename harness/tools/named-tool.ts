import { ServerError } from '../common/errors.js';
import { didYouMean, quote } from '../common/text.js';
import { isCalled, NEEDS_TASK, needsTask } from '../gate/consent.js';
import { toolOf } from '../inference/tool-of.js';
import type { Failure } from '../paging/paged-list.js';
import type { Tool } from '../schema/tool.js';
import type { ToolOptions } from '../settings/options.js';
import type { Roster } from './roster.js';

/** The tool that the user has named, if we may call it. */
export function namedTool(roster: Roster, options: ToolOptions, failure: Failure | undefined): Tool {
  const { name } = options;
  const listed = roster.get(name);
  if (!listed && failure) throw new ServerError(`On tools/list, the server ${failure.message}.`);
  if (roster.size === 0) throw new ServerError('The server declares no tools.');
  if (!listed)
    throw new ServerError(
      `The server has no tool ${quote(name)}.${didYouMean(name, [...roster.keys()].slice(0, 1000))}`,
    );
  const { tool, consent } = listed;
  if (needsTask(tool.definition)) throw new ServerError(`The tool ${name} was not checked: it ${NEEDS_TASK}.`);
  if (!isCalled(consent))
    throw new ServerError(
      `The tool ${name} is not marked readOnlyHint: true, so it was not called. If calling it many times is safe, add --allow-writes.`,
    );
  const args = { ...tool.args, ...options.args };
  const paging = { ...tool.paging, ...options.paging };
  // The cursor of a pair is an argument of its second tool.
  const own = toolOf(
    { name, args, paging: paging.nextTool ? { ...paging, cursor: undefined } : paging },
    tool.definition,
    tool.allowsTrials,
  );
  return { ...own, paging, usersArgs: [args, ...tool.usersArgs], isTemplate: tool.isTemplate };
}
