import type { DryRun, ListReport, Report, RunReport } from '../harness/report/report.js';
import { allBlindSpotsOf, BLIND_SPOTS_TITLE, spotLines } from './blind-spots.js';
import { COVERAGE_WORDS, toolRowsOf } from './coverage.js';
import { calledFirst, dryRunSummary, fateOf } from './dry-run.js';
import { errorLines, findingLines, otherListLines } from './finding-text.js';
import { itemLines } from './items.js';
import { listName } from './list-name.js';
import {
  type Finding,
  findingsOf,
  isBrief,
  listsToShow,
  placesOf,
  restSummary,
  runName,
  STATUS,
  worstOf,
} from './summary.js';
import { count, printable, printableLines, withoutCommands } from './text.js';
import { unpagedLines } from './unpaged.js';
import { headline, shownVerdictOf, statistics } from './verdict.js';
import { listSummary } from './walk-text.js';
import { wireLines } from './wire-text.js';

/** GitHub refuses a step summary of over 1 MiB, so long lists of names are cut. */
const MOST = { names: 100, blindSpotNames: 20, rowsUnfolded: 20 };

export function renderMarkdown(report: Report): string {
  const findings = findingsOf(report).flatMap((finding) => findingSection(finding, report));
  const errors = report.errors.flatMap((error) => [
    `### ERROR${error.server ? `: ${code(error.server)}` : ''}`,
    fenced(errorLines(error)),
  ]);
  const stale =
    report.staleKnownFailures.length > 0
      ? ['### Stale known failures', fenced(report.staleKnownFailures.map(printable))]
      : [];
  const title = `## ${STATUS[shownVerdictOf(report)].symbol} mcp-pagecheck: ${headline(report)}`;
  const spots = spotLines(allBlindSpotsOf(report), MOST.blindSpotNames);
  const parts = [
    [title, statistics(report)],
    coverageTable(report),
    report.runs.flatMap(runTable),
    [...findings, ...errors, ...stale],
    spots.length > 0 ? [`### ${BLIND_SPOTS_TITLE}`, fenced(spots)] : [],
  ];
  return `${parts.flat().join('\n\n')}\n`;
}

function findingSection(finding: Finding, report: Report): string[] {
  const { example, ...result } = finding[0].result;
  const { id, status, known, exchanges = [] } = result;
  const [message = '', ...details] = findingLines({ ...finding[0], result }, report);
  const others = otherListLines(finding, report);
  const fold = (title: string, lines: string[]): string[] => folded(title, lines.length > 0 ? [fenced(lines)] : []);
  const body = [
    fenced([message, '', ...details]),
    ...(example ? ['For example:', fenced(printableLines(example))] : []),
    ...fold('The items in question', itemLines(result, MOST.names)),
    ...fold(`Wire log (${count(exchanges.length, 'exchange')})`, wireLines(exchanges, finding[0].run)),
    ...fold(`Also on ${count(others.length, 'more list')}`, others),
  ];
  return [
    `### ${known ? 'Known failure' : status.toUpperCase()}: ${code(id)}`,
    `On ${code(placesOf(finding, report))}`,
    ...(isBrief(result, report) ? folded('A minor warning', body) : body),
  ];
}

function coverageTable(report: Report): string[] {
  const rows = toolRowsOf(report).map(({ name, status, reason, tried, untried }) => [
    cell(name),
    COVERAGE_WORDS[status],
    ...[reason, tried.join(', '), untried.join(', ')].map(cell),
  ]);
  const tools = table(['Tool', 'Coverage', 'Why', 'Arguments tried', 'Not tried'], rows);
  return rows.length > MOST.rowsUnfolded ? folded(`${count(rows.length, 'tool')} that look paged`, tools) : tools;
}

function runTable(run: RunReport): string[] {
  const { shown, rest } = listsToShow(run);
  const rowOf = (list: ListReport): string[] => {
    const { symbol, word } = STATUS[worstOf(list)];
    const convention = list.convention ? `; paging, as inferred: ${cell(list.convention)}` : '';
    return [cell(listName(list, run)), `${symbol} ${word}`, `${listSummary(list, run)}${convention}`];
  };
  const tableOf = (lists: ListReport[]): string[] => table(['List', 'Result', 'Walk'], lists.map(rowOf));
  return [
    code(runName(run)),
    ...tableOf(shown),
    ...folded(restSummary(rest), tableOf(rest)),
    ...unpagedLines(run, [...shown, ...rest], MOST.names).map(code),
    ...(run.dryRun ? dryRunTable(run.dryRun) : []),
    ...run.notes.map((note) => `Note: ${code(note)}`),
  ];
}

function dryRunTable(dryRun: DryRun): string[] {
  const rows = calledFirst(dryRun).map((row) => [cell(row.tool), fateOf(row), cell(row.reason)]);
  return [dryRunSummary(dryRun), ...table(['Tool', 'In a real run', 'Why'], rows)];
}

function table(headings: string[], rows: string[][]): string[] {
  const lines = [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length > 0 ? [lines.join('\n')] : [];
}

const cell = (text: string): string => text && code(text).replaceAll('|', '\\|');

const folded = (title: string, parts: string[]): string[] =>
  parts.length > 0 ? [`<details><summary>${title}</summary>`, ...parts, '</details>'] : [];

/** Text from outside stands only in code, where Markdown sees no link, mention, image or HTML in it. */
function code(text: string): string {
  const line = printable(text);
  const fence = backticksBeyond(line, 1);
  return line.includes('`') ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

function fenced(lines: string[]): string {
  const text = withoutCommands(lines.join('\n'));
  const fence = backticksBeyond(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

function backticksBeyond(text: string, fewest: number): string {
  return '`'.repeat(Math.max(fewest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}
