import { consentFor, isCalled, matchesAny, mayBeVouchedFor } from '../gate/consent.js';
import { isForUserAlone } from '../gate/user-only.js';
import type { RunReport } from '../report/report.js';
import { withValue } from '../schema/arguments.js';
import { missingArguments } from '../schema/tool.js';
import { factsOf } from '../tools/roster.js';
import type { Commands } from './commands.js';
import type { Run } from './run.js';

/** The commands that reach the tools which a run left out. Each runs as it stands, but for the values marked "…". */
export function suggestionsFor(
  { pagedTools, connection }: Run,
  { lists, coverage = [] }: Pick<RunReport, 'lists' | 'coverage'>,
  commands: Commands,
): Pick<RunReport, 'pagedTools' | 'allToolsCommand'> {
  const { settings } = connection.context;
  const tools = [...pagedTools].flatMap(([name, { safety, tool }]) => {
    const missing = missingArguments(tool);
    const facts = factsOf(tool, safety);
    const { status = 'not-allowed' } = coverage.find(({ tool }) => tool === name) ?? {};
    const wasCalled =
      lists.some(({ tool }) => tool === name) || (status !== 'not-allowed' && status !== 'no-arguments');
    if (wasCalled || matchesAny(settings.skipTools, name)) return [];

    const allowed = isCalled(consentFor(facts, settings));
    const marked = settings.explore && status === 'no-arguments' ? missing : missing.filter(isForUserAlone);
    const args = marked.length > 0 ? marked.reduce((all, { path }) => withValue(all, path, '…'), {}) : undefined;
    // As a glob, such a name would vouch for other tools too.
    const isOffered = allowed || (mayBeVouchedFor(facts) && !/[*?]/.test(name));
    const options = { explore: !allowed || missing.length > marked.length, vouch: !allowed };
    return [
      { name, command: isOffered ? commands.checkTool({ name, args }, options) : '', isInReach: allowed && !args },
    ];
  });
  const wouldCheckMore = !settings.explore && tools.some(({ isInReach }) => isInReach);
  return {
    pagedTools: tools.map(({ name, command }) => ({ name, command })),
    allToolsCommand: (wouldCheckMore && commands.explore()) || undefined,
  };
}
