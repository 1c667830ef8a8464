import { validateHeaderName, validateHeaderValue } from 'node:http';
import { UsageError } from '../common/errors.js';
import { nestsDeeperThan, valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { runsLinesInCmd } from '../common/shells.js';
import { didYouMean, quote } from '../common/text.js';
import { matchesAny } from '../gate/consent.js';
import { isPattern, patternOf } from '../inference/patterns.js';
import { LIST_METHODS } from '../paging/methods.js';
import { clientSecretOf } from '../secrets/collect.js';
import { expandVariables } from '../secrets/variables.js';
import { namesIn, type ServerOptions, type SuiteOptions, toolCallsIn } from '../settings/options.js';
import { placeholdersIn } from '../settings/placeholders.js';
import { REVISIONS } from '../wire/revisions.js';
import { type Check, checksFor, type Role } from './check.js';

/** The checks that these patterns name. Each names a check, or a family such as `forged`. */
export function checksNamed(checks: readonly Check[], patterns: string[]): Check[] {
  const names = (pattern: string, { id }: Check): boolean =>
    id === pattern || id.startsWith(`${pattern.replace(/\/\*?$/, '')}/`);
  const unknown = patterns.find((pattern) => !checks.some((check) => names(pattern, check)));
  if (unknown === undefined) return checks.filter((check) => patterns.some((pattern) => names(pattern, check)));
  const known = checks.flatMap(({ id }) => [id, id.split('/')[0] as string]);
  throw new UsageError(
    `No check is named ${quote(unknown)}.${didYouMean(unknown, known)} "mcp-pagecheck explain" lists them.`,
  );
}

/** The checks of a server, or else of that role, that `only` and `skip` leave. */
export function selectChecks(all: readonly Check[], { only = [], skip = [] }: SuiteOptions, role?: Role): Check[] {
  const own = checksFor(all, role);
  const [chosen, skipped] = [only.length > 0 ? checksNamed(all, only) : own, checksNamed(all, skip)];
  const foreign = chosen.find((check) => !own.includes(check));
  if (foreign)
    throw new UsageError(
      `The check ${foreign.id} is for a ${foreign.role ?? 'server'}, and this run judges a ${role ?? 'server'}.`,
    );
  const selected = chosen.filter((check) => !skipped.includes(check));
  if (selected.length === 0) throw new UsageError('--only and --skip leave no check to run.');
  return selected;
}

export function validateSuite({ lists = [], protocol, baseline, tools = [], plan = {} }: SuiteOptions): void {
  for (const { item, id, next, hasMore, total } of [...tools, ...Object.values(plan)].map(
    ({ paging = {} }) => paging,
  )) {
    for (const value of [item, id, next, hasMore, total])
      if (value && (value === item || isPattern(value))) patternOf(value);
  }
  const methods = LIST_METHODS.map(({ method }) => method);
  for (const method of lists) requireOneOf(method, methods, 'list');
  if (protocol !== undefined) requireOneOf(protocol, REVISIONS, 'protocol revision');
  if (baseline && 'url' in baseline) validateHttp(baseline.url, baseline.headers);
}

export function validateServer(
  { command, url, headers, start, env, cwd, oauth, connect }: ServerOptions,
  { baseline, otherEnv, otherHeaders, replicas }: SuiteOptions,
): void {
  if (connect) {
    const others = { command, url, headers, start, env, oauth, otherEnv, otherHeaders, replicas };
    const misplaced =
      Object.entries(others).find(([, value]) => value)?.[0] ?? (baseline && 'env' in baseline && 'baseline.env');
    if (misplaced)
      throw new UsageError(`"${misplaced}" cannot be used with "connect", which makes the connection itself.`);
    return;
  }
  if (!command === !url) throw new UsageError('Name one server: either a command or a URL.');
  if (!url) {
    const misplaced =
      (headers && Object.keys(headers).length > 0 && '--header') || (start && '--start') || (oauth && '--oauth');
    if (misplaced) throw new UsageError(`${misplaced} is for a server at a URL, and this one is a stdio command.`);
    return;
  }
  validateHttp(url, headers);
  const forProcess =
    (baseline && 'env' in baseline && '--baseline-env') ||
    (env && Object.keys(env).length > 0 && '--env') ||
    (cwd && '--cwd');
  if (forProcess && !start)
    throw new UsageError(`${forProcess} is for a server that we start. With a URL, add --start.`);
  if (oauth?.flow === 'client-credentials' && !(oauth.clientId && clientSecretOf(oauth))) {
    throw new UsageError(
      'OAuth client credentials need --oauth-client-id, and the secret in MCP_PAGECHECK_CLIENT_SECRET.',
    );
  }
  if (oauth?.flow === 'browser' && !oauth.openBrowser)
    throw new UsageError('The OAuth browser flow needs oauth.openBrowser.');
}

function validateHttp(url: string, headers: Record<string, string> = {}): void {
  if (!URL.canParse(url) || !/^https?:\/\//i.test(url)) {
    throw new UsageError(`${quote(url.replace(/[^/]*@|\?.*/g, ''))} is not an http:// or https:// URL.`);
  }
  for (const [name, template] of Object.entries(headers)) {
    const value = expandVariables(template);
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw new UsageError(
        `The header ${quote(name.split(/\s/)[0])} has a character that HTTP does not allow, such as a line break.`,
      );
    }
  }
}

