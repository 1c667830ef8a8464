import type { Report, RunReport, ToolCoverage } from '../harness/report/report.js';
import { grouped } from './grouped.js';
import { count, digits } from './text.js';

export interface ToolRow extends ToolCoverage {
  run: RunReport;
  /** The tool, with its server where the report has several. */
  name: string;
}

/** In the order of the reports: first what a reader can do something about. */
export const COVERAGE_WORDS: Record<ToolCoverage['status'], string> = {
  crashed: 'crashed',
  'no-answer': 'did not answer',
  'not-allowed': 'not allowed',
  'no-arguments': 'no arguments found',
  'not-understood': 'not understood',
  'out-of-calls': 'out of calls',
  'one-page': 'only one page',
  checked: 'checked',
  skipped: 'skipped',
};

export const toolName = (tool: string, { server }: RunReport, { runs }: Pick<Report, 'runs'>): string =>
  runs.every((run) => run.server === server) ? tool : `${server}: ${tool}`;

/** Each tool once. One that was checked in any era counts as checked. */
export function toolRowsOf({ runs }: Pick<Report, 'runs'>): ToolRow[] {
  const rows = runs.flatMap((run) =>
    (run.coverage ?? []).map((row) => ({ ...row, run, name: toolName(row.tool, run, { runs }) })),
  );
  const order = Object.keys(COVERAGE_WORDS);
  return grouped(rows, ({ name }) => name)
    .map((eras) => eras.find(({ status }) => status === 'checked') ?? eras[0])
    .sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}

/** The row of a resource template has the template as its `tool`, and may have no list to say so. */
export const kindOfRow = ({ tool }: ToolCoverage): string => (/:.*\{.+\}/.test(tool) ? 'template' : 'tool');

export const isUnchecked = ({ status }: ToolCoverage): boolean => status !== 'checked' && status !== 'skipped';

/** "1 of 6 paging tools checked". Undefined for a run that did not set out to check them all. */
export function coverageSummary(report: Pick<Report, 'runs'>): string | undefined {
  if (report.runs.every(({ coverage }) => !coverage)) return undefined;
  const rows = toolRowsOf(report);
  const checked = rows.filter(({ status }) => status === 'checked').length;
  const total = checked + rows.filter(isUnchecked).length;
  return rows.length === 0 ? 'no tool looks paged' : `${digits(checked)} of ${count(total, 'paging tool')} checked`;
}
