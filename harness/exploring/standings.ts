import type { ServerError } from '../errors.js';
import { canonicalJson, type JsonObject } from '../json.js';
import { Doubt } from '../paging/tools/doubt.js';
import { dotted } from '../paging/tools/names.js';
import { isForUserAlone } from '../paging/tools/sensitive.js';
import { missingArguments } from '../paging/tools/tool.js';
import type { Prospect } from './prospect.js';
import { queriesFor } from './queries.js';
import { flagFor, type Standing } from './roster.js';
import { OUT_OF_CALLS, onePage, type Target } from './target.js';
import { FIT } from './values/matching.js';
import type { ValuePool } from './values/pool.js';

// Why a tool that exploring set out to check has no list, and what the user can do about it.

export function lackOfArguments(
  { tool }: Target,
  prospect: Prospect | undefined,
  pool: ValuePool,
  flag: string,
): Standing {
  const missing = missingArguments(tool);
  if (prospect?.isOutOfCalls && !missing.some(isForUserAlone)) return OUT_OF_CALLS;
  const names = (some: typeof missing): string => some.map(({ path }) => dotted(path)).join(' and ');
  const unlisted = missing.filter((argument) => queriesFor(tool, pool, FIT.likely, [argument]).length === 0);
  const cause = missing.some(isForUserAlone)
    ? `Only you may choose its ${names(missing.filter(isForUserAlone))}, since that is an address, a secret or code`
    : prospect?.failure
      ? `No value that we found for ${names(missing)} was taken: the server ${prospect.failure.message}`
      : `No tool that may be called lists a value for ${names(unlisted.length > 0 ? unlisted : missing)}`;
  return { status: 'no-arguments', reason: `${cause}. Give ${flagFor('--tool', tool.name)} ${flag}.` };
}

export function standingAfter(error: ServerError, name: string, args: JsonObject): Standing {
  const about = error instanceof Doubt ? error.about : 'paging';
  if (about === 'empty result') return onePage(name, 'Its result is empty');
  if (about === 'first call')
    return {
      status: 'no-arguments',
      reason: `${error.message} Give ${flagFor('--tool', name)} with --tool-args, or a --setup call.`,
    };
  const query = Object.keys(args).length > 0 ? ` ${flagFor('--tool-args', canonicalJson(args))}` : '';
  return { status: 'not-understood', reason: `${error.message} That goes after ${flagFor('--tool', name)}${query}.` };
}