function requireOneOf(value: string, known: readonly string[], noun: string): void {
  if (!known.includes(value))
    throw new UsageError(`There is no ${noun} ${quote(value)}. Choose from ${known.join(', ')}.`);
}

/** It runs first, since everything else that reads the arguments would overflow the stack. */
export function validateArguments(options: SuiteOptions): void {
  const { tools = [], setup = [], insert, delete: remove } = options;
  const arg = [{ args: options.arguments }];
  for (const [flag, calls] of Object.entries({ 'tool-args': tools, arg, setup, insert: [insert], delete: [remove] }))
    if (calls.some((call) => nestsDeeperThan(valueAt(call, 'args'), LIMITS.nesting)))
      throw new UsageError(`The JSON of --${flag} is nested more than ${LIMITS.nesting} levels deep.`);
}

export function validateChanges({ insert, insertCommand, delete: remove, deleteCommand }: SuiteOptions): void {
  if (insert && insertCommand) throw new UsageError('Give either --insert or --insert-command.');
  if (remove && deleteCommand) throw new UsageError('Give either --delete or --delete-command.');
  if ((remove ?? deleteCommand) && !(insert ?? insertCommand)) {
    throw new UsageError('Only what a run has inserted is deleted, so a delete needs --insert or --insert-command.');
  }
  if (typeof insert === 'object' && [...new Set(placeholdersIn(insert))].join() !== 'token') {
    throw new UsageError(
      'The arguments of --insert need {token}, by which the new item is found, and take no other placeholder.',
    );
  }
  if (typeof remove === 'object' && placeholdersIn(remove).length === 0) {
    throw new UsageError(
      'The arguments of --delete need {id}, {token} or {item.PATH}, so that only our own item is deleted.',
    );
  }
  for (const line of [insertCommand, deleteCommand]) validateVariables(line ?? '');
}

/** A variable in a form that the shell does not know would be written to the user's data as it stands. */
function validateVariables(line: string): void {
  const inCmd = runsLinesInCmd();
  const spelled = (name: string): string => (inCmd ? `"%${name}%"` : `"$${name}"`);
  const placeholder = /(?<!\$)\{(token|id|item)\b/.exec(line)?.[1];
  if (placeholder)
    throw new UsageError(
      `A shell line gets its values from the environment. Write ${spelled(`PAGECHECK_${placeholder.toUpperCase()}`)} for {${placeholder}}.`,
    );
  const foreign = (inCmd ? /\$\{?(PAGECHECK_\w+)/ : /%(PAGECHECK_\w+)%/).exec(line);
  if (foreign)
    throw new UsageError(
      `Here a shell line runs in ${inCmd ? 'cmd, which' : 'a shell that'} does not fill in ${foreign[0]}. Write ${spelled(foreign[1] as string)}, or name another shell in MCP_PAGECHECK_SHELL.`,
    );
}

export function validatePeers({ url }: ServerOptions, { otherHeaders, otherEnv, replicas = [] }: SuiteOptions): void {
  if (url && otherEnv) throw new UsageError('--other-env is for a stdio server. With a URL, use --other-header.');
  if (!url && otherHeaders)
    throw new UsageError('--other-header is for a server at a URL. With a stdio command, use --other-env.');
  if (!url && replicas.length > 0)
    throw new UsageError('--replica is for a server at a URL, and this one is a stdio command.');
  for (const address of url ? [url, ...replicas] : []) validateHttp(address, otherHeaders);
}

export function validateExploring(options: SuiteOptions): void {
  const { requireCoverage, explore, allTools, maxCalls, skipTools, cursorAge = 0 } = options;
  if (requireCoverage && !explore && !allTools)
    throw new UsageError('--require-coverage needs --explore or --all-tools.');
  if (!explore && !allTools && !options.tools?.length) {
    const idle = options.arguments ? '--arg' : options.plan && !options.lists?.length && '"plan"';
    if (idle) throw new UsageError(`${idle} is for tools, and no tool is called without --explore or --tool.`);
  }
  if (maxCalls !== undefined && (options.insert ?? options.insertCommand))
    throw new UsageError('--max-calls does not go with an insert, since it could keep our items from being removed.');
  if (cursorAge > LIMITS.cursorAgeSeconds)
    throw new UsageError(`--cursor-age is at most ${LIMITS.cursorAgeSeconds} seconds, which is a day.`);
  const both = toolCallsIn(options).find(({ name }) => matchesAny(namesIn(skipTools), name));
  if (both) throw new UsageError(`The tool ${quote(both.name)} is to be called, but --skip-tool names it too.`);
}
