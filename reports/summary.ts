import type { CheckResult, ListReport, Report, RunReport, Status } from '../harness/report.js';
import { count, digits } from './text.js';

/** One check's result, with the place that it belongs to. */
export interface Cell {
  run: RunReport;
  list: ListReport;
  result: CheckResult;
}

/** The same result on several lists of one server. The first cell is the witness. */
export type Finding = [Cell, ...Cell[]];

export const STATUS: Record<Status, { word: string; symbol: string }> = {
  fail: { word: 'fail', symbol: '✗' },
  warn: { word: 'warn', symbol: '!' },
  inconclusive: { word: 'inconclusive', symbol: '?' },
  pass: { word: 'pass', symbol: '✓' },
  skip: { word: 'skip', symbol: '–' },
};

const WORST_FIRST: Status[] = ['fail', 'warn', 'inconclusive', 'pass', 'skip'];

export const needsAttention = ({ status }: CheckResult): boolean => status !== 'pass' && status !== 'skip';

export function failsRun({ status, known }: CheckResult, { strict }: Report): boolean {
  return !known && (status === 'fail' || (status === 'warn' && strict));
}

export function cellsOf({ runs }: Pick<Report, 'runs'>): Cell[] {
  return runs.flatMap((run) => run.lists.flatMap((list) => list.checks.map((result) => ({ run, list, result }))));
}

export function findingsOf(report: Pick<Report, 'runs'>): Finding[] {
  const groups = new Map<string, Finding>();
  for (const cell of cellsOf(report).filter(({ result }) => needsAttention(result))) {
    const key = JSON.stringify([cell.run.server, cell.result.id, cell.result.status, cell.result.known ?? false]);
    const group = groups.get(key);
    if (group) group.push(cell);
    else groups.set(key, [cell]);
  }
  const rank = ([{ result }]: Finding): number =>
    WORST_FIRST.indexOf(result.status) + (result.known ? WORST_FIRST.length : 0);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

export const worstOf = ({ checks }: ListReport): Status =>
  WORST_FIRST.find((status) => checks.some((check) => check.status === status)) ?? 'skip';

export const listName = ({ method, tool }: ListReport): string => (tool === undefined ? method : `tool ${tool}`);

export const runName = ({ server, transport, protocolVersion }: RunReport): string =>
  `${server} · ${transport} · ${protocolVersion}`;

/** The lists of a finding, with the revision and the server only where the report has several. */
export function placesOf(finding: Finding, { runs }: Pick<Report, 'runs'>): string {
  const { server } = finding[0].run;
  const own = runs.filter((run) => run.server === server);
  const places = [...new Set(finding.map(({ list }) => listName(list)))].map((name) => {
    const revisions = finding.filter(({ list }) => listName(list) === name).map(({ run }) => run.protocolVersion);
    return revisions.length < own.length ? `${name} (${revisions.join(', ')})` : name;
  });
  return `${own.length < runs.length ? `${server}: ` : ''}${places.join(', ')}`;
}

export function walkSummary({ pages, items, walk, tool, requests }: ListReport): string {
  if (!walk || pages === 0) return walk?.ending === 'stall' ? 'empty pages without end' : 'no page was read';
  const remark = {
    end: pages === 1 ? ', paging not exercised' : '',
    loop: ', then a loop',
    stall: ', then empty pages without end',
    broken: ', then a failure',
    cut: ', and more that was not read',
  }[walk.ending];
  return `${count(items, 'item')} in ${count(pages, 'page')}${remark}${tool === undefined ? '' : `; ${count(requests, 'call')}`}`;
}

export function headline(report: Report): string {
  const findings = findingsOf(report).map(([{ result }]) => result);
  const fresh = (status: Status): number =>
    findings.filter((result) => result.status === status && !result.known).length;
  const parts = [
    [fresh('fail'), 'failure'],
    [fresh('warn'), 'warning'],
    [fresh('inconclusive'), 'inconclusive check'],
    [findings.filter(({ known }) => known).length, 'known failure'],
    [report.staleKnownFailures.length, 'stale known failure'],
    [report.errors.length, 'error'],
  ] as const;
  const verdict = { pass: 'Passed', fail: 'Failed', inconclusive: 'Inconclusive' }[report.verdict];
  const counts = parts.flatMap(([amount, noun]) => (amount > 0 ? [count(amount, noun)] : []));
  if (report.interrupted) counts.push('interrupted');
  return counts.length > 0 ? `${verdict}: ${counts.join(', ')}` : verdict;
}

export function statistics(report: Report): string {
  const results = cellsOf(report).map(({ result }) => result);
  const amount = (status: Status): number => results.filter((result) => result.status === status).length;
  const requests = report.runs.flatMap((run) => run.lists).reduce((sum, list) => sum + list.requests, 0);
  const seconds = (report.durationMs / 1000).toFixed(1);
  return `${count(amount('pass'), 'check')} passed, ${digits(amount('skip'))} skipped · ${count(requests, 'request')} · ${seconds} s · seed ${report.seed}`;
}

/** Checks whose findings change what a client gets from an ordinary walk. */
export const concernsWalk = ({ id }: CheckResult): boolean =>
  /^(walk|baseline|clients)\//.test(id) && id !== 'walk/first-page';
