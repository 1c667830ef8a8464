import { dirname, resolve } from 'node:path';
import * as z from 'zod/mini';
import { parseOptions, parseWith } from '../../api/options-schema.js';
import { UsageError } from '../../harness/common/errors.js';
import { parseUserJson, readUserFile } from '../../harness/common/files.js';
import { isObject, type JsonObject } from '../../harness/common/json.js';
import { LIMITS } from '../../harness/common/limits.js';
import { FORMAT_NAMES, targetsIn } from '../formats.js';
import { clientServers } from './clients.js';
import { dialectOf } from './dialects.js';
import type { Plan } from './plan.js';

/** Reads our own settings, or the servers of a client's configuration. */
export async function readConfig(path: string, chosen: string | undefined): Promise<Plan> {
  const text = await readUserFile(path, 'configuration', LIMITS.settingsBytes);
  if (text.trim() === '') throw new UsageError(`The configuration ${path} is empty.`);
  const isToml = /\.toml$/i.test(path);
  const document = isToml ? (await import('./toml.js')).parseUserToml(text, path) : await parseUserJson(text, path);
  if (!isObject(document)) throw new UsageError(`The configuration ${path} must hold a JSON object.`);

  const dialect = dialectOf(document, path);
  if (dialect) return { servers: await clientServers(dialect, path, chosen), options: {}, reports: {} };
  if (isToml) throw new UsageError(`${path} has no [mcp_servers.NAME] table.`);
  const plan = ownSettings(document, path);
  if (chosen) throw new UsageError(`${path} has no "mcpServers" or "servers" for --server to choose from.`);
  return plan;
}

function ownSettings({ $schema, reports, ...rest }: JsonObject, path: string): Plan {
  const formats = Object.fromEntries(FORMAT_NAMES.map((name) => [name, z.optional(z.string())]));
  const parsed = parseWith(z.object({ reports: z.optional(z.strictObject(formats)) }), { reports }, path, FORMAT_NAMES);
  const { command, args, url, headers, start, env, cwd, oauth, ...options } = parseOptions(rest, path, [
    'reports',
    'mcpServers',
    'servers',
    'context_servers',
  ]);

  // Paths are relative to the file, so that it works from any folder.
  const beside = (relative: string): string => (relative === '-' ? relative : resolve(dirname(path), relative));
  const { baseline, saveBaseline, knownFailures } = options;
  return {
    servers: [
      { command, args, url, headers, start, env, oauth, cwd: command || start || cwd ? beside(cwd ?? '.') : undefined },
    ],
    options: {
      ...options,
      baseline: baseline && 'file' in baseline ? { file: beside(baseline.file) } : baseline,
      saveBaseline: saveBaseline && beside(saveBaseline),
      knownFailures: knownFailures && beside(knownFailures),
    },
    reports: Object.fromEntries(targetsIn(parsed.reports ?? {}).map(([format, target]) => [format, beside(target)])),
  };
}
