import type { ListReport, Report, RunReport } from '../../harness/report.js';
import { listName } from '../summary.js';
import { cellAnchor, listAnchor } from './anchors.js';
import { badge, html, type Markup } from './markup.js';

/** For each server, its checks by list and era. */
export function grids(report: Report): Markup[] {
  const servers = [...new Set(report.runs.map(({ server }) => server))];
  return servers.map((server) =>
    grid(
      report,
      server,
      report.runs.filter((run) => run.server === server),
    ),
  );
}

function grid(report: Report, server: string, runs: RunReport[]): Markup {
  const columns = runs.flatMap((run) => run.lists.map((list) => ({ run, list })));
  const ids = [...new Set(columns.flatMap(({ list }) => list.checks.map(({ id }) => id)))];
  const rows = ids.map((id) => {
    const cells = columns.map(({ run, list }) => {
      const result = list.checks.find((check) => check.id === id);
      if (!result) return html`<td></td>`;
      const label = `${id} on ${listName(list)}, ${run.protocolVersion}: ${result.status}`;
      const word = result.known ? 'known' : undefined;
      return html`<td><a href="#${cellAnchor(report, { run, list, result })}" aria-label="${label}" title="${result.message}">${badge(result.status, word)}</a></td>`;
    });
    return html`<tr><th scope="row">${id}</th>${cells}</tr>\n`;
  });

  const eras = runs.map(
    (run) => html`<th scope="colgroup" colspan="${run.lists.length}">${run.protocolVersion} · ${run.transport}</th>`,
  );
  const names = columns.map(
    ({ run, list }) => html`<th scope="col"><a href="#${listAnchor(report, run, list)}">${shortName(list)}</a></th>`,
  );
  return html`<h3><code>${server}</code></h3>
<div class="scroll" role="region" aria-label="Checks of ${server}" tabindex="0"><table class="grid"><colgroup></colgroup>${runs.map((run) => html`<colgroup span="${run.lists.length}"></colgroup>`)}
<thead><tr><td></td>${eras}</tr><tr><th scope="col">Check</th>${names}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

const shortName = ({ method, tool }: ListReport): string => tool ?? method.split('/').at(-2) ?? method;
