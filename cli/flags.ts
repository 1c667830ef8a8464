import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../harness/errors.js';
import { isObject, parseJson } from '../harness/json.js';
import type { OAuthOptions, ServerOptions, SuiteOptions, ToolOptions, ToolPaging } from '../harness/options.js';
import { didYouMean } from '../harness/text.js';
import { FORMATS, type ReportFlags } from './formats.js';

type Pairs = Record<string, string>;

/** Most flags are named as the options that they set. */
export interface CheckFlags
  extends ReportFlags,
    Omit<SuiteOptions, 'baseline' | 'lists'>,
    Pick<ServerOptions, 'env' | 'cwd' | 'start'> {
  list?: string[];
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
}

const PAGING_KEYS: (keyof ToolPaging)[] = [
  'cursor',
  'offset',
  'page',
  'firstPage',
  'size',
  'items',
  'id',
  'next',
  'hasMore',
  'total',
];

export function addReportFlags(command: Command): Command {
  command.optionsGroup('Reports ("-" is stdout):');
  for (const [name, { help }] of Object.entries(FORMATS)) command.option(`--${name} <file>`, help);
  return command;
}

export function addCheckFlags(command: Command): Command {
  const tools = toolParsers();
  return command
    .optionsGroup('Server:')
    .option('--header <"K: V">', 'send an HTTP header; ${VAR} is read from the environment', pair('--header', ':'))
    .option('--env <K=V>', 'set a variable for the server', pair('--env', '='))
    .option('--cwd <dir>', 'start the server in this folder')
    .option('--start <cmd>', 'start the HTTP server with this shell line, and end it afterwards')
    .addOption(new Option('--oauth <flow>', 'sign in').choices(['browser', 'client-credentials']))
    .option('--oauth-client-id <id>', 'the client id; its secret is read from MCP_PAGECHECK_CLIENT_SECRET')
    .option('--oauth-scope <scopes>', 'the scopes to ask for')
    .option('--oauth-port <n>', 'a fixed port for the browser to return to', wholeNumber(1, 65_535))
    .option('--config <file>', "read settings, or the servers of a client's configuration")
    .option('--server <name>', 'check only this server of that configuration')
    .optionsGroup('What to check:')
    .option('--list <method>', 'only this list, such as tools/list', words)
    .option('--only <id>', 'only this check, or a family such as forged', words)
    .option('--skip <id>', 'leave out this check or family', words)
    .option('--protocol <revision>', 'only this revision (default: each era that the server speaks)')
    .option('--tool <name>', "check this tool's own paging in place of the lists", tools.name)
    .option('--tool-args <json>', 'arguments for the tool named before', tools.args)
    .option('--tool-paging <K=V>', `override what is inferred: ${PAGING_KEYS.join(', ')}`, tools.paging)
    .option('--allow-writes', 'call a tool that is not marked read-only')
    .optionsGroup('Baseline (the unpaginated truth):')
    .option('--baseline <file>', 'read it from a file')
    .option(
      '--baseline-env <K=V>',
      'read it from the same server, started with this variable',
      pair('--baseline-env', '='),
    )
    .option('--baseline-command <cmd>', 'read it from the stdio server that this shell line starts')
    .option('--baseline-url <url>', 'read it from this HTTP server')
    .option('--baseline-header <"K: V">', 'send a header to that server', pair('--baseline-header', ':'))
    .option('--save-baseline <file>', 'keep the walked lists as a baseline')
    .optionsGroup('Verdict:')
    .option('--strict', 'warnings fail the run')
    .option('--sealed-cursors', 'any edited cursor that is served fails')
    .option('--require-paging', 'exit 2 if no list has a second page')
    .option('--known-failures <file>', 'findings that do not fail the run')
    .optionsGroup('Effort:')
    .option('--seed <n>', 'generator seed (default: random)', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option('--runs <n>', 'generated cases a property (default: 100; tools: 10)', wholeNumber(1, 1_000_000))
    .option('--timeout <ms>', 'time for one request (default: 10000)', wholeNumber(1))
    .option('--start-timeout <ms>', 'time for the server to start (default: 60000)', wholeNumber(1))
    .option('--max-pages <n>', 'pages a walk (default: 100000; tools: 50)', wholeNumber(1))
    .option('--max-stall <n>', 'pages in a row with no new item (default: 200; tools: 20)', wholeNumber(1))
    .option('--concurrency <n>', 'requests in flight (default: stdio 128, HTTP 16, tools 4)', wholeNumber(1))
    .option('--rate <n>', 'requests a second (default: no limit)', positiveNumber);
}

export function wholeNumber(min: number, max = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected a number above 0.');
}

const words = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((word) => word.trim()),
];

/** Commander's own error would print the value, which may be a secret. */
function pair(flag: string, separator: ':' | '='): (text: string, earlier?: Pairs) => Pairs {
  return (text, earlier = {}) => {
    const at = text.indexOf(separator);
    if (at < 1) throw new UsageError(`${flag} takes the form ${separator === ':' ? '"Name: value"' : 'NAME=value'}.`);
    const value = text.slice(at + 1);
    return { ...earlier, [text.slice(0, at).trim()]: separator === ':' ? value.trim() : value };
  };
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
