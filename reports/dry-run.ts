import type { DryRun, Report } from '../harness/report/report.js';
import { count, digits, printable } from './text.js';

export type DryTool = DryRun['tools'][number];

const NAME_WIDTH = 40;

export const isDryRun = ({ runs }: Pick<Report, 'runs'>): boolean => runs.some(({ dryRun }) => dryRun);

export const calledFirst = ({ tools }: DryRun): DryTool[] =>
  tools.toSorted((a, b) => Number(b.isCalled) - Number(a.isCalled));

export const fateOf = ({ isCalled }: DryTool): string => (isCalled ? 'would be called' : 'would not be called');

/** It holds only our own words and numbers, so it needs no escaping. */
export function dryRunSummary({ tools, mostCalls }: DryRun): string {
  const called = tools.filter(({ isCalled }) => isCalled).length;
  const most =
    mostCalls === undefined
      ? 'Nothing bounds the tool calls; --max-calls does.'
      : `The run would make at most ${count(mostCalls, 'tool call')}.`;
  return `${digits(called)} of ${count(tools.length, 'tool')} would be called. ${most}`;
}

export function dryRunLines(dryRun: DryRun): string[] {
  const lengths = dryRun.tools.map(({ tool }) => printable(tool).length).filter((length) => length <= NAME_WIDTH);
  const width = Math.max(0, ...lengths);
  const lines = calledFirst(dryRun).map(
    (row) =>
      `${row.isCalled ? '+' : '-'} ${printable(row.tool).padEnd(width)}  ${fateOf(row)}: ${printable(row.reason)}`,
  );
  return [...lines, dryRunSummary(dryRun)];
}
