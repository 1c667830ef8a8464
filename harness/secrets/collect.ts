import { unescape as percentDecode } from 'node:querystring';
import { stringsIn } from '../json.js';
import type { OAuthOptions, ServerOptions, SuiteOptions } from '../options.js';
import type { Secrets } from './secrets.js';
import { expandVariables, variablesIn } from './variables.js';

const SECRET_NAME =
  /token|secret|passw|credential|api.?key|(^|[^a-z])(key|auth|authorization|pass|pat|sig|signature)$/i;

const looksSecret = (name: string): boolean => SECRET_NAME.test(name);

export function clientSecretOf(oauth: OAuthOptions): string | undefined {
  return oauth.clientSecret ? expandVariables(oauth.clientSecret) : process.env.MCP_PAGECHECK_CLIENT_SECRET;
}

/** Registers everything secret that the options hold or that the server inherits. */
export function collectSecrets(secrets: Secrets, server: ServerOptions, { baseline, tools }: SuiteOptions): void {
  const baselineHeaders = baseline && 'url' in baseline ? baseline.headers : undefined;
  for (const template of [server.headers, baselineHeaders].flatMap(stringsIn)) {
    const value = expandVariables(template);
    // Servers echo the token without its scheme, and one cookie out of several.
    const parts = [value.replace(/^\w+\s+/, ''), ...[...value.matchAll(/=([^;\s]+)/g)].map(([, part]) => part)];
    secrets.add(value, ...parts, ...variablesIn(template).map((name) => process.env[name]));
  }
  secrets.add(...stringsIn(server.env), server.oauth && clientSecretOf(server.oauth));

  const baselineEnv = baseline && 'env' in baseline ? baseline.env : {};
  for (const named of [process.env, baselineEnv, ...(tools ?? []).map((tool) => tool.args ?? {})]) {
    for (const [name, value] of Object.entries(named)) {
      if (looksSecret(name) && typeof value === 'string' && value.length >= 8) secrets.add(value);
    }
  }
  const lines = [server.url, server.start, server.args?.join(' '), ...stringsIn(baseline), ...stringsIn(server.env)];
  for (const line of lines) secrets.add(...credentialsIn(line ?? ''));
}

/** Credentials in a URL or a command line: `user:password@`, `?api_key=…`, `--token …`, `Bearer …`. */
export function credentialsIn(line: string): string[] {
  const found: string[] = [];
  for (const [, user = '', password] of line.matchAll(/:\/\/([^/\s:@]*)(?::([^/\s]*))?@/g)) {
    found.push(password || user, Buffer.from(percentDecode(`${user}:${password ?? ''}`)).toString('base64'));
  }
  const named = [/([\w-]+)=["']?(?=([^\s&"'#]+))/g, /(?:^|\s)--?([\w-]+)\s+["']?(?=([^\s"'-][^\s"']*))/g];
  for (const [, name = '', value = ''] of named.flatMap((pattern) => [...line.matchAll(pattern)])) {
    if (looksSecret(name) && !value.startsWith('$')) found.push(value);
  }
  for (const [, token = ''] of line.matchAll(/\bBearer\s+([^\s"'$]+)/g)) found.push(token);
  return found.flatMap((value) => [value, percentDecode(value)]);
}
