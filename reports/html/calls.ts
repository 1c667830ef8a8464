import type { CheckResult, ShownCall, ShownItem } from '../../harness/report/report.js';
import { argumentsOf, callsIn, isEmpty, type LabelledCall, omission } from '../call-text.js';
import { html, type Markup } from './markup.js';

/** The proof of a finding: each call with its arguments, its items one to a line, and the way on. */
export function callList({ exchanges }: CheckResult): Markup | false {
  const calls = callsIn(exchanges);
  return calls.length > 0 && html`<ol class="calls" aria-label="The calls that show it">${calls.map(callCard)}</ol>`;
}

function callCard(call: LabelledCall): Markup {
  const { label, tool, text, wayOn } = call;
  const args = argumentsOf(call).map((argument) => html` <code class="argument">${argument}</code>`);
  return html`<li><p class="asked"><b>${label}</b> <code>${tool}</code>${args.length > 0 ? args : html` <small>with no arguments</small>`}</p>
${rowList(call)}${text && html`<pre>${text}</pre>`}${isEmpty(call) && html`<p class="muted">No items.</p>`}
${wayOn && html`<p class="way-on"><small>Way on:</small> <code>${wayOn}</code></p>`}</li>`;
}

function rowList({ rows }: ShownCall): Markup | false {
  const lines = rows.map((row) =>
    'omitted' in row ? html`<li class="muted">${omission(row.omitted, rows)}</li>` : itemRow(row),
  );
  return rows.length > 0 && html`<ul>${lines}</ul>`;
}

function itemRow({ name, fields, mark }: ShownItem): Markup {
  const shown = fields.map(({ name, value, isMarked }) => {
    const field = html`<small>${name}:</small> <code>${value}</code>`;
    return isMarked ? html` <mark>${field}</mark>` : html` <span>${field}</span>`;
  });
  return html`<li${mark && html` class="marked"`}><code class="name">${name}</code>${mark && html` <strong>${mark}</strong>`}${shown}</li>`;
}
