import type { Report } from '../../harness/report/report.js';
import { isDryRun } from '../dry-run.js';
import { findingsOf, type ShownStatus, STATUS } from '../summary.js';
import { headline } from '../verdict.js';
import { coverageTable } from './coverage.js';
import { dryRunTables } from './dry-run.js';
import { findingCards } from './finding.js';
import { grids } from './grid.js';
import { header } from './header.js';
import { runSection } from './list.js';
import { badge, html, Markup } from './markup.js';
import { STYLE } from './style.js';
import { unpagedTable } from './unpaged.js';

/** One file with no script, which its own policy forbids to load anything. */
export function renderHtml(report: Report): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${headline(report)} · mcp-pagecheck</title>
<style>${new Markup(STYLE)}</style></head>
<body>${header(report)}<main>${isDryRun(report) ? dryRunTables(report) : results(report)}
</main><footer class="muted">mcp-pagecheck ${report.version} · ${report.startedAt}</footer></body></html>
`.text;
}

function results(report: Report): Markup {
  const findings = findingsOf(report);
  const legend = (Object.keys(STATUS) as ShownStatus[]).map((shownStatus) => html`${badge(shownStatus)} `);
  const servers = grids(report);
  return html`${coverageTable(report)}${unpagedTable(report)}
${servers.length > 0 && html`<h2 id="checks">Checks</h2>${servers}`}
${report.runs.length > 0 && html`<p class="legend">${legend}</p>`}
${findings.length > 0 && html`<h2>Findings</h2>${findings.map((cells) => findingCards(report, cells))}`}
${report.runs.length > 0 && html`<h2 id="lists">Lists</h2>${report.runs.map((run) => runSection(report, run))}`}`;
}
