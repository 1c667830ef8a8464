import { existsSync } from 'node:fs';
import type { Report } from '../../harness/report/report.js';
import { runSuite } from '../../harness/runner/suite.js';
import { CHECKS } from '../../suites/index.js';
import type { Plan } from '../config/plan.js';
import { type CheckFlags, DEFAULT_SETTINGS, plainOptionsIn } from '../flags.js';
import { keepHeapSmall } from '../heap.js';
import { planFrom } from '../plan.js';
import { showProgress } from '../progress.js';
import { runAndPublish } from '../run-and-publish.js';
import { ownCommand } from '../self.js';

export async function check(words: string[], command: string[], typed: CheckFlags): Promise<void> {
  const hasTarget = words.length + command.length > 0;
  const config = typed.config ?? (!hasTarget && existsSync(DEFAULT_SETTINGS) ? DEFAULT_SETTINGS : undefined);
  const flags = { ...typed, config };
  await runPlan(await planFrom(words, command, flags), flags, hasTarget);
}

/** `hasTarget` says that the command line named the server, so that printed commands must name it too. */
export function runPlan({ servers, options, reports }: Plan, flags: CheckFlags, hasTarget: boolean): Promise<Report> {
  // A narrowed run, such as a reproduction, must not replace the whole baseline of a settings file.
  const typed = plainOptionsIn(flags);
  const isNarrowed = (typed.lists ?? flags.tool ?? typed.only) && !typed.saveBaseline;
  const chosen = isNarrowed ? { ...options, saveBaseline: undefined } : options;

  const { config: path, header: headers, env, cwd, start, saveKnownFailures } = flags;
  const config = path && !hasTarget ? { path, overrides: { headers, env, cwd, start } } : undefined;
  return runAndPublish({ reports, saveKnownFailures, config: path }, chosen, (given) => {
    keepHeapSmall();
    const progress = showProgress();
    return runSuite(servers, { ...given, onProgress: progress.update }, CHECKS, {
      program: ownCommand(),
      config,
    }).finally(progress.stop);
  });
}
