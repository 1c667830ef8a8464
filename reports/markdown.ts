import type { Report, RunReport } from '../harness/report.js';
import { errorLines, findingLines } from './finding-text.js';
import {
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

export function renderMarkdown(report: Report): string {
  const findings = findingsOf(report).flatMap((finding) => {
    const { id, status, known } = finding[0].result;
    const [message = '', ...details] = findingLines(finding[0], report);
    return [
      `### ${known ? 'Known failure' : status.toUpperCase()}: ${code(id)}`,
      `On ${code(placesOf(finding, report))}`,
      fenced([message, '', ...details]),
    ];
  });
  const errors = report.errors.flatMap((error) => [
    `### ERROR${error.server ? `: ${code(error.server)}` : ''}`,
    fenced(errorLines(error)),
  ]);
  const stale =
    report.staleKnownFailures.length > 0
      ? ['### Stale known failures', fenced(report.staleKnownFailures.map(printable))]
      : [];
  const title = `## ${STATUS[report.verdict].symbol} mcp-pagecheck: ${headline(report)}`;
  return `${[title, statistics(report), ...report.runs.flatMap(runTable), ...findings, ...errors, ...stale].join('\n\n')}\n`;
}

function runTable(run: RunReport): string[] {
  const cell = (text: string): string => code(text).replaceAll('|', '\\|');
  const rows = run.lists.map((list) => {
    const { symbol, word } = STATUS[worstOf(list)];
    const convention = list.convention ? `; pages by ${cell(list.convention)}` : '';
    return `| ${cell(listName(list))} | ${symbol} ${word} | ${walkSummary(list)}${convention} |`;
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
  const text = lines.join('\n').replace(/^(\s*)::/gm, '$1\\u003a:');
  const fence = backticksBeyond(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

function backticksBeyond(text: string, fewest: number): string {
  return '`'.repeat(Math.max(fewest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}
