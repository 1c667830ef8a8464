import type { Report } from '../../harness/report/report.js';
import { COVERAGE_WORDS, isUnchecked, type ToolRow, toolRowsOf } from '../coverage.js';
import { grouped } from '../grouped.js';
import { type Cell, failsRun, isBrief, shownStatusOf, worstFindingOn, worstOf } from '../summary.js';
import { count } from '../text.js';
import { cellAnchor, listAnchor } from './anchors.js';
import { badge, type Content, html, type Markup, table, withFlagsWhole } from './markup.js';

const HEADINGS = ['Tool', 'Result', 'Why', 'Arguments'];
const ROWS_UNFOLDED = 20;

interface Row extends ToolRow {
  finding?: Cell;
}

/** How far each tool that looks paged was checked, after those that fail. A long table is folded by status. */
export function coverageTable(report: Report): Markup | false {
  const rows = toolRowsOf(report).map((row): Row => ({ ...row, finding: worstFindingOn(row.tool, row.run, report) }));
  const failing = rows.filter(({ finding }) => finding && failsRun(finding.result, report));
  const others = rows.filter((row) => !failing.includes(row));
  const tableOf = (some: Row[]): Markup | false =>
    some.length > 0 &&
    table(
      HEADINGS,
      some.map((row) => cellsOf(report, row)),
      'tools',
    );
  const folded = (same: [Row, ...Row[]]): Markup =>
    html`<details><summary>${count(same.length, 'tool')}: ${COVERAGE_WORDS[same[0].status]}</summary>${tableOf(same)}</details>`;
  const tables =
    rows.length <= ROWS_UNFOLDED
      ? tableOf([...failing, ...others])
      : [tableOf(failing), grouped(others, ({ status }) => status).map(folded)];
  return rows.length > 0 && html`<h2>Tools that look paged</h2><div class="card">${tables}</div>`;
}

function cellsOf(report: Report, row: Row): Content[] {
  const { run, name, tool, status, reason, tried, untried, finding } = row;
  const lists = run.lists.filter((list) => list.tool === tool);
  const worst = finding ? shownStatusOf(finding.result) : worstOf({ checks: lists.flatMap(({ checks }) => checks) });
  const anchor = finding ? cellAnchor(report, finding) : lists[0] && listAnchor(report, run, lists[0]);
  const named = (label: string, names: string[]): Content =>
    names.length > 0 && html`<div><small>${label}</small> <code>${names.join(', ')}</code></div>`;
  return [
    html`<code>${anchor ? html`<a href="#${anchor}">${name}</a>` : name}</code>`,
    [
      html`<span class="${isUnchecked(row) ? 'unchecked' : 'muted'}">${COVERAGE_WORDS[status]}</span> `,
      anchor && (status === 'checked' || worst !== 'pass') && badge(worst),
    ],
    finding && !isBrief(finding.result, report)
      ? html`<div><a href="#${anchor}">${finding.result.id}</a>: ${finding.result.message}</div><small>${withFlagsWhole(reason)}</small>`
      : withFlagsWhole(reason),
    [named('Tried:', tried), named('Not tried:', untried)],
  ];
}
