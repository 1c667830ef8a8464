import { styleText } from 'node:util';
import type { ListReport, Report, RunError, RunReport } from '../harness/report/report.js';
import { BLIND_SPOTS_TITLE, blindSpotLines } from './blind-spots.js';
import { COVERAGE_WORDS, isUnchecked, toolRowsOf } from './coverage.js';
import { errorLines, findingLines, labelled, otherListLines, SHOWN_ELSEWHERE } from './finding-text.js';
import { grouped } from './grouped.js';
import { itemLines } from './items.js';
import { listName } from './list-name.js';
import {
  type Cell,
  type Finding,
  findingsOf,
  listsToShow,
  placesOf,
  restSummary,
  runName,
  type ShownStatus,
  STATUS,
  shownStatusOf,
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
} as const satisfies Record<ShownStatus, Style>;

const MOST = { exchanges: 4, otherLists: 5, reasons: 2, tools: 8, padding: 40 };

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
    titled('Tools not checked', uncheckedLines(report, look), look),
    titled(BLIND_SPOTS_TITLE, blindSpotLines(report, verbose ? Number.POSITIVE_INFINITY : MOST.tools), look),
    [verdict, paint('dim', `  ${statistics(report)}`)],
  ];
  const text = sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
  return `${withoutCommands(text)}\n`;
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const tag = (shownStatus: ShownStatus, { paint }: Look, word: string = shownStatus): string =>
  paint([COLORS[shownStatus], 'bold'], word.toUpperCase());

const symbol = (shownStatus: ShownStatus, { paint }: Look): string =>
  paint(COLORS[shownStatus], STATUS[shownStatus].symbol);

function runLines(run: RunReport, look: Look): string[] {
  const { paint, verbose } = look;
  const nameOf = (list: ListReport): string => printable(listName(list, run));
  const { shown, rest } = listsToShow(run, verbose ? run.lists.length : undefined);
  const width = Math.max(0, ...shown.map((list) => nameOf(list).length).filter((length) => length <= MOST.padding));
  const lists = shown.flatMap((list) => [
    `${symbol(worstOf(list), look)} ${nameOf(list).padEnd(width)}  ${listSummary(list, run)}`,
    ...(list.convention ? [paint('dim', `  paging, as inferred: ${printable(list.convention)}`)] : []),
    ...(verbose ? indent(checkLines(list, look)) : []),
  ]);
  if (rest[0]) lists.push(`${symbol(worstOf(rest[0]), look)} ${restSummary(rest)} ${paint('dim', SHOWN_ELSEWHERE)}`);
  const notes = run.notes.map((note) => paint('dim', `Note: ${printable(note)}`));
  return [paint('bold', printable(runName(run))), ...indent([...lists, ...notes])];
}

function checkLines({ checks }: ListReport, look: Look): string[] {
  const width = Math.max(0, ...checks.map(({ id }) => printable(id).length));
  return checks.map(
    (result) =>
      `${symbol(shownStatusOf(result), look)} ${printable(result.id).padEnd(width)}  ${look.paint('dim', printable(result.message))}`,
  );
}

function findingSection(finding: Finding, report: Report, look: Look): string[] {
  const [cell] = finding;
  const { id, known, minor, message } = cell.result;
  const title = `${tag(shownStatusOf(cell.result), look)} ${look.paint('bold', printable(id))} on ${printable(placesOf(finding, report))}`;
  if (minor && !look.verbose) return [`${title}: ${printable(message)}`];
  if (known) return [title, `  ${printable(message)}`];
  const dim = (label: string): string => look.paint('dim', label);
  const lines = [
    ...findingLines(cell, report, dim),
    ...labelled('Items', look.verbose ? itemLines(cell.result) : [], dim),
    ...labelled('Wire log', wireLog(cell, look), dim),
    ...labelled('Also on', otherListLines(finding, report, look.verbose ? undefined : MOST.otherLists), dim),
  ];
  return [title, ...indent(lines)];
}

function wireLog({ run, result: { exchanges = [] } }: Cell, { paint, verbose }: Look): string[] {
  if (verbose || exchanges.length === 0) return wireLines(exchanges, run);
  const labels = printable(someOf(exchanges.map(labelOf), MOST.exchanges, '; '));
  return [`${labels} ${paint('dim', SHOWN_ELSEWHERE)}`];
}

function errorSection(error: RunError, look: Look): string[] {
  const lines = errorLines(error);
  const [title, ...rest] = error.server ? [printable(error.server), ...lines] : lines;
  return [`${tag('fail', look, 'error')} ${title}`, ...indent(rest)];
}

/** Of many tools with one status, the first few stand for the others. */
function uncheckedLines(report: Report, { paint, verbose }: Look): string[] {
  return grouped(toolRowsOf(report).filter(isUnchecked), ({ status }) => status).flatMap((rows) => {
    const words = COVERAGE_WORDS[rows[0].status];
    const shown = verbose || rows.length <= MOST.reasons + 1 ? rows : rows.slice(0, MOST.reasons);
    const rest = rows.slice(shown.length).map(({ name }) => name);
    return [
      ...shown.map(({ name, reason }) => printable(`- ${name} (${words}): ${reason}`)),
      ...(rest.length > 0 ? [`  Also ${printable(someOf(rest, MOST.tools))} ${paint('dim', SHOWN_ELSEWHERE)}`] : []),
    ];
  });
}

function titled(title: string, lines: string[], { paint }: Look): string[] {
  return lines.length === 0 ? [] : [paint('bold', title), ...indent(lines)];
}
