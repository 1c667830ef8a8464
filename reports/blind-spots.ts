import type { Report, RunReport } from '../harness/report/report.js';
import { isUnchecked, type ToolRow, toolRowsOf } from './coverage.js';
import { isDryRun } from './dry-run.js';
import { grouped } from './grouped.js';
import { type Cell, cellsOf } from './summary.js';
import { printable, someOf } from './text.js';
import { unpagedOf } from './unpaged.js';

/** A kind of fault that the run could not have seen, and how to look for it. */
export interface BlindSpot {
  text: string;
  /** The tools or checks in question. */
  names?: string[];
  /** A sentence that follows the names, and leads to the command if there is one. */
  offer?: string;
  command?: string;
  /** It is true of most runs, so a short report may only count it. */
  isGeneral?: boolean;
}

export const BLIND_SPOTS_TITLE = 'Not ruled out';

const UNPAGED = 'Most paging faults, since no list has a second page. Run the server with more data or smaller pages.';
const FLAG = /(?<=\s)--[a-z][a-z-]*/g;
const FLAGS_FOR_HTTP = ['--replica', '--other-header'];

/** All but the tools that the coverage gives as unchecked, which each format names in its own way. */
export function blindSpotsOf(report: Report): BlindSpot[] {
  if (isDryRun(report)) return [];
  const rows = toolRowsOf(report);
  const checked = rows.filter(({ status }) => status === 'checked');
  const unchecked = rows.filter(isUnchecked);
  const cells = cellsOf(report);
  const stated = statedByChecks(cells.filter(({ run, list }) => !isAmong(unchecked, list.tool, run)));
  const servers = grouped(report.runs, ({ server }) => server);
  const walked = cells.filter(({ run, list }) => !unpagedOf(list, run));
  const isUnpaged = walked.length > 0 && walked.every(({ run, list }) => !run.role && list.pages === 1);
  const general = [
    ...stated,
    ...named('Faults that these checks find, which need a flag:', skippedForAFlag(cells, stated)),
    ...named(
      'Faults that need an argument which was not tried. To try it, give --arg TOOL.NAME=VALUE:',
      checked.flatMap(({ name, untried }) => (untried.length > 0 ? `${name} (${untried.join(', ')})` : [])),
    ),
  ];
  return [
    ...(isUnpaged && report.verdict === 'pass' ? [{ text: UNPAGED }] : []),
    ...named('Faults in the lists that --list or --tool left out:', [
      ...new Set(report.runs.flatMap(({ leftOutLists = [] }) => leftOutLists)),
    ]),
    ...named('Faults that these checks find, which --only or --skip left out:', leftOutOf(report)),
    ...named(
      'Faults that need more items. The data was small, and no query overfilled a default page of:',
      checked.flatMap(({ name, isDataSmall }) => (isDataSmall ? name : [])),
    ),
    ...general.map((spot) => ({ ...spot, isGeneral: true })),
    ...servers.flatMap((runs) => uncalledTools(runs, servers.length > 1 ? ` of ${runs[0].server}` : '', unchecked)),
  ];
}

/** For a format whose table of tools has the reasons. */
export function allBlindSpotsOf(report: Report): BlindSpot[] {
  const unchecked = toolRowsOf(report).filter(isUnchecked);
  const names = unchecked.map(({ name }) => name);
  return [...named('Faults in the tools that were not checked:', names), ...blindSpotsOf(report)];
}

export function spotLines(spots: BlindSpot[], mostNames: number): string[] {
  return spots
    .flatMap(({ text, names = [], offer, command }) => [
      `${`- ${text} ${someOf(names, mostNames)}`.trimEnd()}${offer ? `. ${offer}` : ''}`,
      ...(command ? [`    ${command}`] : []),
    ])
    .map(printable);
}

const named = (text: string, names: string[]): BlindSpot[] => (names.length > 0 ? [{ text, names }] : []);

const isAmong = (rows: ToolRow[], name: string | undefined, { server }: RunReport): boolean =>
  rows.some(({ tool, run }) => tool === name && run.server === server);

/** What holds only for tools names them. */
function statedByChecks(cells: Cell[]): BlindSpot[] {
  const stating = cells.filter(({ result }) => result.uncovered);
  return grouped(stating, ({ result }) => result.uncovered).map((same) => {
    const text = same[0].result.uncovered as string;
    const names = [...new Set(same.flatMap(({ list }) => list.tool ?? []))];
    return same.every(({ list }) => list.tool) ? { text: `${text} This concerns:`, names } : { text };
  });
}

/** A family that was left out whole is named once. */
function leftOutOf({ leftOut = [], rules }: Report): string[] {
  const familyOf = (id: string): string => id.replace(/\/.*/, '/*');
  const run = Object.keys(rules).map(familyOf);
  return grouped(leftOut, familyOf).flatMap((ids) =>
    ids.length > 1 && !run.includes(familyOf(ids[0])) ? familyOf(ids[0]) : ids,
  );
}

/** A skip that names a flag is one that the user can undo. So no check has to remember to say so. */
function skippedForAFlag(cells: Cell[], stated: BlindSpot[]): string[] {
  const offered = stated.flatMap(({ text }) => text.match(FLAG) ?? []);
  const skips = cells.flatMap(({ run, list, result: { id, status, message } }) => {
    if (status !== 'skip' || run.role || (list.pages < 2 && !list.tool)) return [];
    const flags: string[] = message.match(FLAG) ?? [];
    const flag = flags.find((each) => run.transport.match(/http|sse/) || !FLAGS_FOR_HTTP.includes(each));
    return flag && !flags.some((each) => offered.includes(each)) ? [{ id, flag }] : [];
  });
  return grouped(skips, ({ flag }) => flag).map(
    (same) => `${same[0].flag} (${[...new Set(same.map(({ id }) => id))].join(', ')})`,
  );
}

/** Where there is a coverage, that has already said what each tool needs. */
function uncalledTools(runs: [RunReport, ...RunReport[]], owner: string, unchecked: ToolRow[]): BlindSpot[] {
  const tools = runs.flatMap(({ pagedTools }) => pagedTools);
  const all = runs.find(({ allToolsCommand }) => allToolsCommand)?.allToolsCommand;
  if (tools.length === 0 || (!all && runs.some(({ coverage }) => coverage))) return [];
  const one = tools.find(({ command }) => command);
  const offer = one && !all ? `If ${one.name} only reads, the command checks it${marksIn(one.command)}` : EXPLORES;
  const names = [...new Set(tools.map(({ name }) => name))].filter((name) => !isAmong(unchecked, name, runs[0]));
  const text = `Faults in the tools${owner} that look paged${names.length > 0 ? ':' : ''}`;
  const command = all ?? one?.command;
  return [{ text, names, offer: `${offer}${command ? ':' : '.'}`, command }];
}

const EXPLORES = 'Exploring checks those that are read-only, and finds their arguments';

export const marksIn = (command: string): string => (command.includes('…') ? ', with your own value for each "…"' : '');
