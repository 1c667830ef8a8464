import type { Report, Status } from '../../harness/report.js';
import { findingsOf, headline, placesOf, STATUS, statistics } from '../summary.js';
import { cellAnchor } from './anchors.js';
import { finding } from './finding.js';
import { grids } from './grid.js';
import { runSection } from './list.js';
import { badge, html, Markup } from './markup.js';
import { STYLE } from './style.js';

/** One file with no script, which its own policy forbids to load anything. */
export function renderHtml(report: Report): string {
  const findings = findingsOf(report);
  const legend = (Object.keys(STATUS) as Status[]).map((status) => html`${badge(status)} `);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${headline(report)} · mcp-pagecheck</title>
<style>${new Markup(STYLE)}</style></head>
<body>${verdict(report)}<main>
${report.runs.length > 0 && html`<h2 id="checks">Checks</h2>${grids(report)}<p class="legend">${legend}</p>`}
${findings.length > 0 && html`<h2>Findings</h2>${findings.flat().map((cell) => finding(report, cell))}`}
${report.runs.length > 0 && html`<h2>Lists</h2>${report.runs.map((run) => runSection(report, run))}`}
</main><footer class="muted">mcp-pagecheck ${report.version} · ${report.startedAt}</footer></body></html>
`.text;
}

function verdict(report: Report): Markup {
  const findings = findingsOf(report).map((cells) => {
    const { id, status, known, message } = cells[0].result;
    return html`<li>${badge(status, known ? 'known' : undefined)} <a href="#${cellAnchor(report, cells[0])}">${id}</a> <span class="muted">on ${placesOf(cells, report)}.</span> ${message}</li>`;
  });
  const errors = report.errors.map(
    ({ server, message, detail }) =>
      html`<li>${badge('fail', 'error')} ${server && html`<code>${server}</code>: `}${message}${detail && html`<pre>${detail}</pre>`}</li>`,
  );
  const stale = report.staleKnownFailures.map((entry) => html`<li>${badge('fail', 'stale')} ${entry}</li>`);
  return html`<header class="card ${report.verdict}"><p class="muted">MCP pagination check</p>
<h1>${STATUS[report.verdict].symbol} ${headline(report)}</h1><p class="muted">${statistics(report)}</p>
<ul>${findings}${errors}${stale}</ul></header>`;
}
