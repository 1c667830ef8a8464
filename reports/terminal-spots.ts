import type { Report } from '../harness/report/report.js';
import { blindSpotsOf, spotLines } from './blind-spots.js';
import { COVERAGE_WORDS, isUnchecked, toolRowsOf } from './coverage.js';
import { SHOWN_ELSEWHERE } from './finding-text.js';
import { grouped } from './grouped.js';
import { digits, printable, someOf } from './text.js';

const MOST = { spots: 4, reasons: 2, names: 8 };

type Dim = (text: string) => string;

/** "Not ruled out" in the terminal. It has no table of tools, so it says here what each unchecked one needs. */
export function terminalSpotLines(report: Report, verbose: boolean, dim: Dim): string[] {
  const spots = blindSpotsOf(report);
  const general = spots.filter(({ isGeneral }) => isGeneral);
  // One of the lines goes to saying that there are more.
  const room = Math.max(0, MOST.spots - 1 - (spots.length - general.length));
  const hidden = verbose || general.length <= room + 1 ? [] : general.slice(room);
  const shown = spots.filter((spot) => !hidden.includes(spot));
  return [
    ...uncheckedLines(report, verbose, dim),
    ...spotLines(shown, verbose ? Number.POSITIVE_INFINITY : MOST.names),
    ...(hidden.length > 0 ? [`- ${digits(hidden.length)} more kinds of fault ${dim(SHOWN_ELSEWHERE)}`] : []),
  ];
}

/** Of many tools with one status, the first few stand for the others. */
function uncheckedLines(report: Report, verbose: boolean, dim: Dim): string[] {
  return grouped(toolRowsOf(report).filter(isUnchecked), ({ status }) => status).flatMap((rows) => {
    const words = COVERAGE_WORDS[rows[0].status];
    const shown = verbose || rows.length <= MOST.reasons + 1 ? rows : rows.slice(0, MOST.reasons);
    const rest = rows.slice(shown.length).map(({ name }) => name);
    return [
      ...shown.map(({ name, reason }) => printable(`- Faults in ${name} (${words}): ${reason}`)),
      ...(rest.length > 0 ? [`  Also ${printable(someOf(rest, MOST.names))} ${dim(SHOWN_ELSEWHERE)}`] : []),
    ];
  });
}
