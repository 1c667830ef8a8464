import type { CheckId, CheckResult, ListReport, Report, Rule, RunReport, Status } from '../harness/report/report.js';
import { grouped } from './grouped.js';
import { listName } from './list-name.js';
import { count, digits, someOf } from './text.js';
import { unpagedOf } from './unpaged.js';

/** One check's result, with the place that it belongs to. */
export interface Cell {
  run: RunReport;
  list: ListReport;
  result: CheckResult;
}

/** The same result, with the same cause, on several lists of one server. The first cell is the witness. */
export type Finding = [Cell, ...Cell[]];

/** A status as it is shown: a finding in the known-failures file must not look like a new one. */
export type ShownStatus = Status | 'known';

export const STATUS: Record<ShownStatus, { word: string; symbol: string }> = {
  fail: { word: 'fail', symbol: '✗' },
  warn: { word: 'warn', symbol: '!' },
  inconclusive: { word: 'inconclusive', symbol: '?' },
  known: { word: 'known', symbol: '~' },
  pass: { word: 'pass', symbol: '✓' },
  skip: { word: 'skip', symbol: '–' },
};

const WORST_FIRST: ShownStatus[] = ['fail', 'warn', 'inconclusive', 'known', 'pass', 'skip'];

export const shownStatusOf = ({ status, known }: CheckResult): ShownStatus => (known ? 'known' : status);

export const needsAttention = ({ status }: CheckResult): boolean => status !== 'pass' && status !== 'skip';

export function failsRun({ status, known }: CheckResult, { strict }: Report): boolean {
  return !known && (status === 'fail' || (status === 'warn' && strict));
}

/** Whether one line is enough for a finding. One that fails the run must say how to mend it. */
export const isBrief = (result: CheckResult, report: Report): boolean =>
  Boolean(result.minor) && !failsRun(result, report);

export function cellsOf({ runs }: Pick<Report, 'runs'>): Cell[] {
  return runs.flatMap((run) => run.lists.flatMap((list) => list.checks.map((result) => ({ run, list, result }))));
}

const rankOf = ({ result }: Cell): number => WORST_FIRST.indexOf(shownStatusOf(result)) + (result.minor ? 0.5 : 0);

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
  return grouped(cells, causeOf).sort(([a], [b]) => rankOf(a) - rankOf(b));
}

/** In any era of the server. */
export function worstFindingOn(tool: string, { server }: RunReport, { runs }: Report): Cell | undefined {
  const own = runs.filter((run) => run.server === server);
  const cells = own.flatMap((run) =>
    run.lists.flatMap((list) => (list.tool === tool ? list.checks.map((result) => ({ run, list, result })) : [])),
  );
  return cells.filter(({ result }) => needsAttention(result)).sort((a, b) => rankOf(a) - rankOf(b))[0];
}

export const worstOf = ({ checks }: Pick<ListReport, 'checks'>): ShownStatus =>
  WORST_FIRST.find((shownStatus) => checks.some((check) => shownStatusOf(check) === shownStatus)) ?? 'skip';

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

/**
 * A run with more tools than `most` shows only the worst of those that have a finding. A tool that does not page is in
 * neither part, unless it has one.
 */
export function listsToShow(run: RunReport, most = 12): { shown: ListReport[]; rest: ListReport[] } {
  const lists = run.lists.filter((list) => !unpagedOf(list, run) || list.checks.some(needsAttention));
  const rank = (list: ListReport): number => WORST_FIRST.indexOf(worstOf(list));
  const tools = lists.filter(({ tool }) => tool !== undefined).sort((a, b) => rank(a) - rank(b));
  const rest = tools.filter(({ checks }, n) => tools.length > most && (n >= most || !checks.some(needsAttention)));
  return { shown: lists.filter((list) => !rest.includes(list)), rest };
}

/** "138 more tools: 100 warn, 38 pass". */
export function restSummary(rest: ListReport[]): string {
  const amounts = grouped(rest, worstOf).map((lists) => `${digits(lists.length)} ${STATUS[worstOf(lists[0])].word}`);
  return `${count(rest.length, 'more tool')}: ${amounts.join(', ')}`;
}

/** The lists of a finding, each once, with the revision only where the server has several. */
export function listsOf(finding: Finding, { runs }: Pick<Report, 'runs'>): { name: string; cell: Cell }[] {
  const eras = runs.filter(({ server }) => server === finding[0].run.server).length;
  return grouped(finding, ({ list, run }) => listName(list, run)).map((cells) => {
    const revisions = cells.length < eras ? ` (${cells.map(({ run }) => run.protocolVersion).join(', ')})` : '';
    return { name: `${listName(cells[0].list, cells[0].run)}${revisions}`, cell: cells[0] };
  });
}

const HEADING_LENGTH = 70;

/** As many of those as fit a heading, after the server where the report has several. */
export function placesOf(finding: Finding, report: Pick<Report, 'runs'>): string {
  const { server } = finding[0].run;
  const names = listsOf(finding, report).map(({ name }) => name);
  const fitting = names.findLastIndex((_, n) => n === 0 || names.slice(0, n + 1).join(', ').length <= HEADING_LENGTH);
  return `${report.runs.some((run) => run.server !== server) ? `${server}: ` : ''}${someOf(names, fitting + 1)}`;
}

const SEEN_IN_A_WALK: string[] = [
  'walk/terminates',
  'walk/no-duplicates',
  'walk/cursor-accepted',
  'walk/page-shape',
  'walk/no-gaps',
  'baseline/agrees',
  'clients/compatible',
  'tool/totals',
] satisfies CheckId[];

/** Checks whose findings change what a client gets from an ordinary walk. */
export const concernsWalk = ({ id }: CheckResult): boolean => SEEN_IN_A_WALK.includes(id);
