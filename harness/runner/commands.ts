import type { JsonObject } from '../common/json.js';
import { isObject, stringifyJson } from '../common/json.js';
import { usersShell } from '../common/shells.js';
import type { History } from '../history/history.js';
import { credentialsIn } from '../secrets/collect.js';
import { isPublicHeader } from '../secrets/names.js';
import type { Secrets } from '../secrets/secrets.js';
import { variablesIn } from '../secrets/variables.js';
import { flagName, OPTION_ROWS, OPTIONS, type Option } from '../settings/option-table.js';
import type { ServerOptions, SuiteOptions, ToolOptions } from '../settings/options.js';
import { REVISIONS } from '../wire/revisions.js';

/** How the user ran us, so that printed commands run the same way. */
export interface Invocation {
  program: string[];
  /** The configuration file that names the servers, and what flags added to them. */
  config?: { path: string; overrides: ServerOptions };
}

/** What the user has said about how to treat the server, which holds for any other run too. */
const MANNERS = [
  'setup',
  'assumeReadOnly',
  'skipTools',
  'rate',
  'concurrency',
  'callRate',
  'timeout',
  'startTimeout',
] as const;

/** Writes commands that repeat part of a run, for the user's shell. Secrets are masked, or left to variables. */
export class Commands {
  constructor(
    private readonly server: ServerOptions & { name?: string },
    private readonly options: SuiteOptions & { seed: number },
    private readonly invocation: Invocation,
    private readonly secrets: Secrets,
    private readonly shell = usersShell(),
  ) {}

  reproduce(check: string, { list, terms }: Pick<History, 'list' | 'terms'>, withOtherLists = false): string {
    const family = check.split('/')[0] as string;
    // The other queries are found again only if their arguments are left open.
    const explores = withOtherLists && list.tool !== undefined && this.options.explore === true;
    const tools = explores ? (this.options.tools ?? []) : list.tool ? [list.tool.options] : [];
    const repeated = this.#repeatedWords(check);
    return this.#command([
      ...['--only', check],
      ...(REVISIONS.includes(terms.revision) ? ['--protocol', terms.revision] : []),
      ...(explores || list.tool?.isUnpaged || repeated.includes('--explore') ? ['--explore'] : []),
      ...(list.tool ? tools.flatMap((tool) => this.#toolWords(tool)) : withOtherLists ? [] : ['--list', list.method]),
      ...repeated.filter((word) => word !== '--explore'),
      ...(family === 'baseline' ? this.#baselineWords() : []),
    ]);
  }

  /** The options of the table that bear on a check. */
  #repeatedWords(check: string): string[] {
    const bears = ({ repeated }: Option): boolean =>
      repeated === true || (repeated ?? []).some((name) => `${check}/`.startsWith(`${name}/`));
    return OPTION_ROWS.filter(([, option]) => bears(option)).flatMap(([key, option]) =>
      this.#optionWords(option, this.options[key]),
    );
  }

  #optionWords(option: Option, value: unknown): string[] {
    const flag = flagName(option);
    // A function from a program has no flag.
    if (value === undefined || value === false || typeof value === 'function') return [];
    if (value === true) return [flag];
    if (option.kind === 'headers') return this.#headerWords(flag, value as Record<string, string>, 'OTHER_');
    if (option.kind === 'variables') return this.#variableWords(flag, value as Record<string, string>, 'OTHER_');
    if (option.kind === 'values')
      return Object.entries(value as JsonObject).flatMap(([key, each]) =>
        this.#flag(flag, `${key}=${typeof each === 'string' ? each : stringifyJson(each)}`),
      );
    const spelled = (each: unknown): string =>
      isObject(each) ? `${each.name} ${stringifyJson(each.args ?? {})}` : String(each);
    return [value].flat().flatMap((each) => this.#flag(flag, spelled(each)));
  }

