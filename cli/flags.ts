import { type Command, Option as Flag } from 'commander';
import { UsageError } from '../harness/common/errors.js';
import { isObject, parseJson } from '../harness/common/json.js';
import { didYouMean } from '../harness/common/text.js';
import {
  flagName,
  OPTION_ROWS,
  OPTIONS,
  type Option,
  type PlainOptions,
  type ToolCall,
} from '../harness/settings/option-table.js';
import type { OAuthOptions, ServerOptions, ToolOptions, ToolPaging } from '../harness/settings/options.js';
import { type Pairs, pair, positiveNumber, toolCallFrom, wholeNumber, words } from './flag-values.js';
import { FORMATS, type ReportFlags } from './formats.js';

/** What `init` writes, and what is read if no server is named. */
export const DEFAULT_SETTINGS = 'pagecheck.json';

/** The flags that are not rows of the option table. `plainOptionsIn` reads the others. */
export interface CheckFlags extends ReportFlags, Pick<ServerOptions, 'env' | 'cwd' | 'start'> {
  header?: Pairs;
  oauth?: OAuthOptions['flow'];
  oauthClientId?: string;
  oauthScope?: string;
  oauthPort?: number;
  baseline?: string;
  baselineUrl?: string;
  baselineHeader?: Pairs;
  baselineCommand?: string;
  baselineEnv?: Pairs;
  tool?: ToolOptions[];
  config?: string;
  server?: string;
  saveKnownFailures?: string;
}

const PAGING_KEYS: (keyof ToolPaging)[] = [
  'cursor',
  'offset',
  'page',
  'firstPage',
  'size',
  'items',
  'item',
  'id',
  'next',
  'hasMore',
  'total',
  'nextTool',
];

/** The help lists flags in the order in which they are added, so the commonest are added ahead of their groups. */
function addOnce(command: Command, flag: Flag): void {
  if (!command.options.some(({ long }) => long === flag.long)) command.addOption(flag);
}

export function addReportFlags(command: Command): Command {
  command.optionsGroup('Reports ("-" is stdout):');
  for (const [name, { help }] of Object.entries(FORMATS)) addOnce(command, new Flag(`--${name} <file>`, help));
  return command;
}

export function addCheckFlags(command: Command): Command {
  const tools = toolParsers();
  command.optionsGroup('Most runs need only these:');
  for (const key of ['explore', 'quick', 'dryRun', 'arguments'] as const) addOnce(command, flagOf(OPTIONS[key]));
  command.option('--html <file>', FORMATS.html.help);
  command
    .optionsGroup('Server:')
    .option('--header <"K: V">', 'send an HTTP header; ${VAR} is read from the environment', pair('--header', ':'))
    .option('--env <K=V>', 'set a variable for the server', pair('--env', '='))
    .option('--cwd <dir>', 'start the server in this folder')
    .option('--start <cmd>', 'start the HTTP server with this shell line, and end it afterwards')
    .addOption(new Flag('--oauth <flow>', 'sign in').choices(['browser', 'client-credentials']))
    .option('--oauth-client-id <id>', 'the client id; its secret is read from MCP_PAGECHECK_CLIENT_SECRET')
    .option('--oauth-scope <scopes>', 'the scopes to ask for')
    .option('--oauth-port <n>', 'a fixed port for the browser to return to', wholeNumber(1, 65_535))
    .option(
      '--config <file>',
      `read settings, or the servers of a client's configuration (default: ${DEFAULT_SETTINGS})`,
    )
    .option('--server <name>', 'check only this server of that configuration');
  addGroup(command, 'What to check')
    .option('--tool <name>', "check this tool's own paging in place of the lists", tools.name)
    .option('--tool-args <json>', 'arguments for the tool named before', tools.args)
    .option('--tool-paging <K=V>', `override what is inferred: ${PAGING_KEYS.join(', ')}`, tools.paging);
  addGroup(command, 'Baseline')
    .option('--baseline <file>', 'read the unpaginated truth from a file')
    .option(
      '--baseline-env <K=V>',
      'read it from the same server, started with this variable',
      pair('--baseline-env', '='),
    )
    .option('--baseline-command <cmd>', 'read it from the stdio server that this shell line starts')
    .option('--baseline-url <url>', 'read it from this HTTP server')
    .option('--baseline-header <"K: V">', 'send a header to that server', pair('--baseline-header', ':'));
  for (const group of ['Changes, callers and replicas', 'Verdict', 'Effort'] as const) addGroup(command, group);
  return command;
}

