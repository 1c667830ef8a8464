import type { Report } from '../../harness/report/report.js';
import { toolName } from '../coverage.js';
import { grouped } from '../grouped.js';
import { shownStatusOf, worstFindingOn } from '../summary.js';
import { digits } from '../text.js';
import { unpagedTitle } from '../unpaged.js';
import { cellAnchor } from './anchors.js';
import { badge, html, type Markup, table } from './markup.js';

const ROWS_UNFOLDED = 12;

/** The tools that were read and do not page, each once, with those that have a finding first. */
export function unpagedTable(report: Report): Markup | false {
  const all = report.runs.flatMap((run) =>
    (run.unpaged ?? []).map((row) => ({
      ...row,
      name: toolName(row.tool, run, report),
      finding: worstFindingOn(row.tool, run, report),
    })),
  );
  const rows = grouped(all, ({ name }) => name)
    .map(([first]) => first)
    .sort((a, b) => Number(!a.finding) - Number(!b.finding))
    .map(({ name, finding, items, characters }) => [
      finding
        ? html`<a href="#${cellAnchor(report, finding)}"><code>${name}</code></a> ${badge(shownStatusOf(finding.result))}`
        : html`<code>${name}</code>`,
      items > 0 ? digits(items) : '–',
      digits(characters),
    ]);
  return (
    rows.length > 0 &&
    html`<details class="card"${rows.length <= ROWS_UNFOLDED && html` open`}><summary>${unpagedTitle(rows.length)}</summary>${table(['Tool', 'Items', 'Characters'], rows, 'unpaged')}</details>`
  );
}
