import { PACKAGE } from '../common/package.js';
import type { Report, RunError, RunReport } from '../report/report.js';
import { collectSecrets } from '../secrets/collect.js';
import { maskReport } from '../secrets/mask-report.js';
import { Secrets } from '../secrets/secrets.js';
import type { ServerOptions, SuiteOptions } from '../settings/options.js';
import { type Settings, withDefaults } from '../settings/settings.js';
import { appliesTo, type Check, checksFor, type Role } from './check.js';
import { applyKnownFailures, type KnownFailure, readKnownFailures } from './known-failures.js';
import { selectChecks, validateSuite } from './validate.js';
import { nothingShown, verdictOf } from './verdict.js';

/** What every kind of run starts from. */
export interface Suite {
  startedAt: Date;
  settings: Settings;
  secrets: Secrets;
  /** The checks to run, and all that a known failure may name. */
  checks: Check[];
  allChecks: readonly Check[];
  knownFailures: KnownFailure[];
}

/** Throws for bad options, before anything is started. */
export async function prepareSuite(
  programs: ServerOptions[],
  options: SuiteOptions,
  allChecks: readonly Check[],
  role?: Role,
): Promise<Suite> {
  const startedAt = new Date();
  const settings = withDefaults(options);
  const checks = selectChecks(allChecks, settings, role);
  validateSuite(settings);
  const secrets = new Secrets();
  for (const program of programs) collectSecrets(secrets, program, settings);
  const knownFailures = settings.knownFailures ? await readKnownFailures(settings.knownFailures) : [];
  return { startedAt, settings, secrets, checks, allChecks, knownFailures };
}

/** The whole report, with its verdict, and with secrets masked. `afterwards` are errors that came when the runs were over. */
export function finishSuite(
  { startedAt, settings, secrets, checks, allChecks, knownFailures }: Suite,
  runs: RunReport[],
  errors: RunError[],
  afterwards: RunError[] = [],
): Report {
  const isUndisturbed = errors.length === 0 && !settings.signal.aborted;
  const kinds = runs.flatMap(({ lists }) => lists.map(({ tool }) => (tool === undefined ? 'method' : 'tool')));
  const leftOut = checksFor(allChecks, runs[0]?.role).filter(
    (check) => !checks.includes(check) && kinds.some((kind) => appliesTo(check, kind)),
  );
  const report: Omit<Report, 'verdict' | 'schemaVersion'> = {
    version: PACKAGE.version,
    seed: settings.seed,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    strict: settings.strict ?? false,
    interrupted: settings.signal.aborted,
    errors: [...(isUndisturbed ? nothingShown(runs, settings, checks) : errors), ...afterwards],
    staleKnownFailures: applyKnownFailures(
      knownFailures,
      runs,
      allChecks.map(({ id }) => id),
    ),
    leftOut: leftOut.length > 0 ? leftOut.map(({ id }) => id) : undefined,
    runs,
    rules: Object.fromEntries(
      checks.map(({ id, requirement, basis, impact, advice }) => [id, { requirement, basis, impact, advice }]),
    ),
  };
  return maskReport({ schemaVersion: 1, verdict: verdictOf(report), ...report }, secrets);
}
