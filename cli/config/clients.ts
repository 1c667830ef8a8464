import { homedir } from 'node:os';
import { basename, dirname, resolve, sep } from 'node:path';
import { parseEnv } from 'node:util';
import * as z from 'zod/mini';
import { parseWith } from '../../api/options-schema.js';
import { UsageError } from '../../harness/errors.js';
import { readUserFile } from '../../harness/files.js';
import { isObject, valueAt } from '../../harness/json.js';
import { LIMITS } from '../../harness/limits.js';
import type { NamedServer } from '../../harness/runner/suite.js';
import { expandVariables } from '../../harness/secrets/variables.js';
import { didYouMean, nearMiss, quote } from '../../harness/text.js';

const text = z.optional(z.string());
const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected a string');
const entrySchema = z.object({
  command: text,
  args: z.optional(z.array(scalar)),
  env: z.optional(z.record(z.string(), z.nullable(scalar))),
  envFile: text,
  cwd: text,
  url: text,
  serverUrl: text,
  httpUrl: text,
  headers: z.optional(z.record(z.string(), scalar)),
});
const KEYS = Object.keys(entrySchema.shape);

/** The servers of `.mcp.json`, Claude Desktop, Cursor or VS Code. */
export async function clientServers(table: unknown, path: string, chosen: string | undefined): Promise<NamedServer[]> {
  if (!isObject(table)) throw new UsageError(`${path}: the servers must be an object with one key for each.`);
  const all = Object.keys(table);
  if (chosen !== undefined && !all.includes(chosen)) {
    throw new UsageError(
      `${path} has no server ${quote(chosen)}.${didYouMean(chosen, all)} It has: ${all.join(', ')}.`,
    );
  }
  const names = chosen === undefined ? all.filter((name) => valueAt(table, name, 'disabled') !== true) : [chosen];
  if (names.length === 0) throw new UsageError(`${path} names no server that is enabled.`);

  const folder = dirname(resolve(path));
  const workspace = ['.vscode', '.cursor'].includes(basename(folder)) ? dirname(folder) : folder;
  return Promise.all(names.map((name) => serverFrom(name, table[name], `${path}, server ${quote(name)}`, workspace)));
}

async function serverFrom(name: string, raw: unknown, source: string, workspace: string): Promise<NamedServer> {
  // Clients add keys of their own, so only a near miss of one that matters is taken for a mistake.
  const slip = Object.keys(isObject(raw) ? raw : {}).find((key) => !KEYS.includes(key) && nearMiss(key, KEYS));
  if (slip) throw new UsageError(`${source}: unknown key "${slip}".${didYouMean(slip, KEYS)}`);
  const entry = parseWith(entrySchema, raw, source);
  const url = entry.url ?? entry.serverUrl ?? entry.httpUrl;
  if (!entry.command === !url) throw new UsageError(`${source}: expected either a "command" or a "url".`);

  const editor = {
    workspaceFolder: workspace,
    workspaceFolderBasename: basename(workspace),
    userHome: homedir(),
    pathSeparator: sep,
  };
  const withoutPrompts = (value: unknown): string => {
    const prompt = /\$\{input:[^}]*\}/.exec(String(value));
    if (prompt)
      throw new UsageError(
        `${source}: only the editor can ask for ${prompt[0]}. Use \${env:NAME} there, or choose another --server.`,
      );
    return String(value);
  };
  const expand = (value: unknown): string =>
    expandVariables(withoutPrompts(value), { ...process.env, ...editor }, source);
  const template = (value: unknown): string => expand(value) && String(value);
  const mapValues = (pairs: object | undefined, change: (value: unknown) => string): Record<string, string> =>
    Object.fromEntries(
      Object.entries(pairs ?? {}).flatMap(([key, value]) => (value === null ? [] : [[key, change(value)]])),
    );

  // Variables in headers are expanded when they are sent, so that they are known as secrets.
  if (url) return { name, url: expand(url), headers: mapValues(entry.headers, template) };
  const envText = entry.envFile
    ? await readUserFile(resolve(workspace, expand(entry.envFile)), 'envFile', LIMITS.settingsBytes)
    : '';
  return {
    name,
    command: expand(entry.command),
    args: entry.args?.map(expand),
    env: { ...mapValues(parseEnv(envText), String), ...mapValues(entry.env, expand) },
    cwd: resolve(workspace, expand(entry.cwd ?? '.')),
  };
}
