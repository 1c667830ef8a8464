import type { CheckOptions } from '../harness/settings/options.js';

/** Each name in these is a setting of its own. */
export const MERGED_BY_NAME = ['headers', 'env', 'otherHeaders', 'otherEnv', 'arguments', 'plan'] as const;

/** To skip one more tool must not let us call those that the file skips. */
const ADDED_TO = ['skipTools', 'assumeReadOnly'] as const;

export const namesServer = ({ command, url, connect }: CheckOptions): boolean => Boolean(command ?? url ?? connect);

export function defined<T extends object>(object: T): Partial<T> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** The options of a settings file, under those that were given beside it. */
export function withOverrides(file: CheckOptions, given: CheckOptions): CheckOptions {
  const base = namesServer(given) ? withoutAddress(file, given) : file;
  const merged = MERGED_BY_NAME.map((key) => [key, base[key] && { ...base[key], ...given[key] }]);
  const added = ADDED_TO.map((key) => [key, base[key] && [...new Set([...base[key], ...(given[key] ?? [])])]]);
  return { ...base, ...defined(given), ...defined(Object.fromEntries([...merged, ...added])) };
}

/** What only serves to start the file's own server goes with it, unless there is still something to start. */
function withoutAddress(file: CheckOptions, { command, connect, start: ownStart }: CheckOptions): CheckOptions {
  const { command: _command, args, url, cwd, env, headers, start, oauth, ...options } = file;
  if (connect) return options;
  if (command) return { ...options, cwd, env };
  return { ...options, headers, oauth, start, ...((ownStart ?? start) && { cwd, env }) };
}
