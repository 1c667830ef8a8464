import type { ListReport, Report, RunReport } from '../../harness/report/report.js';
import { errorMessage } from '../finding-text.js';
import { kindOf, listName } from '../list-name.js';
import { listsToShow, restSummary, shownStatusOf } from '../summary.js';
import { byServer } from '../verdict.js';
import { cellAnchor, listAnchor, serverAnchor } from './anchors.js';
import { serverVerdict } from './header.js';
import { badge, html, type Markup, withFlagsWhole } from './markup.js';

/** With more columns than this, or longer names over them, a grid has only symbols, as on a phone. */
const WIDE = { columns: 8, characters: 80 };

const columnsOf = (run: RunReport): ListReport[] => listsToShow(run).shown;

/** For each server, its verdict, and its checks by list and era. */
export function grids(report: Report): Markup[] {
  return byServer(report).map((share, n) => {
    const { server, errors } = share;
    const runs = share.runs.filter((run) => columnsOf(run).length > 0);
    const omitted = share.runs.map((run) => {
      const { rest } = listsToShow(run);
      return (
        rest.length > 0 &&
        html`<p class="muted">In ${run.protocolVersion}, ${restSummary(rest)}. They are under <a href="#lists">Lists</a>.</p>`
      );
    });
    return html`<section class="server"><h3 id="${serverAnchor(n)}"><code>${withFlagsWhole(server)}</code> ${serverVerdict(share)}</h3>
${errors.map((error) => html`<p>${errorMessage(error)}</p>`)}${runs.length > 0 && grid(report, server, runs)}${omitted}</section>`;
  });
}

function grid(report: Report, server: string, runs: RunReport[]): Markup {
  const columns = runs.flatMap((run) => columnsOf(run).map((list) => ({ run, list })));
  const ids = [...new Set(columns.flatMap(({ list }) => list.checks.map(({ id }) => id)))];
  const rows = ids.map((id) => {
    const cells = columns.map(({ run, list }) => {
      const result = list.checks.find((check) => check.id === id);
      if (!result) return html`<td></td>`;
      const label = `${id} on ${listName(list, run)}, ${run.protocolVersion}: ${shownStatusOf(result)}`;
      return html`<td><a href="#${cellAnchor(report, { run, list, result })}" aria-label="${label}" title="${result.message}">${badge(shownStatusOf(result))}</a></td>`;
    });
    return html`<tr><th scope="row">${id}</th>${cells}</tr>\n`;
  });

  const eras = runs.map(
    (run) =>
      html`<th scope="colgroup" colspan="${columnsOf(run).length}">${run.protocolVersion} · ${run.transport}</th>`,
  );
  const names = columns.map(
    ({ run, list }) =>
      html`<th scope="col"><a href="#${listAnchor(report, run, list)}">${shortName(list, run)}</a></th>`,
  );
  const characters = columns.map(({ run, list }) => shortName(list, run)).join('').length;
  const isDense = columns.length > WIDE.columns || characters > WIDE.characters;
  return html`<div class="scroll" role="region" aria-label="Checks of ${server}" tabindex="0"><table class="grid${isDense && ' dense'}"><colgroup></colgroup>${runs.map((run) => html`<colgroup span="${columnsOf(run).length}"></colgroup>`)}
<thead><tr><td></td>${eras}</tr><tr><th scope="col">Check</th>${names}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

function shortName(list: ListReport, run: RunReport): string {
  const { method, tool } = list;
  if (tool === undefined) return method.split('/').at(-2) ?? method;
  return run.lists.some((other) => other !== list && other.tool === tool)
    ? listName(list, run).slice(`${kindOf(list)} `.length)
    : tool;
}
