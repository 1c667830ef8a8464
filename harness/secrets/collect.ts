import { unescape as percentDecode } from 'node:querystring';
import { stringsIn } from '../common/json.js';
import { type OAuthOptions, type ServerOptions, type SuiteOptions, toolCallsIn } from '../settings/options.js';
import { isPublicHeader, looksSecret } from './names.js';
import type { Secrets } from './secrets.js';
import { expandVariables, variablesIn } from './variables.js';

export function clientSecretOf(oauth: OAuthOptions): string | undefined {
  return oauth.clientSecret ? expandVariables(oauth.clientSecret) : process.env.MCP_PAGECHECK_CLIENT_SECRET;
}

/** A number or a short word, as in PAGE_SIZE=1000 or LOG_LEVEL=error. Masking it would only give it away. */
const PLAIN_SETTING = /^(\d{1,7}|[a-z]{1,7}|[A-Z]{1,7})$/;

const PLACEHOLDER = /^\{[\w.]+\}$/;

/** A date under an ordinary name is a version, such as the revision that reports must name. */
const isVersion = (name: string, value: string): boolean => /^\d{4}-\d\d-\d\d$/.test(value) && !looksSecret(name);

/** Registers everything secret that the options hold or that the server inherits. */
export function collectSecrets(secrets: Secrets, server: ServerOptions, options: SuiteOptions): void {
  const { baseline, otherHeaders, otherEnv, replicas = [], insertCommand, deleteCommand } = options;
  const baselineHeaders = baseline && 'url' in baseline ? baseline.headers : undefined;
  for (const [name, template] of [server.headers, baselineHeaders, otherHeaders].flatMap((headers) =>
    Object.entries(headers ?? {}),
  )) {
    const value = expandVariables(template);
    if (isPublicHeader(name) || isVersion(name, value)) continue;
    secrets.add(...partsOfHeader(value), ...variablesIn(template).map((variable) => process.env[variable]));
  }
  for (const [name, value] of [server.env, otherEnv].flatMap((env) => Object.entries(env ?? {}))) {
    if (isVersion(name, value) || PLACEHOLDER.test(value)) continue;
    if (looksSecret(name) || !PLAIN_SETTING.test(value)) secrets.add(value, ...credentialsIn(value));
  }
  secrets.add(server.oauth && clientSecretOf(server.oauth));

  const baselineEnv = baseline && 'env' in baseline ? baseline.env : {};
  const calls = [...toolCallsIn(options), ...Object.values(options.plan ?? {}), { args: options.arguments }];
  for (const named of [process.env, baselineEnv, ...calls.map(({ args = {} }) => args)]) {
    for (const [name, value] of Object.entries(named)) {
      if (typeof value !== 'string' || PLACEHOLDER.test(value)) continue;
      if (looksSecret(name) && !PLAIN_SETTING.test(value)) secrets.add(value);
      if (value.includes('://')) secrets.add(...credentialsIn(value));
    }
  }
  const args = server.args ?? [];
  secrets.add(
    ...args.filter(
      (arg, n) => /^--?[\w-]+$/.test(args[n - 1] ?? '') && looksSecret(args[n - 1] ?? '') && !arg.startsWith('-'),
    ),
  );
  for (const line of [
    server.url,
    server.start,
    insertCommand,
    deleteCommand,
    ...replicas,
    ...args,
    ...stringsIn(baseline),
  ])
    secrets.add(...credentialsIn(line ?? ''));
}

/** Servers echo a token without its scheme, one cookie out of several, and Basic credentials decoded. */
function partsOfHeader(value: string): string[] {
  const token = value.replace(/^\w+\s+/, '');
  const cookies = [...value.matchAll(/=([^;\s]+)/g)].map(([, part = '']) => part);
  const password = /^basic\s/i.test(value)
    ? [
        Buffer.from(token, 'base64')
          .toString()
          .replace(/^[^:]*:/, ''),
      ]
    : [];
  return [value, token, ...cookies, ...password];
}

const VALUE = String.raw`(?=(?:"([^"]*)"|'([^']*)'|(?:(?:Bearer|Basic|Token)\s+)?([^\s&"'#]+)))`;
/** `api_key=…`, `X-Api-Key: …`, `"apiKey": "…"`, and `--token …`. */
const NAMED_VALUES = [String.raw`(?<![\w-])([\w-]+)["']?\s*[=:]\s*(?!//)`, String.raw`(?:^|\s)--?([\w-]+)\s+(?!-)`].map(
  (name) => new RegExp(name + VALUE, 'g'),
);

/** The credentials in a URL or a command line. */
export function credentialsIn(line: string): string[] {
  const found: string[] = [];
  for (const [, user = '', password] of line.matchAll(/:\/\/([^/\s:@]*)(?::([^/\s]*))?@/g)) {
    found.push(password || user, Buffer.from(percentDecode(`${user}:${password ?? ''}`)).toString('base64'));
  }
  for (const [, name = '', ...spellings] of NAMED_VALUES.flatMap((pattern) => [...line.matchAll(pattern)])) {
    const value = spellings.find(Boolean);
    if (value && looksSecret(name) && !value.startsWith('$')) found.push(value);
  }
  return found.flatMap((value) => [value, percentDecode(value)]);
}
