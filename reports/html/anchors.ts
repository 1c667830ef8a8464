import type { ListReport, Report, RunReport } from '../../harness/report/report.js';
import type { Cell } from '../summary.js';

/** Anchors are made of positions, since names come from the server. */
export function listAnchor({ runs }: Report, run: RunReport, list: ListReport): string {
  return `list-${runs.indexOf(run) + 1}-${run.lists.indexOf(list) + 1}`;
}

export function cellAnchor(report: Report, { run, list, result }: Cell): string {
  return `${listAnchor(report, run, list)}-${result.id.replace(/\W/g, '-')}`;
}

export const wireAnchor = (report: Report, cell: Cell): string => `${cellAnchor(report, cell)}-wire`;

export const serverAnchor = (index: number): string => `server-${index + 1}`;
