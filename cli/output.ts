import { appendFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf, UsageError } from '../harness/errors.js';
import { writeUserFile } from '../harness/files.js';
import type { Report } from '../harness/report.js';
import { renderTerminal } from '../reports/terminal.js';
import { printable } from '../reports/text.js';
import { FORMATS, type ReportFlags, targetsIn } from './formats.js';

/** Before the run, so that no report overwrites another, or a file that we were given to read. */
export function requireDistinctTargets(reports: ReportFlags, otherFiles: (string | undefined)[] = []): void {
  const taken = new Set(otherFiles.flatMap((path) => (path ? [resolve(path)] : [])));
  for (const [format, path] of targetsIn(reports)) {
    if (path.startsWith('--')) throw new UsageError(`--${format} needs a file name, or "-" for stdout.`);
    if (taken.has(resolve(path)))
      throw new UsageError(`--${format} would write to ${path === '-' ? 'stdout' : path}, which another option uses.`);
    taken.add(resolve(path));
  }
}

/** A report on stdout pushes the terminal report to stderr. */
const terminalFor = (reports: ReportFlags): NodeJS.WriteStream =>
  Object.values(reports).includes('-') ? process.stderr : process.stdout;

/** Prints the report and writes each file. False if one could not be written; the others still are. */
export async function publish(
  report: Report,
  reports: ReportFlags,
  { verbose }: { verbose?: boolean } = {},
): Promise<boolean> {
  const terminal = terminalFor(reports);
  terminal.write(renderTerminal(report, { color: wantsColor(terminal), verbose }));
  let written = true;
  for (const [format, path] of targetsIn(reports)) {
    const text = (await FORMATS[format].load())(report);
    try {
      if (path === '-') process.stdout.write(text);
      else await writeUserFile(path, `${format} report`, text);
      if (format === 'html' && path !== '-') terminal.write(`  HTML report: ${printable(path)}\n`);
    } catch (error) {
      written = false;
      process.stderr.write(`error: ${printable(messageOf(error))}\n`);
    }
  }
  return written;
}

export async function publishToGitHub(report: Report, reports: ReportFlags): Promise<void> {
  if (process.env.GITHUB_ACTIONS !== 'true') return;
  terminalFor(reports).write((await import('../reports/github.js')).renderAnnotations(report));
  const summary = process.env.GITHUB_STEP_SUMMARY;
  if (!summary) return;
  await appendFile(summary, (await FORMATS.markdown.load())(report)).catch((error) => {
    process.stderr.write(`warning: Cannot write the step summary: ${printable(messageOf(error))}\n`);
  });
}

function wantsColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(stream.isTTY && stream.hasColors());
}
