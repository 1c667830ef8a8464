import type { Report } from '../harness/report/report.js';
import { dryRunLines } from './dry-run.js';
import { errorLines, wholeFindingLines } from './finding-text.js';
import { failsRun, findingsOf, placesOf, runName } from './summary.js';
import { printable } from './text.js';
import { headline } from './verdict.js';

const OTHERS_NAMED = 20;

/** The workflow commands that GitHub Actions shows as annotations. */
export function renderAnnotations(report: Report): string {
  const findings = findingsOf(report).map((finding) => {
    const { result } = finding[0];
    const level = result.known
      ? 'notice'
      : failsRun(result, report) || result.status === 'inconclusive'
        ? 'error'
        : 'warning';
    const title = `${result.id} on ${placesOf(finding, report)}`;
    return annotation(level, title, wholeFindingLines(finding, report, OTHERS_NAMED));
  });
  const errors = report.errors.map((error) => annotation('error', error.server ?? 'mcp-pagecheck', errorLines(error)));
  const stale = report.staleKnownFailures.map((entry) =>
    annotation('error', 'Stale known failure', [printable(entry)]),
  );
  const dryRuns = report.runs.flatMap((run) =>
    run.dryRun ? annotation('notice', headline(report), [printable(runName(run)), ...dryRunLines(run.dryRun)]) : [],
  );
  return [...dryRuns, ...findings, ...errors, ...stale].join('');
}

function annotation(level: string, title: string, lines: string[]): string {
  const property = printable(title).replace(/[%:,]/g, encodeURIComponent);
  return `::${level} title=${property}::${lines.map((line) => line.replaceAll('%', '%25')).join('%0A')}\n`;
}
