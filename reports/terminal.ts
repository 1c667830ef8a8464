import { styleText } from 'node:util';
import type { ListReport, Report, RunError, RunReport } from '../harness/report.js';
import { blindSpotLines, COVERAGE_TITLE } from './coverage.js';
import { errorLines, findingLines, labelled } from './finding-text.js';
import { listName } from './list-name.js';
import {
  type Cell,
  type Finding,
  findingsOf,
  placesOf,
  runName,
  STATUS,
  type Standing,
  standingOf,
  worstOf,
} from './summary.js';
import { printable, someOf, withoutCommands } from './text.js';
import { headline, statistics } from './verdict.js';
import { listSummary } from './walk-text.js';
import { labelOf, wireLines } from './wire-text.js';

type Style = Parameters<typeof styleText>[0];

interface Look {
  paint(style: Style, text: string): string;
  verbose: boolean;
}

const COLORS = {
  pass: 'green',
  warn: 'yellow',
  fail: 'red',
  inconclusive: 'magenta',
  known: 'dim',
  skip: 'dim',
} as const satisfies Record<Standing, Style>;

const EXCHANGES_NAMED = 4;

export function renderTerminal(
  report: Report,
  { color = false, verbose = false }: { color?: boolean; verbose?: boolean } = {},
): string {
  const paint: Look['paint'] = (style, text) => (color ? styleText(style, text, { validateStream: false }) : text);
  const look = { paint, verbose };
  const verdict = paint([COLORS[report.verdict], 'bold'], `${STATUS[report.verdict].symbol} ${headline(report)}`);
  const sections = [
    ...report.runs.map((run) => runLines(run, look)),
    ...findingsOf(report).map((finding) => findingSection(finding, report, look)),
    ...report.errors.map((error) => errorSection(error, look)),
    report.staleKnownFailures.map((entry) => `${tag('fail', look, 'stale')} ${printable(entry)}`),
    coverageLines(report, look),
    [verdict, paint('dim', `  ${statistics(report)}`)],
  ];
  const text = sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
  return `${withoutCommands(text)}\n`;
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const tag = (standing: Standing, { paint }: Look, word: string = standing): string =>
  paint([COLORS[standing], 'bold'], word.toUpperCase());

const symbol = (standing: Standing, { paint }: Look): string => paint(COLORS[standing], STATUS[standing].symbol);

function runLines(run: RunReport, look: Look): string[] {
  const { paint, verbose } = look;
  const nameOf = (list: ListReport): string => printable(listName(list, run));
  const width = Math.max(0, ...run.lists.map((list) => nameOf(list).length));
  const lists = run.lists.flatMap((list) => [
    `${symbol(worstOf(list), look)} ${nameOf(list).padEnd(width)}  ${listSummary(list, run)}`,
    ...(list.convention ? [paint('dim', `  pages by ${printable(list.convention)}`)] : []),
    ...(verbose ? indent(checkLines(list, look)) : []),
  ]);
  const notes = run.notes.map((note) => paint('dim', `Note: ${printable(note)}`));
  return [paint('bold', printable(runName(run))), ...indent([...lists, ...notes])];
}

function checkLines({ checks }: ListReport, look: Look): string[] {
  const width = Math.max(0, ...checks.map(({ id }) => printable(id).length));
  return checks.map(
    (result) =>
      `${symbol(standingOf(result), look)} ${printable(result.id).padEnd(width)}  ${look.paint('dim', printable(result.message))}`,
  );
}

function findingSection(finding: Finding, report: Report, look: Look): string[] {
  const [cell] = finding;
  const { id, known, minor, message } = cell.result;
  const title = `${tag(standingOf(cell.result), look)} ${look.paint('bold', printable(id))} on ${printable(placesOf(finding, report))}`;
  if (minor && !look.verbose) return [`${title}: ${printable(message)}`];
  if (known) return [title, `  ${printable(message)}`];
  const dim = (label: string): string => look.paint('dim', label);
  return [title, ...indent([...findingLines(cell, report, dim), ...labelled('Wire log', wireLog(cell, look), dim)])];
}

function wireLog({ run, result: { exchanges = [] } }: Cell, { paint, verbose }: Look): string[] {
  if (verbose || exchanges.length === 0) return wireLines(exchanges, run);
  const labels = printable(someOf(exchanges.map(labelOf), EXCHANGES_NAMED, '; '));
  return [`${labels} ${paint('dim', '(shown by --verbose and --html)')}`];
}

function errorSection(error: RunError, look: Look): string[] {
  const lines = errorLines(error);
  const [title, ...rest] = error.server ? [printable(error.server), ...lines] : lines;
  return [`${tag('fail', look, 'error')} ${title}`, ...indent(rest)];
}

function coverageLines(report: Report, { paint }: Look): string[] {
  const lines = blindSpotLines(report);
  return lines.length === 0 ? [] : [paint('bold', COVERAGE_TITLE), ...indent(lines)];
}
