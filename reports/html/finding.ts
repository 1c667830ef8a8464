import type { Difference, Exchange, Report, Rule } from '../../harness/report.js';
import { type Cell, concernsWalk, listName, runName } from '../summary.js';
import { count, digits } from '../text.js';
import { cellAnchor, listAnchor } from './anchors.js';
import { badge, type Content, html, type Markup, table } from './markup.js';
import { walkFigure } from './walk.js';

const LEVELS = { MUST: 'MUST', SHOULD: 'SHOULD', schema: 'Schema', own: "This suite's rule" };

export function finding(report: Report, cell: Cell): Markup {
  const { run, list, result } = cell;
  const rule = report.rules[result.id];
  const fields: [string, Content][] = [
    ['Steps', result.steps && html`<ol>${result.steps.map((step) => html`<li>${step}</li>`)}</ol>`],
    ['Expected', result.expected && html`<samp>${result.expected}</samp>`],
    ['Actual', result.actual && html`<samp>${result.actual}</samp>`],
    ['Requirement', rule?.requirement],
    ['Basis', rule && basisOf(rule)],
    ['Impact', rule?.impact],
    ['Fix', rule && html`<strong>${rule.advice}</strong>`],
    ['Reproduce', result.reproduce && html`<pre class="command">${result.reproduce}</pre>`],
  ];
  return html`<article class="card finding ${result.status}" id="${cellAnchor(report, cell)}">
<h3>${badge(result.status, result.known ? 'known failure' : undefined)} ${result.id}</h3>
<p class="muted"><a href="#${listAnchor(report, run, list)}">${listName(list)}</a> · ${runName(run)}</p>
<p class="witness">${result.message}</p>
${concernsWalk(result) && walkFigure(list)}
<dl>${fields.map(([label, value]) => value && html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
${result.difference && differenceTable(result.difference)}
${result.exchanges?.length ? wireLog(result.exchanges) : undefined}
<p class="muted"><a href="#checks">Back to the grid</a></p></article>\n`;
}

function basisOf({ basis: { level, text, url } }: Rule): Markup {
  // A stored report may have been edited, and only a web address is safe to link.
  const link = url.startsWith('https://') && html` <a href="${url}" rel="noreferrer">Specification</a>`;
  return html`<b>${LEVELS[level]}.</b> ${text}${link}`;
}

function differenceTable({ counts, missing, extra, changed }: Difference): Markup {
  const rows: Content[][] = [
    ...missing.map(({ id, where }) => ['missing', html`<code>${id}</code>`, where]),
    ...extra.map(({ id, page }) => ['extra', html`<code>${id}</code>`, `on page ${page}`]),
    ...changed.map(({ id, page, field, expected, actual }) => [
      'changed',
      html`<code>${id}</code>`,
      html`on page ${page}, <code>${field}</code> is <code>${actual}</code>, not <code>${expected}</code>`,
    ]),
  ];
  const total = counts.missing + counts.extra + counts.changed;
  const shown = rows.length < total ? `, the first ${digits(rows.length)} shown` : '';
  return html`<details${rows.length <= 12 && html` open`}><summary>Difference from the baseline (${count(total, 'item')}${shown})</summary>${table(['Kind', 'Item', 'Where'], rows)}</details>`;
}

function wireLog(exchanges: Exchange[]): Markup {
  const entries = exchanges.map(({ request, response, ms, httpStatus }) => {
    const status = httpStatus === undefined ? '' : `HTTP ${httpStatus}, `;
    return html`<li><small>→ sent</small><pre>${request}</pre><small>← received (${status}${ms} ms)</small><pre>${response}</pre></li>`;
  });
  return html`<details class="wire"><summary>Wire log (${count(exchanges.length, 'exchange')})</summary><ol>${entries}</ol></details>`;
}
