import { fstatSync, writeFileSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf, UsageError } from '../harness/common/errors.js';
import { writeUserFile } from '../harness/common/files.js';
import type { Report } from '../harness/report/report.js';
import { renderTerminal } from '../reports/terminal.js';
import { printable } from '../reports/text.js';
import { FORMATS, type ReportFlags, targetsIn } from './formats.js';

/** Before the run, so that no report overwrites another, or a file that we were given to read. */
export function requireDistinctTargets(reports: ReportFlags, otherFiles: (string | undefined)[]): void {
  const taken = new Set(otherFiles.flatMap((path) => (path ? [resolve(path)] : [])));
  for (const [format, path] of targetsIn(reports)) {
    if (path.startsWith('--')) throw new UsageError(`--${format} needs a file name, or "-" for stdout.`);
    if (taken.has(resolve(path)))
      throw new UsageError(`--${format} would write to ${path === '-' ? 'stdout' : path}, which another option uses.`);
    taken.add(resolve(path));
  }
}

type StandardStream = NodeJS.WriteStream & { fd: number };

/** A report on stdout pushes the terminal report to stderr. */
const terminalFor = (reports: ReportFlags): StandardStream =>
  Object.values(reports).includes('-') ? process.stderr : process.stdout;

/** Prints the report and writes each file. False if one could not be written; the others still are. */
export async function publish(
  report: Report,
  reports: ReportFlags,
  { verbose }: { verbose?: boolean } = {},
): Promise<boolean> {
  const terminal = terminalFor(reports);
  let written = await succeeds(
    print(terminal, 'report', renderTerminal(report, { color: wantsColor(terminal), verbose })),
  );
  for (const [format, path] of targetsIn(reports)) {
    const text = (await FORMATS[format].load())(report);
    const role = `${format} report`;
    if (!(await succeeds(path === '-' ? print(process.stdout, role, text) : writeUserFile(path, role, text))))
      written = false;
    else if (format === 'html' && path !== '-') say(reports, [`  HTML report: ${path}`]);
  }
  return written;
}

/** Our own words after the terminal report. */
export function say(reports: ReportFlags, lines: string[]): void {
  terminalFor(reports).write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export async function succeeds(writing: Promise<void>): Promise<boolean> {
  try {
    await writing;
    return true;
  } catch (error) {
    process.stderr.write(`error: ${printable(messageOf(error))}\n`);
    return false;
  }
}

/** What a write meets when its reader, such as `head`, has seen enough. */
const READER_GONE = ['EPIPE', 'ECONNRESET', 'EOF'];

async function print(stream: StandardStream, role: string, text: string): Promise<void> {
  try {
    // On a file, the stream takes a short write for a whole one, so a disk that fills up would go unnoticed.
    if (fstatSync(stream.fd).isFile()) writeFileSync(stream.fd, text);
    else await new Promise<void>((done, fail) => stream.write(text, (error) => (error ? fail(error) : done())));
  } catch (error) {
    if (READER_GONE.includes((error as NodeJS.ErrnoException).code ?? '')) return;
    throw new UsageError(`Cannot write the ${role} to ${stream.fd === 1 ? 'stdout' : 'stderr'}: ${messageOf(error)}.`);
  }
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
