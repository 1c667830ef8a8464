import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import * as z from 'zod/mini';
import { parseWith } from '../../api/options-schema.js';
import { UsageError } from '../../harness/common/errors.js';
import { readUserFile } from '../../harness/common/files.js';
import { isObject, valueAt } from '../../harness/common/json.js';
import { LIMITS } from '../../harness/common/limits.js';
import { didYouMean, nearMiss, quote } from '../../harness/common/text.js';
import type { NamedServer } from '../../harness/runner/suite.js';
import { expandVariables } from '../../harness/secrets/variables.js';
import type { Target } from '../../harness/wire/transports/endpoint.js';
import { type Dialect, workspaceOf } from './dialects.js';
import { withEditorVariables } from './editor-variables.js';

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

type Entry = z.infer<typeof entrySchema>;

/** The servers of a client's configuration. One that only its client can start is `unusable`, and stops no other. */
export async function clientServers(
  { table, translate, expands }: Dialect,
  path: string,
  chosen: string | undefined,
): Promise<NamedServer[]> {
  if (!isObject(table)) throw new UsageError(`${path}: the servers must be an object with one key for each.`);
  const all = Object.keys(table);
  if (chosen !== undefined && !all.includes(chosen)) {
    throw new UsageError(
      `${path} has no server ${quote(chosen)}.${didYouMean(chosen, all)} It has: ${all.join(', ')}.`,
    );
  }
  const entries = Object.entries(table)
    .map(([name, raw]) => ({ name, raw: isObject(raw) ? translate(raw, name) : raw }))
    .filter(({ name, raw }) => (chosen === undefined ? valueAt(raw, 'disabled') !== true : name === chosen));
  if (entries.length === 0) throw new UsageError(`${path} names no server that is enabled.`);

  const servers = await Promise.all(
    entries.map(async ({ name, raw }): Promise<NamedServer> => {
      const source = `${path}, server ${quote(name)}`;
      if (valueAt(raw, 'fromExtension')) return { name, unusable: `${source}: only its Zed extension can start it.` };
      const entry = parseEntry(raw, source);
      try {
        return { name, ...(await targetOf(entry, source, workspaceOf(path), expands)) };
      } catch (error) {
        if (error instanceof UsageError) return { name, unusable: error.message };
        throw error;
      }
    }),
  );
  if (servers.every(({ unusable }) => unusable))
    throw new UsageError(servers.map(({ unusable }) => unusable).join(' '));
  return servers;
}

/** Gemini's `url` is for HTTP+SSE, so its `httpUrl` comes first. */
const urlOf = ({ httpUrl, url, serverUrl }: Entry): string | undefined => httpUrl ?? url ?? serverUrl;

function parseEntry(raw: unknown, source: string): Entry {
  // Clients add keys of their own, so only a near miss of one that matters is taken for a mistake.
  const slip = Object.keys(isObject(raw) ? raw : {}).find((key) => !KEYS.includes(key) && nearMiss(key, KEYS));
  if (slip) throw new UsageError(`${source}: unknown key "${slip}".${didYouMean(slip, KEYS)}`);
  const entry = parseWith(entrySchema, raw, source);
  if (!entry.command === !urlOf(entry)) throw new UsageError(`${source}: expected either a "command" or a "url".`);
  return entry;
}

async function targetOf(entry: Entry, source: string, workspace: string, expands: boolean): Promise<Target> {
  const inEditor = (value: unknown): string => withEditorVariables(String(value), workspace, source);
  const expand = (value: unknown): string =>
    expands ? expandVariables(inEditor(value), process.env, source) : String(value);
  // Variables in headers are expanded when they are sent, so that they are known as secrets.
  const template = (value: unknown): string => {
    expandVariables(inEditor(value), process.env, source);
    return inEditor(value);
  };
  const url = urlOf(entry);
  if (url) return { url: expand(url), headers: mapValues(entry.headers, template) };

  const envText = entry.envFile
    ? await readUserFile(resolve(workspace, expand(entry.envFile)), 'envFile', LIMITS.settingsBytes)
    : '';
  const unsetEnv = Object.keys(entry.env ?? {}).filter((key) => entry.env?.[key] === null);
  const fromFile = Object.fromEntries(Object.entries(parseEnv(envText)).filter(([key]) => !unsetEnv.includes(key)));
  return {
    command: expand(entry.command),
    args: entry.args?.map(expand),
    env: { ...mapValues(fromFile, String), ...mapValues(entry.env, expand) },
    ...(unsetEnv.length > 0 && { unsetEnv }),
    cwd: resolve(workspace, expand(entry.cwd ?? '.')),
  };
}

function mapValues(pairs: object | undefined, change: (value: unknown) => string): Record<string, string> {
  return Object.fromEntries(
    Object.entries(pairs ?? {}).flatMap(([key, value]) => (value === null ? [] : [[key, change(value)]])),
  );
}
