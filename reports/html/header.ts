import type { Report } from '../../harness/report/report.js';
import { allBlindSpotsOf, BLIND_SPOTS_TITLE } from '../blind-spots.js';
import { isUnchecked, toolRowsOf } from '../coverage.js';
import { isDryRun } from '../dry-run.js';
import { errorMessage } from '../finding-text.js';
import { findingsOf, placesOf, STATUS, shownStatusOf } from '../summary.js';
import { byServer, headline, type ServerReport, shownVerdictOf, statistics } from '../verdict.js';
import { cellAnchor, serverAnchor } from './anchors.js';
import { badge, command, html, type Markup, nameList, withFlagsWhole } from './markup.js';
import { wireLink } from './wire.js';

export function header(report: Report): Markup {
  const servers = byServer(report).map(
    (share, n) => html`<li><a href="#${serverAnchor(n)}"><code>${share.server}</code></a> ${serverVerdict(share)}</li>`,
  );
  const findings = findingsOf(report).map((cells) => {
    const { result } = cells[0];
    // The calls stand at the head of the finding, and say more than the wire does.
    const hasCalls = result.exchanges?.some(({ call }) => call);
    return html`<li class="${shownStatusOf(result)}">${badge(shownStatusOf(result))} <a href="#${cellAnchor(report, cells[0])}">${result.id}</a> <span class="muted">on ${placesOf(cells, report)}.</span> ${result.message} ${!hasCalls && wireLink(report, cells[0])}</li>`;
  });
  const errors = report.errors.map(
    (error) =>
      html`<li>${badge('fail', 'error')} ${error.server && html`<code>${error.server}</code>: `}${errorMessage(error)}${error.detail && html`<pre>${error.detail}</pre>`}</li>`,
  );
  const stale = report.staleKnownFailures.map((entry) => html`<li>${badge('fail', 'stale')} ${entry}</li>`);
  // Green would say that all is well, of tools that nobody has looked at.
  const verdict = shownVerdictOf(report);
  const tone = verdict === 'pass' && toolRowsOf(report).some(isUnchecked) ? 'warn' : verdict;
  return html`<header class="card ${tone}"><p class="muted">MCP pagination check</p>
<h1>${STATUS[verdict].symbol} ${headline(report)}</h1><p class="muted">${statistics(report)}</p>
${servers.length > 1 && !isDryRun(report) && html`<ul class="servers">${servers}</ul>`}
<ul>${findings}${errors}${stale}</ul>${blindSpots(report)}</header>`;
}

export function serverVerdict(share: ServerReport): Markup {
  const words = share.runs.length === 0 ? 'Could not be checked' : headline(share);
  const verdict = shownVerdictOf(share);
  return html`<span class="verdict ${verdict}">${STATUS[verdict].symbol} ${words}</span>`;
}

/** Open where the verdict is green, as a reader would take that for more than it is, unless the table of tools follows. */
function blindSpots(report: Report): Markup | false {
  const spots = allBlindSpotsOf(report).map(
    (spot) =>
      html`<li>${withFlagsWhole(spot.text)} ${nameList(spot.names ?? [])}${spot.offer && html`<div>${spot.offer}</div>`}${spot.command && command(spot.command)}</li>`,
  );
  const isOpen = report.verdict === 'pass' && toolRowsOf(report).length === 0;
  return (
    spots.length > 0 &&
    html`<details class="spots"${isOpen && html` open`}><summary>${BLIND_SPOTS_TITLE} (${spots.length})</summary><ul>${spots}</ul></details>`
  );
}