  checkTool(tool: ToolOptions, { explore, vouch }: { explore: boolean; vouch: boolean }): string {
    const vouching = vouch ? this.#flag('--assume-read-only', tool.name) : [];
    return this.#suggestion([...(explore ? ['--explore'] : []), ...this.#toolWords(tool), ...vouching]);
  }

  explore(): string {
    return this.#suggestion(['--explore']);
  }

  #suggestion(flags: string[]): string {
    return this.#command([...flags, ...MANNERS.flatMap((key) => this.#optionWords(OPTIONS[key], this.options[key]))]);
  }

  /** Empty for a server that only the user's program can reach. */
  #command(flags: string[]): string {
    if (this.server.connect) return '';
    return this.shell.line([...this.invocation.program.map(this.shell.word), ...flags, ...this.#serverWords()]);
  }

  #serverWords(): string[] {
    const { name, command = '', args = [], url, oauth } = this.server;
    const { config } = this.invocation;
    const { headers, env = {}, cwd, start } = config?.overrides ?? this.server;
    const address = config
      ? [...this.#flag('--config', config.path), ...this.#flag('--server', name)]
      : (url ? [url] : command ? ['--', command, ...args] : []).map((word) => this.#word(word));
    return [
      ...this.#headerWords('--header', headers),
      ...this.#variableWords('--env', env),
      ...this.#flag('--cwd', cwd),
      ...this.#flag('--start', start),
      ...this.#flag('--oauth', oauth?.flow),
      ...this.#flag('--oauth-client-id', oauth?.clientId),
      ...this.#flag('--oauth-scope', oauth?.scope),
      ...this.#flag('--oauth-port', oauth?.redirectPort?.toString()),
      ...address,
    ];
  }

  #baselineWords(): string[] {
    const { baseline } = this.options;
    if (!baseline) return [];
    if ('file' in baseline) return this.#flag('--baseline', baseline.file);
    if ('command' in baseline) return this.#flag('--baseline-command', baseline.command);
    if ('env' in baseline) return this.#variableWords('--baseline-env', baseline.env);
    return [...this.#flag('--baseline-url', baseline.url), ...this.#headerWords('--baseline-header', baseline.headers)];
  }

  #toolWords({ name, args, paging = {} }: ToolOptions): string[] {
    return [
      ...this.#flag('--tool', name),
      ...this.#flag('--tool-args', args && stringifyJson(args)),
      ...Object.entries(paging).flatMap(([key, value]) =>
        key === 'read' ? [] : this.#flag('--tool-paging', `${key}=${value}`),
      ),
    ];
  }

  /** A value that was given as a variable stays one. A secret one becomes a variable named after the header. */
  #headerWords(flag: string, headers: Record<string, string> = {}, prefix = ''): string[] {
    return Object.entries(headers).flatMap(([name, value]) => {
      const template =
        variablesIn(value).length > 0 || isPublicHeader(name)
          ? value
          : `\${${prefix}${name.toUpperCase().replace(/\W/g, '_')}}`;
      return this.#flag(flag, `${name}: ${template}`);
    });
  }

  #variableWords(flag: string, variables: Record<string, string>, prefix = ''): string[] {
    return Object.entries(variables).flatMap(([name, value]) => {
      const isSecret = this.secrets.mask(value) !== value && /^[A-Za-z_]\w*$/.test(name);
      return isSecret
        ? [flag, this.shell.withVariable(`${name}=`, `${prefix}${name}`)]
        : this.#flag(flag, `${name}=${value}`);
    });
  }

  #flag(flag: string, value: string | undefined): string[] {
    return value === undefined ? [] : [flag, this.#word(value)];
  }

  #word(text: string): string {
    return this.shell.word(maskCredentials(this.secrets.mask(text)));
  }
}

/** In the user's own URLs and command lines, even a password too short to mask everywhere has a known place. */
export function maskCredentials(line: string): string {
  return credentialsIn(line).reduce(
    (text, value) => text.replaceAll(`:${value}@`, ':***@').replaceAll(`=${value}`, '=***'),
    line,
  );
}
