import type { Report } from '../../harness/report/report.js';
import { runSuite } from '../../harness/runner/suite.js';
import { CHECKS } from '../../suites/index.js';
import { type CheckFlags, plainOptionsIn } from '../flags.js';
import { keepHeapSmall } from '../heap.js';
import { planFrom } from '../plan.js';
import { showProgress } from '../progress.js';
import { runAndPublish } from '../run-and-publish.js';
import { ownCommand } from '../self.js';

export async function check(words: string[], command: string[], flags: CheckFlags): Promise<void> {
  const { servers, options, reports } = await planFrom(words, command, flags);
  // A narrowed run, such as a reproduction, must not replace the whole baseline of a settings file.
  const typed = plainOptionsIn(flags);
  if ((typed.lists ?? flags.tool ?? typed.only) && !typed.saveBaseline) options.saveBaseline = undefined;

  const { config: path, header: headers, env, cwd, start } = flags;
  const config =
    path && words.length + command.length === 0 ? { path, overrides: { headers, env, cwd, start } } : undefined;
  const run = (signal: AbortSignal): Promise<Report> => {
    keepHeapSmall();
    const progress = showProgress();
    return runSuite(servers, { ...options, signal, onProgress: progress.update }, CHECKS, {
      program: ownCommand(),
      config,
    }).finally(progress.stop);
  };
  await runAndPublish(reports, options, run, path);
}
