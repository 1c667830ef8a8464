import type { Report, RunReport } from '../harness/report.js';
import { blindSpotLines, COVERAGE_TITLE } from './coverage.js';
import { errorLines, findingLines } from './finding-text.js';
import { listName } from './list-name.js';
import { type Finding, findingsOf, placesOf, runName, STATUS, worstOf } from './summary.js';
import { count, printable, printableLines, withoutCommands } from './text.js';
import { headline, statistics } from './verdict.js';
import { listSummary } from './walk-text.js';
import { wireLines } from './wire-text.js';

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
  const title = `## ${STATUS[report.verdict].symbol} mcp-pagecheck: ${headline(report)}`;
  return `${[title, statistics(report), ...report.runs.flatMap(runTable), ...findings, ...errors, ...stale, ...coverage(report)].join('\n\n')}\n`;
}

function findingSection(finding: Finding, report: Report): string[] {
  const { example, ...result } = finding[0].result;
  const { id, status, known, exchanges = [] } = result;
  const [message = '', ...details] = findingLines({ ...finding[0], result }, report);
  const wireLog = [
    `<details><summary>Wire log (${count(exchanges.length, 'exchange')})</summary>`,
    fenced(wireLines(exchanges, finding[0].run)),
    '</details>',
  ];
  return [
    `### ${known ? 'Known failure' : status.toUpperCase()}: ${code(id)}`,
    `On ${code(placesOf(finding, report))}`,
    fenced([message, '', ...details]),
    ...(example ? ['For example:', fenced(printableLines(example))] : []),
    ...(exchanges.length > 0 ? wireLog : []),
  ];
}

function coverage(report: Report): string[] {
  const lines = blindSpotLines(report);
  return lines.length === 0 ? [] : [`### ${COVERAGE_TITLE}`, fenced(lines)];
}

function runTable(run: RunReport): string[] {
  const cell = (text: string): string => code(text).replaceAll('|', '\\|');
  const rows = run.lists.map((list) => {
    const { symbol, word } = STATUS[worstOf(list)];
    const convention = list.convention ? `; pages by ${cell(list.convention)}` : '';
    return `| ${cell(listName(list, run))} | ${symbol} ${word} | ${listSummary(list, run)}${convention} |`;
  });
  return [
    code(runName(run)),
    ['| List | Result | Walk |', '| --- | --- | --- |', ...rows].join('\n'),
    ...run.notes.map((note) => `Note: ${code(note)}`),
  ];
}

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
