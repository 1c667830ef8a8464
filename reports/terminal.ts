import { styleText } from 'node:util';
import type { Exchange, ListReport, Report, RunError, RunReport } from '../harness/report/report.js';
import { BLIND_SPOTS_TITLE } from './blind-spots.js';
import { dryRunLines } from './dry-run.js';
import { errorLines, findingLines, labelled, otherListLines, SHOWN_ELSEWHERE } from './finding-text.js';
import { listName } from './list-name.js';
import {
  type Finding,
  failsRun,
  findingsOf,
  isBrief,
  listsToShow,
  placesOf,
  restSummary,
  runName,
  type ShownStatus,
  STATUS,
  shownStatusOf,
  worstOf,
} from './summary.js';
import { terminalSpotLines } from './terminal-spots.js';
import { printable, someOf, withoutCommands } from './text.js';
import { unpagedLines } from './unpaged.js';
import { headline, shownVerdictOf, statistics } from './verdict.js';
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

const MOST = { exchanges: 4, otherLists: 5, tools: 8, padding: 40 };

export function renderTerminal(
  report: Report,
  { color = false, verbose = false }: { color?: boolean; verbose?: boolean } = {},
): string {
  const paint: Look['paint'] = (style, text) => (color ? styleText(style, text, { validateStream: false }) : text);
  const look = { paint, verbose };
  const dim = (text: string): string => paint('dim', text);
  const shownVerdict = shownVerdictOf(report);
  const verdict = paint([COLORS[shownVerdict], 'bold'], `${STATUS[shownVerdict].symbol} ${headline(report)}`);
  const findings = findingsOf(report);
  const brief = findings.filter(([{ result }]) => !verbose && isBrief(result, report));
  const sections = [
    ...report.runs.map((run) => runLines(run, look)),
    ...findings.filter((finding) => !brief.includes(finding)).map((finding) => findingSection(finding, report, look)),
    brief.map((finding) => `${titleOf(finding, report, look)}: ${printable(finding[0].result.message)}`),
    ...report.errors.map((error) => errorSection(error, look)),
    report.staleKnownFailures.map((entry) => `${tag('fail', look, 'stale')} ${printable(entry)}`),
    titled(BLIND_SPOTS_TITLE, terminalSpotLines(report, verbose, dim), look),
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
  const { shown, rest } = verbose ? { shown: run.lists, rest: [] } : listsToShow(run);
  const width = Math.max(0, ...shown.map((list) => nameOf(list).length).filter((length) => length <= MOST.padding));
  const lists = shown.flatMap((list) => [
    `${symbol(worstOf(list), look)} ${nameOf(list).padEnd(width)}  ${listSummary(list, run)}`,
    ...(verbose && list.convention ? [paint('dim', `  paging, as inferred: ${printable(list.convention)}`)] : []),
    ...(verbose ? indent(checkLines(list, look)) : []),
  ]);
  if (rest[0]) lists.push(`${symbol(worstOf(rest[0]), look)} ${restSummary(rest)} ${paint('dim', SHOWN_ELSEWHERE)}`);
  for (const line of unpagedLines(run, [...shown, ...rest], MOST.tools))
    lists.push(`${symbol('skip', look)} ${printable(line)}`);
  if (run.dryRun) lists.push(...dryRunLines(run.dryRun));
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

function titleOf(finding: Finding, report: Report, look: Look): string {
  const { result } = finding[0];
  return `${tag(shownStatusOf(result), look)} ${look.paint('bold', printable(result.id))} on ${printable(placesOf(finding, report))}`;
}

function findingSection(finding: Finding, report: Report, look: Look): string[] {
  const { paint, verbose } = look;
  const [{ run, list, result }] = finding;
  const title = titleOf(finding, report, look);
  if (result.known) return [title, `  ${printable(result.message)}`];
  const { exchanges = [] } = result;
  const showsCalls = verbose || failsRun(result, report);
  const dim = (label: string): string => paint('dim', label);
  const stress = (text: string): string => paint([COLORS[result.status], 'bold'], text);
  const shown = { run, list, result: showsCalls ? result : { ...result, exchanges: [] } };
  const lines = [
    ...findingLines(shown, report, { dim, stress, isCompact: !verbose, namesItems: verbose }),
    ...labelled('Wire log', verbose ? wireLines(exchanges, run) : unshownLines(exchanges, showsCalls, look), dim),
    ...labelled('Also on', otherListLines(finding, report, verbose ? undefined : MOST.otherLists), dim),
  ];
  return [title, ...indent(lines)];
}

/** Names the exchanges of which the finding has shown nothing. */
function unshownLines(exchanges: Exchange[], showsCalls: boolean, { paint }: Look): string[] {
  const labels = exchanges.flatMap((exchange, n) => (showsCalls && exchange.call ? [] : labelOf(exchange, n)));
  return labels.length > 0
    ? [`${printable(someOf(labels, MOST.exchanges, '; '))} ${paint('dim', SHOWN_ELSEWHERE)}`]
    : [];
}

function errorSection(error: RunError, look: Look): string[] {
  const lines = errorLines(error);
  const [title, ...rest] = error.server ? [printable(error.server), ...lines] : lines;
  return [`${tag('fail', look, 'error')} ${title}`, ...indent(rest)];
}

function titled(title: string, lines: string[], { paint }: Look): string[] {
  return lines.length === 0 ? [] : [paint('bold', title), ...indent(lines)];
}
