import type { Report } from '../harness/report/report.js';
import { coverageSummary } from './coverage.js';
import { isDryRun } from './dry-run.js';
import { cellsOf, failsRun, findingsOf, type ShownStatus, shownStatusOf } from './summary.js';
import { count, digits } from './text.js';

/** A dry run has checked nothing, so it gets neither the colour nor the sign of a pass. */
export const shownVerdictOf = (report: Report): ShownStatus =>
  report.verdict === 'pass' && isDryRun(report) ? 'skip' : report.verdict;

export function headline(report: Report): string {
  const findings = findingsOf(report).map(([{ result }]) => shownStatusOf(result));
  const amount = (shownStatus: ShownStatus): number => findings.filter((each) => each === shownStatus).length;
  const parts = [
    [amount('fail'), 'failure'],
    [amount('warn'), 'warning'],
    [amount('inconclusive'), 'inconclusive check'],
    [amount('known'), 'known failure'],
    [report.staleKnownFailures.length, 'stale known failure'],
    [report.errors.length, 'error'],
  ] as const;
  const isByStrict = report.strict && amount('fail') + report.staleKnownFailures.length === 0;
  const failed = isByStrict ? 'Failed because of --strict' : 'Failed';
  const verdict = { pass: 'Passed', fail: failed, inconclusive: 'Inconclusive' }[report.verdict];
  const counts = parts.flatMap(([total, noun]) => (total > 0 ? [count(total, noun)] : []));
  // Several tools may share one finding, and each has to be mended.
  const failing = new Set(
    cellsOf(report).flatMap(({ list, result }) => (shownStatusOf(result) === 'fail' ? [list.tool] : [])),
  );
  if (failing.size > amount('fail') && !failing.has(undefined)) counts[0] += ` in ${count(failing.size, 'tool')}`;
  if (report.interrupted) counts.push('interrupted');
  if (isDryRun(report)) return ['Dry run: nothing was checked', ...counts].join('; ');
  const details = [counts.join(', '), coverageSummary(report)].filter(Boolean);
  return details.length > 0 ? `${verdict}: ${details.join('; ')}` : verdict;
}

export function statistics(report: Report): string {
  const results = cellsOf(report).map(({ result }) => result);
  const amount = (shownStatus: ShownStatus): number => results.filter((result) => result.status === shownStatus).length;
  const sum = (amounts: (number | undefined)[]): number => amounts.reduce((a: number, b) => a + (b ?? 0), 0);
  const requests = sum(report.runs.flatMap((run) => [run.unlistedCalls, ...run.lists.map((list) => list.requests)]));
  const calls = sum(report.runs.map(({ toolCalls }) => toolCalls));
  const seconds = `${(report.durationMs / 1000).toFixed(1)} s`;
  if (isDryRun(report)) return `${count(calls, 'tool call')} · ${seconds}`;
  return [
    `${count(amount('pass'), 'check')} passed, ${digits(amount('skip'))} skipped`,
    `${count(requests, 'request')}${calls > 0 ? `, including ${count(calls, 'tool call')}` : ''}`,
    seconds,
    `seed ${report.seed}`,
  ].join(' · ');
}

/** One server's share of a report, with a verdict of its own. */
export interface ServerReport extends Report {
  server: string;
}

/** Every server that the report names, also one that never got as far as a run. */
export function byServer(report: Report): ServerReport[] {
  const names = [...report.runs, ...report.errors].flatMap(({ server }) => server ?? []);
  return [...new Set(names)].map((server) => {
    const runs = report.runs.filter((run) => run.server === server);
    // An error that names no server, such as "Nothing was checked", lets none of them pass.
    const errors = report.errors.filter((error) => (error.server ?? server) === server);
    const results = cellsOf({ runs }).map(({ result }) => result);
    const isDoubtful =
      report.interrupted || errors.length > 0 || results.some(({ status }) => status === 'inconclusive');
    // A stale known failure names no server either.
    const fails = report.staleKnownFailures.length > 0 || results.some((result) => failsRun(result, report));
    return { ...report, server, runs, errors, verdict: fails ? 'fail' : isDoubtful ? 'inconclusive' : 'pass' };
  });
}
