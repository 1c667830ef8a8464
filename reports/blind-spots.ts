import type { Report, RunReport } from '../harness/report/report.js';
import { toolRowsOf } from './coverage.js';
import { grouped } from './grouped.js';
import { type Cell, cellsOf } from './summary.js';
import { printable, someOf } from './text.js';

/** A kind of fault that the run could not have seen, and how to look for it. */
export interface BlindSpot {
  text: string;
  /** The tools or checks in question. */
  names?: string[];
  command?: string;
}

export const BLIND_SPOTS_TITLE = 'Not ruled out';

const UNPAGED = 'Most paging faults, since no list has a second page. Run the server with more data or smaller pages.';
const FLAG = /(?<=\s)--[a-z][a-z-]*/g;
const FLAGS_FOR_HTTP = ['--replica', '--other-header'];

export function blindSpotsOf(report: Report): BlindSpot[] {
  const cells = cellsOf(report);
  const stated = statedByChecks(cells);
  const untried = toolRowsOf(report).filter(({ status, untried }) => status === 'checked' && untried.length > 0);
  const named: Required<Omit<BlindSpot, 'command'>>[] = [
    { text: 'Faults that these checks find, which --only or --skip left out:', names: leftOutOf(report) },
    { text: 'Faults that these checks find, which need a flag:', names: skippedForAFlag(cells, stated) },
    {
      text: 'Faults that need an argument which was not tried. To try it, give --tool and --tool-args:',
      names: untried.map(({ name, untried }) => `${name} (${untried.join(', ')})`),
    },
  ];
  const servers = grouped(report.runs, ({ server }) => server);
  const isUnpaged = cells.length > 0 && cells.every(({ run, list }) => !run.role && list.pages === 1);
  return [
    ...(isUnpaged && report.verdict === 'pass' ? [{ text: UNPAGED }] : []),
    ...stated,
    ...named.filter(({ names }) => names.length > 0),
    ...servers.flatMap((runs) => uncalledTools(runs, servers.length > 1 ? ` of ${runs[0].server}` : '')),
  ];
}

export function blindSpotLines(report: Report, most: number): string[] {
  return blindSpotsOf(report)
    .flatMap(({ text, names = [], command = [] }) => [
      `- ${text}`,
      ...[names.length > 0 ? someOf(names, most) : [], command].flat().map((line) => `    ${line}`),
    ])
    .map(printable);
}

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
function uncalledTools(runs: RunReport[], owner: string): BlindSpot[] {
  const tools = runs.flatMap(({ pagedTools }) => pagedTools);
  const all = runs.find(({ allToolsCommand }) => allToolsCommand)?.allToolsCommand;
  if (tools.length === 0 || (!all && runs.some(({ coverage }) => coverage))) return [];
  const one = tools.find(({ command }) => command);
  const offer = one && !all ? `If ${one.name} only reads, the command checks it${marksIn(one.command)}` : EXPLORES;
  const text = `Faults in the tools${owner} that look paged. ${offer}:`;
  return [{ text, names: [...new Set(tools.map(({ name }) => name))], command: all ?? one?.command }];
}

const EXPLORES = 'Exploring checks those that are read-only, and finds their arguments';

export const marksIn = (command: string): string => (command.includes('…') ? ', with your own value for each "…"' : '');
