import type { ClientView, ListReport, Report, RunReport } from '../../harness/report.js';
import { listName, needsAttention, runName, worstOf } from '../summary.js';
import { cellAnchor, listAnchor } from './anchors.js';
import { badge, html, type Markup, table } from './markup.js';
import { latencyFigure, walkFigure } from './walk.js';

export function runSection(report: Report, run: RunReport): Markup {
  const info =
    run.serverInfo &&
    html`<p class="muted">The server calls itself ${run.serverInfo.name} ${run.serverInfo.version}.</p>`;
  const tools = run.pagedTools.map(
    ({ name, command }) => html`<li><code>${name}</code><pre class="command">${command}</pre></li>`,
  );
  return html`<h3>${runName(run)}</h3>${info}${run.notes.map((note) => html`<p class="muted">Note: ${note}</p>`)}
${run.lists.map((list) => listCard(report, run, list))}
${tools.length > 0 && html`<details class="card"><summary>Tools that look paged, and were not called (${tools.length})</summary><ul>${tools}</ul></details>`}`;
}

function listCard(report: Report, run: RunReport, list: ListReport): Markup {
  const results = list.checks.map((result) => {
    const anchor = cellAnchor(report, { run, list, result });
    const name = needsAttention(result)
      ? html`<a href="#${anchor}">${result.id}</a>`
      : html`<span id="${anchor}">${result.id}</span>`;
    return [badge(result.status), name, result.message];
  });
  return html`<article class="card" id="${listAnchor(report, run, list)}">
<h4 class="title">${badge(worstOf(list))} ${listName(list)}</h4>
${walkFigure(list)}
${list.convention && html`<p>Pages by <code>${list.convention}</code></p>`}
${list.cursorFormat && html`<p>Cursors: <code>${list.cursorFormat}</code></p>`}
<div class="halves"><div>${list.clients && clientTable(list.clients)}</div><div>${list.walk && latencyFigure(list.walk)}</div></div>
<details><summary>All ${list.checks.length} checks</summary>${table(['Result', 'Check', 'What was seen'], results)}</details></article>\n`;
}

function clientTable(clients: ClientView[]): Markup {
  const rows = clients.map(({ client, outcome, complete, reason }) => [
    client,
    html`${complete ? html`<span class="whole">${outcome}</span>` : html`<b>${outcome}</b>`}${reason && html` <small>${reason}</small>`}`,
  ]);
  return html`<h4>What clients will see</h4>${table(['Client', 'Ends up with'], rows)}`;
}
