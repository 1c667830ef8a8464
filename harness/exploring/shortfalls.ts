import type { ServerError } from '../common/errors.js';
import { canonicalJson, type JsonObject } from '../common/json.js';
import { isForUserAlone } from '../gate/sensitive.js';
import { Doubt } from '../inference/doubt.js';
import { dotted } from '../schema/names.js';
import { missingArguments } from '../schema/tool.js';
import { queriesFor } from './queries.js';
import type { QuerySearch } from './query-search.js';
import { type Coverage, flagFor } from './roster.js';
import { OUT_OF_CALLS, onePage, type Target } from './target.js';
import { FIT } from './values/matching.js';
import type { ValuePool } from './values/pool.js';

// Why a tool that exploring set out to check has no list, and what the user can do about it.

export function lackOfArguments(
  { tool }: Target,
  search: QuerySearch | undefined,
  pool: ValuePool,
  flag: string,
): Coverage {
  const missing = missingArguments(tool);
  if (search?.isOutOfCalls && !missing.some(isForUserAlone)) return OUT_OF_CALLS;
  const names = (some: typeof missing): string => some.map(({ path }) => dotted(path)).join(' and ');
  const unlisted = missing.filter((argument) => queriesFor(tool, pool, FIT.likely, [argument]).length === 0);
  const cause = missing.some(isForUserAlone)
    ? `Only you may choose its ${names(missing.filter(isForUserAlone))}, since that is an address, a secret or code`
    : search?.failure
      ? `No value that we found for ${names(missing)} was taken: the server ${search.failure.message}`
      : `No tool that may be called lists a value for ${names(unlisted.length > 0 ? unlisted : missing)}`;
  return { status: 'no-arguments', reason: `${cause}. Give ${flagFor('--tool', tool.name)} ${flag}.` };
}

export function shortfallAfter(error: ServerError, name: string, args: JsonObject): Coverage {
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
