import type { ServerError } from '../common/errors.js';
import { canonicalJson, valueAt } from '../common/json.js';
import { flagFor } from '../common/shells.js';
import { kindOf } from '../gate/argument-kinds.js';
import { NotAllowed } from '../gate/gate.js';
import { Doubt } from '../inference/doubt.js';
import type { Failure } from '../paging/paged-list.js';
import type { Argument } from '../schema/arguments.js';
import { dotted } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import { missingArguments } from '../schema/tool.js';
import type { Settings } from '../settings/settings.js';
import { flagsForArguments } from '../tools/given-values.js';
import { queriesFor } from './queries.js';
import type { Coverage, Target } from './target.js';
import { FIT } from './values/matching.js';
import type { ValuePool } from './values/pool.js';

// Why a tool that exploring set out to check has no list, and what the user can do about it.

export const outOfCalls = ({ toolCalls }: Settings, before = 'it was walked'): Coverage => ({
  status: 'out-of-calls',
  reason: `The calls ran out before ${before}. ${toolCalls.adviceFor('main')}`,
});

export function onePage(tool: Tool, found: string): Coverage {
  const needed = tool.arguments.filter(({ isNeeded, path }) => isNeeded && valueAt(tool.args, ...path) !== undefined);
  const query = needed.length > 0 ? flagsForArguments(tool, needed) : flagFor('--arg', `${tool.name}.NAME=VALUE`);
  return { status: 'one-page', reason: `${found}. Give it more data, or a query that has more with ${query}.` };
}

/** Undefined for a failure that says nothing about the tool itself. */
export function afterGraveFailure(name: string, { kind, message }: Failure): Coverage | undefined {
  const toSkip = `To leave it out, add ${flagFor('--skip-tool', name)}.`;
  if (kind === 'down') return { status: 'crashed', reason: `On a call of it, the server ${message}. ${toSkip}` };
  if (kind === 'timeout')
    return {
      status: 'no-answer',
      reason: `On a call of it, the server ${message}. If it is slow, raise --timeout. ${toSkip}`,
    };
  return undefined;
}

export function lackOfArguments({ tool, search }: Target, pool: ValuePool, settings: Settings): Coverage {
  const missing = missingArguments(tool);
  const usersOwn = missing.filter((argument) => kindOf(argument) === 'user only');
  if (search?.isOutOfCalls && usersOwn.length === 0) return outOfCalls(settings);
  const names = (some: Argument[]): string => some.map(({ path }) => dotted(path)).join(' and ');
  const unlisted = missing.filter((argument) => queriesFor(tool, pool, FIT.likely, [argument]).length === 0);
  const lacking = unlisted.length > 0 ? unlisted : missing;
  const cause =
    usersOwn.length > 0
      ? `Only you may choose its ${names(usersOwn)}, since that is an address, a secret, code or an object`
      : search?.failure
        ? `No value that we found for ${names(missing)} was taken: the server ${search.failure.message}`
        : `We found no value that may be sent as ${names(lacking)}`;
  return { status: 'no-arguments', reason: `${cause}. Give ${flagsForArguments(tool, lacking)}.` };
}

export function shortfallAfter(error: ServerError, tool: Tool): Coverage {
  const { name, args } = tool;
  if (error instanceof NotAllowed) return { status: 'not-allowed', reason: error.message };
  const { about, failure } = error instanceof Doubt ? error : { about: 'paging', failure: undefined };
  if (about === 'empty result') return onePage(tool, 'Its result is empty');
  if (failure) {
    const reason = `${error.message} Give ${flagFor('--arg', `${name}.NAME=VALUE`)}, or a --setup call.`;
    return afterGraveFailure(name, failure) ?? { status: 'no-arguments', reason };
  }
  const query = Object.keys(args).length > 0 ? ` ${flagFor('--tool-args', canonicalJson(args))}` : '';
  return { status: 'not-understood', reason: `${error.message} That goes after ${flagFor('--tool', name)}${query}.` };
}
