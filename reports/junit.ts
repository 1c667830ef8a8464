import type { ListReport, Report, RunReport } from '../harness/report/report.js';
import { kindOfRow, toolRowsOf } from './coverage.js';
import { calledFirst, dryRunSummary, fateOf } from './dry-run.js';
import { errorLines, errorMessage, findingLines } from './finding-text.js';
import { kindOf, listName } from './list-name.js';
import { type Cell, failsRun, runName } from './summary.js';
import { escapeMarkup } from './text.js';
import { headline } from './verdict.js';

interface TestCase {
  name: string;
  outcome?: 'failure' | 'error' | 'skipped';
  message?: string;
  text?: string;
}

interface Suite {
  name: string;
  /** Jenkins takes what comes before the last dot of a `classname` for a package, so this gets no dot. */
  className: string;
  cases: TestCase[];
}

/** One test suite a list, one test case a check. */
export function renderJunit(report: Report): string {
  const isAlone = report.runs.flatMap(({ lists }) => lists).length === 1;
  const suites = report.runs.flatMap((run) =>
    run.lists.map(
      (list): Suite => ({
        name: `${runName(run)} · ${listName(list, run)}`,
        className: list.tool === undefined ? list.method : `${kindOf(list)} ${list.tool}`,
        cases: list.checks.map((result) => {
          const name = isAlone ? result.id : `${result.id} on ${placeOf(run, list, report)}`;
          return caseOf(name, { run, list, result }, report);
        }),
      }),
    ),
  );
  const troubles: TestCase[] = [
    ...report.errors.map(
      (error): TestCase => ({
        name: error.server ?? 'run',
        outcome: 'error',
        message: errorMessage(error),
        text: errorLines(error).join('\n'),
      }),
    ),
    ...report.staleKnownFailures.map(
      (entry): TestCase => ({ name: 'known failures', outcome: 'failure', message: entry }),
    ),
    ...(report.interrupted ? [{ name: 'run', outcome: 'error', message: 'The run was interrupted.' } as const] : []),
  ];
  const unchecked = toolRowsOf(report)
    .filter(({ status }) => status !== 'checked')
    .map((row): TestCase => ({ name: `${kindOfRow(row)} ${row.name}`, outcome: 'skipped', message: row.reason }));
  suites.push(...report.runs.flatMap((run) => dryRunSuite(run, report)));
  if (unchecked.length > 0) suites.push({ name: 'Tools not checked', className: 'coverage', cases: unchecked });
  if (troubles.length > 0) suites.push({ name: 'mcp-pagecheck', className: 'run', cases: troubles });
  numberRepeats(suites);
  numberRepeats(suites.flatMap(({ cases }) => cases));

  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="mcp-pagecheck" ${tally(suites.flatMap(({ cases }) => cases))} time="${report.durationMs / 1000}">`,
    ...suites.flatMap(({ name, className, cases }) => [
      `  <testsuite name="${escapeMarkup(name)}" ${tally(cases)}>`,
      ...cases.map((testCase) => `    ${caseXml(testCase, className)}`),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}

/** Every case is skipped, since a dry run passes nothing. */
function dryRunSuite(run: RunReport, report: Report): Suite[] {
  if (!run.dryRun) return [];
  const skipped = (name: string, message: string): TestCase => ({ name, outcome: 'skipped', message });
  const tools = calledFirst(run.dryRun).map((row) => skipped(`tool ${row.tool}`, `It ${fateOf(row)}. ${row.reason}`));
  const cases = [skipped(headline(report), dryRunSummary(run.dryRun)), ...tools];
  return [{ name: `${runName(run)} · dry run`, className: 'dry run', cases }];
}

function placeOf(run: RunReport, list: ListReport, { runs }: Report): string {
  const server = runs.some((other) => other.server !== run.server) ? `${run.server}, ` : '';
  return `${listName(list, run)} (${server}${run.protocolVersion})`;
}

/** GitLab keeps only the first test of each name. */
function numberRepeats(named: { name: string }[]): void {
  const taken = new Set<string>();
  for (const each of named) {
    const { name } = each;
    for (let repeat = 2; taken.has(each.name); repeat++) each.name = `${name} #${repeat}`;
    taken.add(each.name);
  }
}

function caseOf(name: string, cell: Cell, report: Report): TestCase {
  const { status, known, message } = cell.result;
  if (status === 'pass') return { name };
  if (status === 'skip' || known)
    return { name, outcome: 'skipped', message: known ? `Known failure: ${message}` : message };
  const outcome = failsRun(cell.result, report) ? 'failure' : status === 'inconclusive' ? 'error' : undefined;
  return { name, outcome, message, text: findingLines(cell, report).join('\n') };
}

function caseXml({ name, outcome, message = '', text }: TestCase, className: string): string {
  const body = escapeMarkup(text ?? '');
  const inner = outcome
    ? `<${outcome} message="${escapeMarkup(message)}">${body}</${outcome}>`
    : body && `<system-out>Warning: ${body}</system-out>`;
  return `<testcase classname="mcp-pagecheck.${escapeMarkup(className.replaceAll('.', '_'))}" name="${escapeMarkup(name)}">${inner}</testcase>`;
}

function tally(cases: TestCase[]): string {
  const amount = (outcome: TestCase['outcome']): number =>
    cases.filter((testCase) => testCase.outcome === outcome).length;
  return `tests="${cases.length}" failures="${amount('failure')}" errors="${amount('error')}" skipped="${amount('skipped')}"`;
}
