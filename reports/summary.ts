import type { CheckResult, ListReport, Report, Rule, RunReport, Status } from '../harness/report.js';
import { grouped } from './grouped.js';
import { listName } from './list-name.js';

/** One check's result, with the place that it belongs to. */
export interface Cell {
  run: RunReport;
  list: ListReport;
  result: CheckResult;
}

/** The same result, with the same cause, on several lists of one server. The first cell is the witness. */
export type Finding = [Cell, ...Cell[]];

/** A status as it is shown: a finding in the known-failures file must not look like a new one. */
export type Standing = Status | 'known';

export const STATUS: Record<Standing, { word: string; symbol: string }> = {
  fail: { word: 'fail', symbol: '✗' },
  warn: { word: 'warn', symbol: '!' },
  inconclusive: { word: 'inconclusive', symbol: '?' },
  known: { word: 'known', symbol: '~' },
  pass: { word: 'pass', symbol: '✓' },
  skip: { word: 'skip', symbol: '–' },
};

const WORST_FIRST: Standing[] = ['fail', 'warn', 'inconclusive', 'known', 'pass', 'skip'];

export const standingOf = ({ status, known }: CheckResult): Standing => (known ? 'known' : status);

export const needsAttention = ({ status }: CheckResult): boolean => status !== 'pass' && status !== 'skip';

export function failsRun({ status, known }: CheckResult, { strict }: Report): boolean {
  return !known && (status === 'fail' || (status === 'warn' && strict));
}

export function cellsOf({ runs }: Pick<Report, 'runs'>): Cell[] {
  return runs.flatMap((run) => run.lists.flatMap((list) => list.checks.map((result) => ({ run, list, result }))));
}

export function findingsOf(report: Pick<Report, 'runs'>): Finding[] {
  const cells = cellsOf(report).filter(({ result }) => needsAttention(result));
  // Advice fits the cause, so other advice means another cause.
  const causeOf = ({ run, result: { id, status, advice, known, minor } }: Cell): unknown[] => [
    run.server,
    id,
    status,
    advice,
    !known,
    !minor,
  ];
  const rank = ([{ result }]: Finding): number => WORST_FIRST.indexOf(standingOf(result)) + (result.minor ? 0.5 : 0);
  return grouped(cells, causeOf).sort((a, b) => rank(a) - rank(b));
}

export const worstOf = ({ checks }: ListReport): Standing =>
  WORST_FIRST.find((standing) => checks.some((check) => standingOf(check) === standing)) ?? 'skip';

/** The rule as it applies to one result. An inconclusive one has broken nothing, so it has no impact and no fix. */
export function ruleFor(result: CheckResult, { rules }: Report): Partial<Rule> {
  const rule = rules[result.id];
  const demand = { requirement: rule?.requirement, basis: result.basis ?? rule?.basis };
  if (result.status === 'inconclusive') return { ...demand, advice: result.advice };
  return { ...demand, impact: result.impact ?? rule?.impact, advice: result.advice ?? rule?.advice };
}

export const adviceLabel = ({ status }: CheckResult): string => (status === 'inconclusive' ? 'Next step' : 'Fix');

export const runName = ({ server, role, transport, protocolVersion }: RunReport): string =>
  [server, role, transport, protocolVersion].filter(Boolean).join(' · ');

/** The lists of a finding, with the revision and the server only where the report has several. */
export function placesOf(finding: Finding, { runs }: Pick<Report, 'runs'>): string {
  const { server } = finding[0].run;
  const own = runs.filter((run) => run.server === server);
  const nameOf = ({ list, run }: Cell): string => listName(list, run);
  const places = [...new Set(finding.map(nameOf))].map((name) => {
    const revisions = finding.filter((cell) => nameOf(cell) === name).map(({ run }) => run.protocolVersion);
    return revisions.length < own.length ? `${name} (${revisions.join(', ')})` : name;
  });
  return `${own.length < runs.length ? `${server}: ` : ''}${places.join(', ')}`;
}

/** Checks whose findings change what a client gets from an ordinary walk. */
export const concernsWalk = ({ id }: CheckResult): boolean =>
  /^(walk|baseline|clients)\//.test(id) && id !== 'walk/first-page' && id !== 'walk/page-bytes';
