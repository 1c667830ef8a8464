import { stringifyJson } from '../../harness/common/json.js';
import type { ClientView, ListReport, Report, RunReport } from '../../harness/report/report.js';
import { marksIn } from '../blind-spots.js';
import { listName } from '../list-name.js';
import { listsToShow, needsAttention, restSummary, runName, shownStatusOf, worstOf } from '../summary.js';
import { shorten } from '../text.js';
import { listSummary } from '../walk-text.js';
import { cellAnchor, listAnchor } from './anchors.js';
import { latencyFigure } from './latency.js';
import { badge, command, html, type Markup, table, withFlagsWhole } from './markup.js';
import { walkFigure } from './walk.js';

const ARGUMENTS_LENGTH = 1000;

export function runSection(report: Report, run: RunReport): Markup {
  const info =
    run.serverInfo &&
    html`<p class="muted">The ${run.role ?? 'server'} calls itself ${run.serverInfo.name} ${run.serverInfo.version}.</p>`;
  const tools = run.pagedTools.map(
    ({ name, command: line }) =>
      html`<li><code>${name}</code>${line && html` <small>If it only reads, run this${marksIn(line)}:</small>${command(line)}`}</li>`,
  );
  const { shown, rest } = listsToShow(run);
  const cards = (lists: ListReport[]): Markup[] => lists.map((list) => listCard(report, run, list));
  return html`<h3>${withFlagsWhole(runName(run))}</h3>${info}${run.notes.map((note) => html`<p class="muted">Note: ${note}</p>`)}
${cards(shown)}${rest.length > 0 && html`<details class="others"><summary>${restSummary(rest)}</summary>${cards(rest)}</details>`}
${tools.length > 0 && html`<details class="card"><summary>Tools that look paged, and were not checked (${tools.length})</summary><ul>${tools}</ul></details>`}`;
}

function listCard(report: Report, run: RunReport, list: ListReport): Markup {
  const results = list.checks.map((result) => {
    const anchor = cellAnchor(report, { run, list, result });
    const name = needsAttention(result)
      ? html`<a href="#${anchor}">${result.id}</a>`
      : html`<span id="${anchor}">${result.id}</span>`;
    return [badge(shownStatusOf(result)), name, result.message];
  });
  const hasArguments = Object.keys(list.args ?? {}).length > 0;
  return html`<article class="card" id="${listAnchor(report, run, list)}">
<h4 class="title">${badge(worstOf(list))} ${listName(list, run)}</h4>
${walkFigure(run, list) ?? html`<p class="muted">${listSummary(list, run)}</p>`}
${hasArguments && html`<p>Arguments: <code>${shorten(stringifyJson(list.args), ARGUMENTS_LENGTH)}</code></p>`}
${list.convention && html`<p>Paging, as inferred: <code>${list.convention}</code> <small>If that is wrong, correct it with ${withFlagsWhole('--tool-paging')}.</small></p>`}
${list.cursorFormat && html`<p>Cursors: <code>${list.cursorFormat}</code></p>`}
<div class="halves"><div>${list.clients && clientTable(list.clients)}</div><div>${list.walk && run.role !== 'client' && latencyFigure(list.walk)}</div></div>
<details><summary>All ${list.checks.length} checks</summary>${table(['Result', 'Check', 'What was seen'], results)}</details></article>\n`;
}

function clientTable(clients: ClientView[]): Markup {
  const rows = clients.map(({ client, outcome, complete, reason }) => [
    client,
    html`${complete ? html`<span class="whole">${outcome}</span>` : html`<b>${outcome}</b>`}${reason && html` <small>${reason}</small>`}`,
  ]);
  return html`<h4>What clients will see</h4>${table(['Client', 'Ends up with'], rows)}`;
}
