import { defined } from '../api/overrides.js';
import { UsageError } from '../harness/common/errors.js';
import { didYouMean, quote } from '../harness/common/text.js';
import type { BaselineOptions, ServerOptions } from '../harness/settings/options.js';
import { openBrowser } from './browser.js';
import type { Plan } from './config/plan.js';
import { planOf } from './config/plan.js';
import { type CheckFlags, plainOptionsIn } from './flags.js';
import { targetsIn } from './formats.js';

export async function planFrom(words: string[], command: string[], flags: CheckFlags): Promise<Plan> {
  const { config, server: chosen, header, env, cwd, start, tool: tools } = flags;
  const address = addressFrom(words, command);
  if (chosen && !config) throw new UsageError('--server chooses from a configuration, so it needs --config.');
  const given = {
    ...address,
    env,
    start,
    ...plainOptionsIn(flags),
    ...defined({ tools, baseline: baselineFrom(flags) }),
  };
  const base = config ? await (await import('./config/index.js')).readConfig(config, chosen, given) : planOf(given);
  if (address && base.servers.some(({ name }) => name)) {
    throw new UsageError(`${config} names its own servers, so it does not go with a command or a URL.`);
  }
  const { servers, options } = base;
  if (!servers.some((server) => server.command ?? server.url)) {
    throw new UsageError(
      'Name a server: "mcp-pagecheck -- node server.js" or "mcp-pagecheck http://localhost:3000/mcp". ' +
        'With "init" first, it is kept in pagecheck.json for later runs.',
    );
  }

  if (tools?.some(({ name }) => !name)) throw new UsageError('--tool-args and --tool-paging need a --tool.');
  // Among several servers, headers go to those at a URL and variables to those that we start.
  const several = servers.length > 1;
  return {
    servers: servers.map((server) => {
      const [http, spawned] = [!several || Boolean(server.url), !several || !server.url];
      return {
        ...server,
        ...defined({ start, cwd: spawned ? cwd : undefined }),
        headers: { ...server.headers, ...(http && header) },
        env: { ...server.env, ...(spawned && env) },
        oauth: http ? oauthFrom(flags, server) : undefined,
      };
    }),
    options,
    reports: { ...base.reports, ...Object.fromEntries(targetsIn(flags)) },
  };
}

function addressFrom(words: string[], command: string[]): ServerOptions | undefined {
  const [url, ...surplus] = words;
  const isUrl = url !== undefined && /^[a-z][a-z\d+]*:\/\//i.test(url);
  if (url !== undefined && !isUrl) {
    const hint = /^(localhost|[\d.]+)[:/]/.test(url)
      ? ' A URL starts with http://.'
      : didYouMean(url, ['init', 'client', 'gateway', 'demo', 'serve', 'explain', 'report']);
    throw new UsageError(
      `${quote(url.replace(/.*@|\?.*/g, ''))} is not a URL.${hint || ' A command goes after "--", as in: mcp-pagecheck -- node server.js'}`,
    );
  }
  if (isUrl && surplus.length + command.length > 0)
    throw new UsageError('Name one server: either a URL, or a command after "--".');
  if (isUrl) return { url };
  return command.length > 0 ? { command: command[0], args: command.slice(1) } : undefined;
}

function baselineFrom({
  baseline: file,
  baselineUrl: url,
  baselineHeader: headers,
  baselineCommand: command,
  baselineEnv: env,
}: CheckFlags): BaselineOptions | undefined {
  if (headers && !url) throw new UsageError('--baseline-header needs --baseline-url.');
  const sources = [file && { file }, url && { url, headers }, command && { command }, env && { env }].filter(Boolean);
  if (sources.length > 1)
    throw new UsageError('Give one baseline: --baseline, --baseline-env, --baseline-command or --baseline-url.');
  return sources[0] as BaselineOptions | undefined;
}

function oauthFrom(flags: CheckFlags, { oauth }: ServerOptions): ServerOptions['oauth'] {
  const details = defined({ clientId: flags.oauthClientId, scope: flags.oauthScope, redirectPort: flags.oauthPort });
  const flow = flags.oauth ?? oauth?.flow;
  if (!flow && Object.keys(details).length > 0)
    throw new UsageError('The --oauth-… flags need --oauth browser or --oauth client-credentials.');
  return flow && { ...oauth, ...details, flow, openBrowser };
}
