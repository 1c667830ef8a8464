import { dirname, resolve } from 'node:path';
import { UsageError } from '../harness/common/errors.js';
import { parseUserJson, readUserFile } from '../harness/common/files.js';
import { isObject, type JsonObject } from '../harness/common/json.js';
import { LIMITS } from '../harness/common/limits.js';
import { expandVariables } from '../harness/secrets/variables.js';
import type { CheckOptions } from '../harness/settings/options.js';
import { parseOptions } from './options-schema.js';
import { namesServer } from './overrides.js';

/** What the command line reads besides, so that a slip for one of them gets a hint. */
const OTHER_KEYS = ['reports', 'mcpServers', 'servers', 'context_servers'];

export async function readConfigText(path: string): Promise<string> {
  const text = await readUserFile(path, 'configuration', LIMITS.settingsBytes);
  if (text.trim() === '') throw new UsageError(`The configuration ${path} is empty.`);
  return text;
}

export async function parseConfig(text: string, path: string): Promise<JsonObject> {
  const document = await parseUserJson(text, path);
  if (!isObject(document)) throw new UsageError(`The configuration ${path} must hold a JSON object.`);
  return document;
}

/** Paths are relative to the file, so that it works from any folder. */
export const beside = (path: string, relative: string): string =>
  relative === '-' ? relative : resolve(dirname(path), relative);

/** The options of a settings file. Those that `overrides` will replace need none of their variables. */
export function settingsIn(
  { $schema, reports, ...rest }: JsonObject,
  path: string,
  overrides: CheckOptions,
): CheckOptions {
  const options = parseOptions(rest, path, OTHER_KEYS);
  const { command, start, cwd, baseline, saveBaseline, knownFailures } = options;
  return {
    ...options,
    ...withVariables(options, path, overrides),
    cwd: command || start || cwd ? beside(path, cwd ?? '.') : undefined,
    baseline: baseline && 'file' in baseline ? { file: beside(path, baseline.file) } : baseline,
    saveBaseline: saveBaseline && beside(path, saveBaseline),
    knownFailures: knownFailures && beside(path, knownFailures),
  };
}

/** Headers are expanded when they are sent. The plan never is, since a server wrote its values. */
function withVariables(options: CheckOptions, path: string, overrides: CheckOptions): CheckOptions {
  const expand = <T>(value: T): T =>
    typeof value === 'string' ? (expandVariables(value, process.env, path) as T) : value;
  const expandAll = <T>(own: Record<string, T> | undefined, replaced: object = {}): Record<string, T> | undefined =>
    own &&
    Object.fromEntries(
      Object.entries(own).map(([name, value]) => [name, Object.hasOwn(replaced, name) ? value : expand(value)]),
    );
  return {
    ...(!namesServer(overrides) && { url: expand(options.url), args: options.args?.map(expand) }),
    env: expandAll(options.env, overrides.env),
    otherEnv: expandAll(options.otherEnv, overrides.otherEnv),
    arguments: expandAll(options.arguments, overrides.arguments),
  };
}
