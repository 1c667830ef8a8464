import { dirname, join, resolve } from 'node:path';
import { usersShell } from '../../harness/common/shells.js';
import type { Report } from '../../harness/report/report.js';
import { isDryRun } from '../../reports/dry-run.js';
import { cellsOf, failsRun } from '../../reports/summary.js';
import { count } from '../../reports/text.js';
import { type CheckFlags, DEFAULT_SETTINGS } from '../flags.js';
import { hasNotes } from './notes.js';
import type { SettingsFile } from './update.js';

/** The last words of `init`. */
export function nextSteps(
  { path, text, document }: SettingsFile,
  report: Report,
  flags: CheckFlags,
  variables: string[],
): string[] {
  const config = resolve(path) === resolve(DEFAULT_SETTINGS) ? '' : ` --config ${usersShell().word(path)}`;
  const planned = Object.keys(document.plan ?? {}).length;
  const results = cellsOf(report).map(({ result }) => result);
  const hasFindings = results.some((result) => failsRun(result, report));
  const known = usersShell().word(
    typeof document.knownFailures === 'string' ? join(dirname(path), document.knownFailures) : 'known-failures.txt',
  );
  const lines = [
    `Wrote ${path}, with a plan for ${count(planned, 'tool')}.${hasNotes(text) ? ' Its comments say what is left to you.' : ''}`,
    isDryRun(report) && `A dry run finds no plan. To add one, run: npx mcp-pagecheck init${config}`,
    variables.length > 0 && `It holds no secret, so set these variables wherever it runs: ${variables.join(', ')}`,
    hasFindings &&
      !flags.saveKnownFailures &&
      `To accept today's findings until they are fixed, run: npx mcp-pagecheck init${config} --save-known-failures ${known}`,
    `Next, commit ${[path, flags.saveKnownFailures].filter(Boolean).join(' and ')}, and run this in CI: npx mcp-pagecheck${config}`,
  ];
  return lines.filter((line) => typeof line === 'string');
}
