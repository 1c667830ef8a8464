import type { Report } from '../harness/report/report.js';
import type { SuiteOptions } from '../harness/settings/options.js';
import type { ReportFlags } from './formats.js';
import { catchInterrupts } from './interrupt.js';
import { publish, publishToGitHub, requireDistinctTargets } from './output.js';

/** Runs a suite until it ends or is interrupted, writes its reports, and sets the exit code. */
export async function runAndPublish(
  reports: ReportFlags,
  { verbose, knownFailures, saveBaseline, baseline }: SuiteOptions,
  run: (signal: AbortSignal) => Promise<Report>,
  configPath?: string,
): Promise<void> {
  requireDistinctTargets(reports, [
    configPath,
    saveBaseline,
    knownFailures,
    baseline && 'file' in baseline ? baseline.file : undefined,
  ]);
  const interrupts = catchInterrupts();
  const report = await run(interrupts.signal);
  const written = await publish(report, reports, { verbose });
  await publishToGitHub(report, reports);
  process.exitCode = interrupts.exitCode() ?? (written ? { pass: 0, fail: 1, inconclusive: 2 }[report.verdict] : 2);
}
