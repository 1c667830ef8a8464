import { runSuite } from '../../harness/runner/suite.js';
import { CHECKS } from '../../suites/index.js';
import { type CheckFlags, plainOptionsIn } from '../flags.js';
import { catchInterrupts } from '../interrupt.js';
import { publish, publishToGitHub, requireDistinctTargets } from '../output.js';
import { planFrom } from '../plan.js';
import { showProgress } from '../progress.js';
import { ownCommand } from '../self.js';

export async function check(words: string[], command: string[], flags: CheckFlags): Promise<void> {
  const { servers, options, reports } = await planFrom(words, command, flags);
  // A narrowed run, such as a reproduction, must not replace the whole baseline of a settings file.
  const typed = plainOptionsIn(flags);
  if ((typed.lists ?? flags.tool ?? typed.only) && !typed.saveBaseline) options.saveBaseline = undefined;
  const { baseline, saveBaseline, knownFailures } = options;
  requireDistinctTargets(reports, [
    flags.config,
    saveBaseline,
    knownFailures,
    baseline && 'file' in baseline ? baseline.file : undefined,
  ]);

  const interrupts = catchInterrupts();
  const progress = showProgress();
  const { config: path, header: headers, env, cwd, start } = flags;
  const config =
    path && words.length + command.length === 0 ? { path, overrides: { headers, env, cwd, start } } : undefined;
  const invocation = { program: ownCommand(), config };
  const report = await runSuite(
    servers,
    { ...options, signal: interrupts.signal, onProgress: progress.update },
    CHECKS,
    invocation,
  ).finally(progress.stop);

  const written = await publish(report, reports, options);
  await publishToGitHub(report, reports);
  process.exitCode = interrupts.exitCode() ?? (written ? { pass: 0, fail: 1, inconclusive: 2 }[report.verdict] : 2);
}
