import { styleText } from 'node:util';
import type { Report, RunReport, Status } from '../harness/report.js';
import { errorLines, findingLines } from './finding-text.js';
import {
  cellsOf,
  findingsOf,
  headline,
  listName,
  placesOf,
  runName,
  STATUS,
  statistics,
  walkSummary,
  worstOf,
} from './summary.js';
import { printable } from './text.js';

type Style = Parameters<typeof styleText>[0];
type Paint = (style: Style, text: string) => string;

const COLORS = {
  pass: 'green',
  warn: 'yellow',
  fail: 'red',
  inconclusive: 'magenta',
  skip: 'dim',
} as const satisfies Record<Status, Style>;

export function renderTerminal(report: Report, { color = false }: { color?: boolean; verbose?: boolean } = {}): string {
  const paint: Paint = (style, text) => (color ? styleText(style, text, { validateStream: false }) : text);
  const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  const title = (status: Status, word: string, rest: string): string =>
    `${paint([COLORS[status], 'bold'], word.toUpperCase())} ${rest}`;

  const findings = findingsOf(report).map((finding) => {
    const { id, status, known, message } = finding[0].result;
    const where = `${paint('bold', printable(id))} on ${printable(placesOf(finding, report))}`;
    if (known) return [title('skip', 'known', where), `  ${printable(message)}`];
    return [title(status, status, where), ...indent(findingLines(finding[0], report, (label) => paint('dim', label)))];
  });
  const errors = report.errors.map((error) => {
    const [message = '', ...detail] = errorLines(error);
    return error.server
      ? [title('fail', 'error', printable(error.server)), ...indent([message, ...detail])]
      : [title('fail', 'error', message), ...indent(detail)];
  });
  const stale = report.staleKnownFailures.map((entry) => title('fail', 'stale', printable(entry)));
  const verdict = `${paint([COLORS[report.verdict], 'bold'], `${STATUS[report.verdict].symbol} ${headline(report)}`)}`;

  const sections = [
    ...report.runs.map((run) => runLines(run, paint)),
    ...findings,
    ...errors,
    stale,
    hints(report).map((line) => paint('dim', printable(line))),
    [verdict, paint('dim', `  ${statistics(report)}`)],
  ];
  const text = sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
  // GitHub Actions obeys any line that starts with "::".
  return `${text.replace(/^(\s*)::/gm, '$1\\u003a:')}\n`;
}

function runLines(run: RunReport, paint: Paint): string[] {
  const width = Math.max(0, ...run.lists.map((list) => printable(listName(list)).length));
  const lists = run.lists.flatMap((list) => {
    const status = worstOf(list);
    const line = `  ${paint(COLORS[status], STATUS[status].symbol)} ${printable(listName(list)).padEnd(width)}  ${walkSummary(list)}`;
    return list.convention ? [line, paint('dim', `    pages by ${printable(list.convention)}`)] : [line];
  });
  return [
    paint('bold', printable(runName(run))),
    ...lists,
    ...run.notes.map((note) => paint('dim', `  Note: ${printable(note)}`)),
  ];
}

/** What more the user could check: the skips that a flag would lift, and the tools that look paged. */
function hints(report: Report): string[] {
  const liftable = cellsOf(report).filter(({ result }) => result.status === 'skip' && / --\w/.test(result.message));
  const tools = report.runs.flatMap(({ pagedTools }) => pagedTools);
  const names = [...new Set(tools.map(({ name }) => name))];
  return [
    ...new Set(liftable.map(({ result }) => `Skipped ${result.id}. ${result.message}`)),
    ...(tools[0]
      ? [`These tools look paged, and were not called: ${names.join(', ')}. To check one:`, `  ${tools[0].command}`]
      : []),
  ];
}
