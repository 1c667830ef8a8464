import type { Report } from '../../harness/report/report.js';
import { BLIND_SPOTS_TITLE, blindSpotsOf } from '../blind-spots.js';
import { isUnchecked, toolRowsOf } from '../coverage.js';
import { errorMessage } from '../finding-text.js';
import { findingsOf, placesOf, STATUS, shownStatusOf } from '../summary.js';
import { byServer, headline, type ServerReport, statistics } from '../verdict.js';
import { cellAnchor, serverAnchor } from './anchors.js';
import { badge, command, html, type Markup, nameList, withFlagsWhole } from './markup.js';
import { wireLink } from './wire.js';

export function header(report: Report): Markup {
  const servers = byServer(report).map(
    (share, n) => html`<li><a href="#${serverAnchor(n)}"><code>${share.server}</code></a> ${serverVerdict(share)}</li>`,
  );
  const findings = findingsOf(report).map((cells) => {
    const { result } = cells[0];
    return html`<li class="${shownStatusOf(result)}">${badge(shownStatusOf(result))} <a href="#${cellAnchor(report, cells[0])}">${result.id}</a> <span class="muted">on ${placesOf(cells, report)}.</span> ${result.message} ${wireLink(report, cells[0])}</li>`;
  });
  const errors = report.errors.map(
    (error) =>
      html`<li>${badge('fail', 'error')} ${error.server && html`<code>${error.server}</code>: `}${errorMessage(error)}${error.detail && html`<pre>${error.detail}</pre>`}</li>`,
  );
  const stale = report.staleKnownFailures.map((entry) => html`<li>${badge('fail', 'stale')} ${entry}</li>`);
  // Green would say that all is well, of tools that nobody has looked at.
  const tone = report.verdict === 'pass' && toolRowsOf(report).some(isUnchecked) ? 'warn' : report.verdict;
  return html`<header class="card ${tone}"><p class="muted">MCP pagination check</p>
<h1>${STATUS[report.verdict].symbol} ${headline(report)}</h1><p class="muted">${statistics(report)}</p>
${servers.length > 1 && html`<ul class="servers">${servers}</ul>`}
<ul>${findings}${errors}${stale}</ul>${blindSpots(report)}</header>`;
}

export function serverVerdict(share: ServerReport): Markup {
  const words = share.runs.length === 0 ? 'Could not be checked' : headline(share);
  return html`<span class="verdict ${share.verdict}">${STATUS[share.verdict].symbol} ${words}</span>`;
}

/** Open where the verdict is green, as a reader would take that for more than it is, unless the table of tools follows. */
function blindSpots(report: Report): Markup | false {
  const spots = blindSpotsOf(report).map(
    (spot) =>
      html`<li>${withFlagsWhole(spot.text)} ${nameList(spot.names ?? [])}${spot.command && command(spot.command)}</li>`,
  );
  const isOpen = report.verdict === 'pass' && toolRowsOf(report).length === 0;
  return (
    spots.length > 0 &&
    html`<details class="spots"${isOpen && html` open`}><summary>${BLIND_SPOTS_TITLE} (${spots.length})</summary><ul>${spots}</ul></details>`
  );
}
