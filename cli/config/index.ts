import * as z from 'zod/mini';
import { parseWith } from '../../api/options-schema.js';
import { withOverrides } from '../../api/overrides.js';
import { beside, parseConfig, readConfigText, settingsIn } from '../../api/settings-file.js';
import { UsageError } from '../../harness/common/errors.js';
import type { JsonObject } from '../../harness/common/json.js';
import type { CheckOptions } from '../../harness/settings/options.js';
import { FORMAT_NAMES, targetsIn } from '../formats.js';
import { clientServers } from './clients.js';
import { dialectOf } from './dialects.js';
import type { Plan } from './plan.js';
import { planOf } from './plan.js';

/** Reads our own settings, which `given` overrides, or the servers of a client's configuration. */
export async function readConfig(path: string, chosen: string | undefined, given: CheckOptions = {}): Promise<Plan> {
  const text = await readConfigText(path);
  const isToml = /\.toml$/i.test(path);
  const document = isToml ? (await import('./toml.js')).parseUserToml(text, path) : await parseConfig(text, path);

  const dialect = dialectOf(document, path);
  if (dialect) return { ...planOf(given), servers: await clientServers(dialect, path, chosen) };
  if (isToml) throw new UsageError(`${path} has no [mcp_servers.NAME] table.`);
  const reports = reportsIn(document, path);
  const plan = { ...planOf(withOverrides(settingsIn(document, path, given), given)), reports };
  if (chosen) throw new UsageError(`${path} has no "mcpServers" or "servers" for --server to choose from.`);
  return plan;
}

function reportsIn({ reports }: JsonObject, path: string): Plan['reports'] {
  const formats = Object.fromEntries(FORMAT_NAMES.map((name) => [name, z.optional(z.string())]));
  const parsed = parseWith(z.object({ reports: z.optional(z.strictObject(formats)) }), { reports }, path, FORMAT_NAMES);
  return Object.fromEntries(targetsIn(parsed.reports ?? {}).map(([format, target]) => [format, beside(path, target)]));
}
