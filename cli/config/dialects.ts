import { basename, dirname, resolve } from 'node:path';
import { isObject, type JsonObject, valueAt } from '../../harness/common/json.js';

/** One client's way to list its servers. */
export interface Dialect {
  table: unknown;
  /** Rewrites an entry with the keys of `.mcp.json`. `"disabled": true` turns it off. */
  translate(entry: JsonObject, name: string): JsonObject;
  /** The client replaces `${VAR}` in commands, arguments and variables. The others pass it on as it stands. */
  expands: boolean;
}

/** Where a client keeps its files within a project. */
const CLIENT_FOLDERS = ['.vscode', '.cursor', '.gemini', '.zed', '.codex'];

export function workspaceOf(path: string): string {
  const folder = dirname(resolve(path));
  return CLIENT_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder;
}

/** Undefined if the document is no client's configuration. */
export function dialectOf(document: JsonObject, path: string): Dialect | undefined {
  const isGemini = basename(dirname(resolve(path))) === '.gemini';
  const dialects: Dialect[] = [
    { table: document.mcpServers, translate: isGemini ? fromGemini(document) : (entry) => entry, expands: true },
    { table: document.servers, translate: (entry) => entry, expands: true },
    { table: valueAt(document, 'mcp', 'servers'), translate: (entry) => entry, expands: true },
    { table: document.context_servers, translate: fromZed, expands: false },
    { table: document.mcp_servers, translate: fromCodex, expands: false },
  ];
  return dialects.find(({ table }) => table !== undefined);
}

function fromGemini(document: JsonObject): Dialect['translate'] {
  const [allowed, excluded] = [valueAt(document, 'mcp', 'allowed'), valueAt(document, 'mcp', 'excluded')];
  return (entry, name) => {
    const off =
      (Array.isArray(allowed) && !allowed.includes(name)) || (Array.isArray(excluded) && excluded.includes(name));
    return { ...mapValues(entry, withBraces), ...(off && { disabled: true }) };
  };
}

/** Gemini also reads `$VAR`, and leaves it as it stands if there is no such variable. */
function withBraces(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withBraces);
  if (isObject(value)) return mapValues(value, withBraces);
  if (typeof value !== 'string') return value;
  return value.replace(/\$([A-Za-z_]\w*)/g, (bare, name: string) => {
    const setting = process.env[name];
    return setting ? `\${${name}}` : (setting ?? bare);
  });
}

function fromZed({ command, enabled, ...rest }: JsonObject): JsonObject {
  // Older settings nest the arguments and variables under "command".
  const launch = isObject(command)
    ? { command: command.path, args: command.args, env: command.env ?? {} }
    : { command };
  return {
    ...rest,
    ...launch,
    disabled: enabled === false,
    fromExtension: !command && !rest.url && 'settings' in rest,
  };
}

function fromCodex({ enabled, http_headers, env_http_headers, bearer_token_env_var, ...rest }: JsonObject): JsonObject {
  // Codex leaves out a header whose variable is not set.
  const fromVariables = Object.entries(isObject(env_http_headers) ? env_http_headers : {})
    .filter(([, variable]) => process.env[String(variable)]?.trim())
    .map(([header, variable]) => [header, `\${${variable}}`]);
  const headers = {
    ...(isObject(http_headers) && http_headers),
    ...Object.fromEntries(fromVariables),
    ...(typeof bearer_token_env_var === 'string' && { Authorization: `Bearer \${${bearer_token_env_var}}` }),
  };
  return { ...rest, headers, disabled: enabled === false };
}

function mapValues(object: JsonObject, change: (value: unknown) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
