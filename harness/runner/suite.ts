import type { Baseline, BaselineList } from '../baselines/baseline.js';
import { readBaselineFile, writeBaselineFile } from '../baselines/file.js';
import { readBaselineServer } from '../baselines/server.js';
import { ServerError, type UsageError } from '../errors.js';
import type { ServerOptions, SuiteOptions } from '../options.js';
import { PACKAGE } from '../package.js';
import type { Report, RunError, RunReport } from '../report.js';
import { collectSecrets } from '../secrets/collect.js';
import { maskReport } from '../secrets/mask-report.js';
import { Secrets } from '../secrets/secrets.js';
import { withDefaults } from '../settings.js';
import type { EndpointContext } from '../wire/transports/channel.js';
import { createEndpoint } from '../wire/transports/endpoint.js';
import { Inbox } from '../wire/transports/inbox.js';
import type { Check } from './check.js';
import { checkEndpoint, type TargetResult } from './check-target.js';
import { Commands, type Invocation, maskCredentials } from './commands.js';
import { applyKnownFailures, readKnownFailures } from './known-failures.js';
import { reportOf } from './run-report.js';
import { selectChecks, validateServer, validateSuite } from './validate.js';
import { nothingShown, verdictOf } from './verdict.js';

export interface NamedServer extends ServerOptions {
  /** Its key in a client configuration. */
  name?: string;
}

/** Checks the servers in turn. Throws only for bad options; whatever a server does is in the report. */
export async function runSuite(
  servers: NamedServer[],
  options: SuiteOptions,
  allChecks: readonly Check[],
  invocation: Invocation,
): Promise<Report> {
  const startedAt = new Date();
  const settings = withDefaults(options);
  const checks = selectChecks(allChecks, settings);
  const secrets = new Secrets();
  validateSuite(settings);
  for (const server of servers) {
    validateServer(server, settings);
    collectSecrets(secrets, server, settings);
  }
  const knownFailures = settings.knownFailures ? await readKnownFailures(settings.knownFailures) : [];
  const { baseline: source, saveBaseline, signal } = settings;
  const baselineFile = source && 'file' in source ? await readBaselineFile(source.file, settings) : undefined;

  const runs: RunReport[] = [];
  const errors: RunError[] = [];
  let captured: BaselineList[] | undefined = [];
  for (const server of servers) {
    if (signal.aborted) break;
    const label = server.name ?? maskCredentials(server.url ?? [server.command, ...(server.args ?? [])].join(' '));
    const result = await checkOne(server, label, checks, baselineFile, { inbox: new Inbox(), secrets, settings });
    const commands = new Commands(server, { ...options, seed: settings.seed }, invocation, secrets);
    runs.push(...result.runs.map((run) => reportOf(run, commands)).filter(({ lists }) => lists.length > 0));
    const distinct = new Map(result.errors.map(({ message, detail }) => [message, { server: label, message, detail }]));
    errors.push(...distinct.values());
    captured = result.captured && captured?.concat(result.captured);
  }

  if (errors.length === 0 && !signal.aborted) errors.push(...nothingShown(runs, settings));
  if (saveBaseline && captured?.length) {
    await writeBaselineFile(saveBaseline, captured, secrets).catch((error: UsageError) =>
      errors.push({ message: error.message }),
    );
  } else if (saveBaseline) {
    errors.push({ message: `Nothing was saved to ${saveBaseline}.` });
  }

  const report: Omit<Report, 'verdict'> = {
    schemaVersion: 1,
    version: PACKAGE.version,
    seed: settings.seed,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    strict: settings.strict ?? false,
    interrupted: signal.aborted,
    errors,
    staleKnownFailures: applyKnownFailures(
      knownFailures,
      runs,
      allChecks.map(({ id }) => id),
    ),
    runs,
    rules: Object.fromEntries(
      checks.map(({ id, requirement, basis, impact, advice }) => [id, { requirement, basis, impact, advice }]),
    ),
  };
  const { schemaVersion, ...rest } = report;
  return maskReport({ schemaVersion, verdict: verdictOf(report), ...rest }, secrets);
}

async function checkOne(
  server: NamedServer,
  label: string,
  checks: Check[],
  baselineFile: Baseline | undefined,
  context: EndpointContext,
): Promise<TargetResult> {
  const { baseline: source, signal } = context.settings;
  const wanted = source && !('file' in source) && checks.some(({ id }) => id.startsWith('baseline/'));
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
  const result = await checkEndpoint(
    await createEndpoint(server, context),
    { checks, label, name: server.name, baseline },
    context,
  );
  return { ...result, errors: [...errors, ...result.errors] };
}
