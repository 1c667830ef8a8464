import type { Report } from '../../harness/report/report.js';
import { calledFirst, dryRunSummary, fateOf } from '../dry-run.js';
import { runName } from '../summary.js';
import { type Content, html, table, withFlagsWhole } from './markup.js';

export function dryRunTables({ runs }: Report): Content {
  return runs.map((run) => {
    if (!run.dryRun) return false;
    const rows = calledFirst(run.dryRun).map((row) => [
      html`<code>${row.tool}</code>`,
      row.isCalled ? html`<b>${fateOf(row)}</b>` : html`<span class="muted">${fateOf(row)}</span>`,
      withFlagsWhole(row.reason),
    ]);
    return html`<h2>${withFlagsWhole(runName(run))}</h2><div class="card"><p class="witness">${withFlagsWhole(dryRunSummary(run.dryRun))}</p>
${rows.length > 0 && table(['Tool', 'In a real run', 'Why'], rows, 'tools dry')}${run.notes.map((note) => html`<p class="muted">Note: ${note}</p>`)}</div>`;
  });
}
