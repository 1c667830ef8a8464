import { existsSync } from 'node:fs';
import type { Baseline } from '../baselines/baseline.js';
import { readBaselineFile, writeBaselineFile } from '../baselines/file.js';
import { messageOf, ServerError, UsageError } from '../common/errors.js';
import type { Report, RunError, RunReport } from '../report/report.js';
import type { Secrets } from '../secrets/secrets.js';
import type { ServerOptions, SuiteOptions } from '../settings/options.js';
import { requireAllMatched } from '../tools/roster.js';
import type { EndpointContext } from '../wire/transports/channel.js';
import { createEndpoint } from '../wire/transports/endpoint.js';
import { Inbox } from '../wire/transports/inbox.js';
import { capture, compare } from '../workloads/compare.js';
import { finishSuite, prepareSuite } from './assemble.js';
import { readBaselineServer } from './baseline-server.js';
import { baselineFrom } from './capture.js';
import type { Check } from './check.js';
import { checkEndpoint, type TargetResult } from './check-target.js';
import { Commands, type Invocation, maskCredentials } from './commands.js';
import { targetFor } from './peers.js';
import type { Run, RunPlan } from './run.js';
import { reportOf } from './run-report.js';
import { validateArguments, validateChanges, validateExploring, validatePeers, validateServer } from './validate.js';

export interface NamedServer extends ServerOptions {
  /** Its key in a client configuration. */
  name?: string;
  /** Why that entry cannot be checked. It becomes an error, and the other servers go on. */
  unusable?: string;
}

/** Checks the servers in turn. Throws only for bad options; whatever a server does is in the report. */
export async function runSuite(
  servers: NamedServer[],
  options: SuiteOptions,
  allChecks: readonly Check[],
  invocation: Invocation,
): Promise<Report> {
  const usable = servers.filter(({ unusable }) => !unusable);
  validateArguments(options);
  validateChanges(options);
  validateExploring(options);
  for (const server of usable) {
    validateServer(server, options);
    validatePeers(server, options);
  }
  const suite = await prepareSuite(usable, options, allChecks);
  const { settings, secrets, checks } = suite;
  const { baseline: source, saveBaseline, signal } = settings;
  const baselineFile = source && 'file' in source ? await readBaselineFile(source.file, settings) : undefined;

  if (usable.length > 1) await requireKnownNames(usable, { inbox: new Inbox(), secrets, settings });
  const runs: RunReport[] = [];
  const errors: RunError[] = [];
  const results: TargetResult[] = [];
  for (const server of servers) {
    if (signal.aborted) break;
    const label = labelOf(server);
    const result = await checkOne(server, label, checks, baselineFile, { inbox: new Inbox(), secrets, settings });
    const judged = judgeTarget(
      result,
      label,
      new Commands(server, { ...options, seed: settings.seed }, invocation, secrets),
    );
    runs.push(...judged.runs);
    errors.push(...judged.errors);
    if (saveBaseline) results.push(result);
  }

  return finishSuite(
    suite,
    runs,
    errors,
    saveBaseline && !settings.dryRun ? await save(saveBaseline, signal.aborted ? [] : results, runs, secrets) : [],
  );
}

/** A name in --skip-tool or --arg may be that of any server's tool, so all their catalogues are read before any call. */
async function requireKnownNames(servers: NamedServer[], context: EndpointContext): Promise<void> {
  const { unmatched, explore, allTools, tools = [] } = context.settings;
  if (unmatched.skipTools.size + unmatched.arguments.size === 0 || !(explore || allTools || tools.length > 0)) return;
  unmatched.isDeferred = true;
  const dry = { ...context, settings: { ...context.settings, dryRun: true } };
  const runs: Run[] = [];
  for (const server of servers) runs.push(...(await checkOne(server, labelOf(server), [], undefined, dry)).runs);
  requireAllMatched(
    context.settings,
    runs.flatMap(({ exploration }) => [...(exploration?.roster.values() ?? [])].map(({ tool }) => tool)),
  );
}

const labelOf = ({ name, connect, url, command, args = [] }: NamedServer): string =>
  name ?? (connect ? 'in process' : maskCredentials(url ?? [command, ...args].join(' ')));

/** The reports of one server's runs, and its errors, each once. */
export function judgeTarget(
  result: TargetResult,
  server: string,
  commands: Commands,
): { runs: RunReport[]; errors: RunError[] } {
  const judged = result.runs.map((run) => reportOf(run, commands));
  const all: RunError[] = [
    ...result.errors.map(({ message, detail }) => ({ server, message, detail })),
    ...judged.flatMap(({ report: { protocolVersion }, errors }) =>
      errors.map(({ message, detail }) => ({ server, protocolVersion, message, detail })),
    ),
  ];
  const errors = [...new Map(all.map((error) => [`${error.protocolVersion} ${error.message}`, error])).values()];
  return {
    runs: judged
      .map(({ report }) => report)
      .filter(
        ({ lists, coverage = [], dryRun, toolCalls = 0 }) => dryRun || lists.length + coverage.length + toolCalls > 0,
      ),
    errors,
  };
}

async function checkOne(
  server: NamedServer,
  label: string,
  checks: Check[],
  baselineFile: Baseline | undefined,
  context: EndpointContext,
): Promise<TargetResult> {
  if (server.unusable) return { runs: [], errors: [new ServerError(server.unusable)] };
  const { baseline: source, saveBaseline, signal } = context.settings;
  const wanted =
    !context.settings.dryRun && source && !('file' in source) && checks.some(({ needs }) => needs.includes(compare));
  const errors: ServerError[] = [];
  let baseline = baselineFile;
  try {
    if (wanted) baseline = await readBaselineServer(source, server, context);
  } catch (error) {
    if (signal.aborted) return { runs: [], errors };
    if (!(error instanceof ServerError)) throw error;
    // The other checks are still worth having.
    errors.push(error);
    baseline = { source: 'the baseline server', lists: [] };
  }
  const plan: RunPlan = {
    checks,
    extraWorkloads: saveBaseline ? [capture] : [],
    label,
    name: server.name,
    baseline,
    endpointOf: (peer, own) => createEndpoint(targetFor(peer, server, own.settings), own),
  };
  const result = await checkEndpoint(await createEndpoint(server, context), plan, context);
  return { ...result, errors: [...errors, ...result.errors] };
}

/** A baseline is saved whole or not at all. Gives the causes if it is not. */
async function save(
  path: string,
  results: TargetResult[],
  reports: RunReport[],
  secrets: Secrets,
): Promise<RunError[]> {
  const failed = reports
    .flatMap(({ lists }) => lists.flatMap(({ checks }) => checks))
    .find(({ id, status }) => status === 'fail' && /^(walk|tool)\//.test(id));
  const notSaved = { message: `Nothing was saved to ${path}.` };
  const runs = results.flatMap((result) => result.runs);
  try {
    const lists = runs.flatMap(({ records }) =>
      [...records.values()].filter(({ only }) => !only).map(({ history }) => baselineFrom(history)),
    );
    const isPartial = results.some((result) => result.runs.length === 0) || runs.some((run) => run.hasUnopenedLists);
    if (lists.length === 0 || isPartial) return [notSaved];
    if (failed && existsSync(path))
      return [{ message: `${path} was kept as it is, since ${failed.id} failed and the walk may lack items.` }];
    await writeBaselineFile(path, lists, secrets);
    return [];
  } catch (error) {
    if (!(error instanceof ServerError || error instanceof UsageError)) throw error;
    return [{ message: messageOf(error) }, notSaved];
  }
}
