import { PACKAGE } from '../package.js';
import type { Report, RunError, RunReport } from '../report.js';
import { maskReport } from '../secrets/mask-report.js';
import type { Secrets } from '../secrets/secrets.js';
import type { Settings } from '../settings.js';
import type { Check } from './check.js';
import { applyKnownFailures, type KnownFailure } from './known-failures.js';
import { verdictOf } from './verdict.js';

export interface Findings {
  startedAt: Date;
  runs: RunReport[];
  errors: RunError[];
  knownFailures: KnownFailure[];
}

/** The whole report, with its verdict, and with secrets masked. `checks` ran, out of `allChecks`. */
export function assemble(
  { startedAt, runs, errors, knownFailures }: Findings,
  checks: readonly Check[],
  allChecks: readonly Check[],
  settings: Settings,
  secrets: Secrets,
): Report {
  const report: Omit<Report, 'verdict' | 'schemaVersion'> = {
    version: PACKAGE.version,
    seed: settings.seed,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    strict: settings.strict ?? false,
    interrupted: settings.signal.aborted,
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
  return maskReport({ schemaVersion: 1, verdict: verdictOf(report), ...report }, secrets);
}