/** For a client or a gateway. `keys` are the options of the table that apply to it. */
export function addHostedFlags(command: Command, keys: readonly string[]): Command {
  command
    .option('--env <K=V>', 'set a variable for the command', pair('--env', '='))
    .option('--cwd <dir>', 'start the command in this folder');
  for (const group of ['What to check', 'Verdict', 'Effort'] as const) addGroup(command, group, keys);
  return addReportFlags(command);
}

/** What the table says of these options is about servers. */
const HOSTED_HELP: Record<string, string> = {
  runs: 'generated pages and cursors (default: 15 of each)',
  concurrency: 'starts of the command side by side (default: one more than the cores)',
  startTimeout: 'time for the command to start (default: 60000)',
  protocol: 'only this revision (default: each era that it speaks)',
};

/** Adds the rows of the option table that belong to one group. */
function addGroup(command: Command, group: Option['group'], hostedKeys?: readonly string[]): Command {
  command.optionsGroup(`${group}:`);
  for (const [key, option] of OPTION_ROWS.filter(
    ([name, each]) => each.group === group && hostedKeys?.includes(name) !== false,
  )) {
    addOnce(command, flagOf(option, hostedKeys && HOSTED_HELP[key]));
  }
  if (group === 'Verdict')
    command.option('--save-known-failures <file>', "write this run's findings as known failures");
  return command;
}

function flagOf(option: Option, help = option.help): Flag {
  const flag = new Flag(option.flag, help);
  const parser = PARSERS[option.kind]?.(option);
  return parser ? flag.argParser(parser as (text: string, earlier: unknown) => unknown) : flag;
}

const PARSERS: Partial<Record<Option['kind'], (option: Option) => (text: string, earlier: never) => unknown>> = {
  whole: ({ min, max }) => wholeNumber(min, max),
  positive: () => positiveNumber,
  words: () => words,
  texts:
    () =>
    (text, earlier: string[] = []) => [...earlier, text],
  calls:
    (option) =>
    (text, earlier: ToolCall[] = []) => [...earlier, toolCallFrom(flagName(option))(text)],
  headers: (option) => pair(flagName(option), ':'),
  variables: (option) => pair(flagName(option), '='),
  values: (option) => pair(flagName(option), '='),
  insert: (option) => toolCallFrom(flagName(option)),
  delete: (option) => toolCallFrom(flagName(option)),
};

/** The options of the table that the flags have set. */
export function plainOptionsIn(flags: object): PlainOptions {
  const values = flags as Record<string, unknown>;
  const entries = OPTION_ROWS.map(([key, { flag }]) => [key, values[new Flag(flag).attributeName()]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** --tool-args and --tool-paging belong to the --tool before them, or to the first if none is. */
function toolParsers(): Record<'name' | 'args' | 'paging', (text: string) => ToolOptions[]> {
  const tools: ToolOptions[] = [];
  const update = (change: (tool: ToolOptions) => Partial<ToolOptions>): ToolOptions[] => {
    const tool = tools.pop() ?? { name: '' };
    tools.push({ ...tool, ...change(tool) });
    return tools;
  };
  return {
    name(name) {
      if (tools.at(-1)?.name) tools.push({ name });
      return update(() => ({ name }));
    },
    args(text) {
      const args = parseJson(text);
      if (!isObject(args)) throw new UsageError(`--tool-args takes a JSON object, such as '{"query":"a"}'.`);
      return update(() => ({ args }));
    },
    paging(text) {
      const [[key = '', value = ''] = []] = Object.entries(pair('--tool-paging', '=')(text));
      if (!PAGING_KEYS.includes(key as keyof ToolPaging))
        throw new UsageError(`--tool-paging has no key "${key}".${didYouMean(key, PAGING_KEYS)}`);
      return update(({ paging }) => ({
        paging: { ...paging, [key]: key === 'firstPage' ? wholeNumber(0, 1)(value) : value },
      }));
    },
  };
}
