import type { Report } from '../../harness/report/report.js';
import { COVERAGE_WORDS, isUnchecked, type ToolRow, toolRowsOf } from '../coverage.js';
import { grouped } from '../grouped.js';
import { worstOf } from '../summary.js';
import { count } from '../text.js';
import { listAnchor } from './anchors.js';
import { badge, type Content, html, type Markup, table, withFlagsWhole } from './markup.js';

const HEADINGS = ['Tool', 'Result', 'Why', 'Arguments'];
const ROWS_UNFOLDED = 20;

/** How far each tool that looks paged was checked. A long table is folded by status. */
export function coverageTable(report: Report): Markup | false {
  const rows = toolRowsOf(report);
  const cells = (row: ToolRow): Content[] => cellsOf(report, row);
  const tableOf = (some: ToolRow[]): Markup => table(HEADINGS, some.map(cells), 'tools');
  const folded = (same: [ToolRow, ...ToolRow[]]): Markup =>
    html`<details><summary>${count(same.length, 'tool')}: ${COVERAGE_WORDS[same[0].status]}</summary>${tableOf(same)}</details>`;
  const tables = rows.length <= ROWS_UNFOLDED ? tableOf(rows) : grouped(rows, ({ status }) => status).map(folded);
  return rows.length > 0 && html`<h2>Tools that look paged</h2><div class="card">${tables}</div>`;
}

function cellsOf(report: Report, row: ToolRow): Content[] {
  const { run, name, tool, status, reason, tried, untried } = row;
  const lists = run.lists.filter((list) => list.tool === tool);
  const worst = worstOf({ checks: lists.flatMap(({ checks }) => checks) });
  const linked = lists.find((list) => worstOf(list) === worst);
  const named = (label: string, names: string[]): Content =>
    names.length > 0 && html`<div><small>${label}</small> <code>${names.join(', ')}</code></div>`;
  return [
    html`<code>${linked ? html`<a href="#${listAnchor(report, run, linked)}">${name}</a>` : name}</code>`,
    [
      html`<span class="${isUnchecked(row) ? 'unchecked' : 'muted'}">${COVERAGE_WORDS[status]}</span> `,
      lists.length > 0 && (status === 'checked' || worst !== 'pass') && badge(worst),
    ],
    withFlagsWhole(reason),
    [named('Tried:', tried), named('Not tried:', untried)],
  ];
}
