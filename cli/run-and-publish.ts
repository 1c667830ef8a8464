import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../harness/common/errors.js';
import type { Report } from '../harness/report/report.js';
import type { SuiteOptions } from '../harness/settings/options.js';
import type { ReportFlags } from './formats.js';
import { catchInterrupts } from './interrupt.js';
import { publish, publishToGitHub, requireDistinctTargets, say, succeeds } from './output.js';

export interface Outputs {
  reports: ReportFlags;
  saveKnownFailures?: string;
  /** The file of settings, which no output may overwrite. */
  config?: string;
}

/** Runs a suite until it ends or is interrupted, writes its reports, and sets the exit code. */
export async function runAndPublish<Options extends SuiteOptions>(
  { reports, saveKnownFailures: saved, config }: Outputs,
  options: Options,
  run: (options: Options & { signal: AbortSignal }) => Promise<Report>,
): Promise<Report> {
  const { verbose, knownFailures, saveBaseline, baseline } = options;
  const otherFiles = [config, saveBaseline, baseline && 'file' in baseline ? baseline.file : undefined];
  if (saved !== undefined) requireFileOfItsOwn(saved, otherFiles);
  requireDistinctTargets(reports, [...otherFiles, knownFailures, saved]);
  const save = saved && (await (await import('./save-known-failures.js')).knownFailuresSaver(saved));
  const isYetToBeSaved = saved && knownFailures && resolve(saved) === resolve(knownFailures) && !existsSync(saved);

  const { signal, exitCode } = catchInterrupts();
  const report = await run({ ...options, signal, ...(isYetToBeSaved && { knownFailures: undefined }) });
  const isPublished = await publish(report, reports, { verbose });
  const isSaved = !save || (await succeeds(save(report).then((line) => say(reports, [`  ${line}`]))));
  await publishToGitHub(report, reports);
  process.exitCode = exitCode() ?? (isPublished && isSaved ? { pass: 0, fail: 1, inconclusive: 2 }[report.verdict] : 2);
  return report;
}

function requireFileOfItsOwn(path: string, otherFiles: (string | undefined)[]): void {
  if (/^(-?$|--)/.test(path)) throw new UsageError('--save-known-failures needs a file name.');
  if (otherFiles.some((other) => other && resolve(other) === resolve(path)))
    throw new UsageError(`--save-known-failures would write to ${path}, which another option uses.`);
}
