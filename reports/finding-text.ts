import type { ClientView, Report, RunError } from '../harness/report/report.js';
import { type CallLook, callLines } from './call-text.js';
import { differenceLines } from './difference.js';
import { grouped } from './grouped.js';
import { itemCounts, itemLines } from './items.js';
import { adviceLabel, type Cell, concernsWalk, type Finding, listsOf, ruleFor } from './summary.js';
import { digits, printable, printableLines, withoutCommands } from './text.js';

const LABEL_WIDTH = 11;

export const SHOWN_ELSEWHERE = '(shown by --verbose and --html)';

type Dim = (text: string) => string;

export interface FindingLook extends CallLook {
  dim?: Dim;
  /** Names every item, where the default only counts them. */
  namesItems?: boolean;
}

/** The body of a finding as plain lines: the same in the terminal, JUnit and vitest. */
export function findingLines({ list, result }: Cell, report: Report, look: FindingLook = {}): string[] {
  const { status, message, expected, actual, steps, difference, note, example, reproduce, acceptWith, known } = result;
  const { impact, advice } = ruleFor(result, report);
  const hurtsClients = status !== 'inconclusive' && concernsWalk(result);
  const fields: [string, string[]][] = [
    ['Steps', (steps ?? []).map((step, n) => printable(`${n + 1}. ${step}`))],
    ['Expected', quoted(expected)],
    ['Actual', quoted(actual)],
    ['Difference', difference ? differenceLines(difference).map(printable) : []],
    ['Items', look.namesItems ? itemLines(result) : quoted(itemCounts(result))],
    ['Proof', callLines(result.exchanges, look)],
    ['Note', quoted(note)],
    ['Paging', list.convention ? [printable(`as inferred: ${list.convention}`)] : []],
    ['Impact', quoted(impact)],
    ['Clients', hurtsClients ? clientLines(list.clients ?? []).map(printable) : []],
    [adviceLabel(result), quoted(advice)],
    // Without a bar, so that it can be copied.
    ['Example', example ? printableLines(example).map(withoutCommands) : []],
    ['Reproduce', reproduce ? [printable(reproduce)] : []],
    ['To accept', acceptWith && !known ? [printable(`add to the known failures: ${acceptWith}`)] : []],
  ];
  return [printable(message), ...fields.flatMap(([label, lines]) => labelled(label, lines, look.dim))];
}

/** What was seen on the other lists of a finding, which its heading may have no room for. */
export function otherListLines(finding: Finding, report: Report, most = Number.POSITIVE_INFINITY): string[] {
  const others = listsOf(finding, report).slice(1);
  const lines = others.slice(0, most).map(({ name, cell }) => printable(`${name}: ${cell.result.message}`));
  return others.length > most ? [...lines, `… and ${digits(others.length - most)} more ${SHOWN_ELSEWHERE}`] : lines;
}

/** The witness with its proof in short, and the other lists in a line each. */
export function wholeFindingLines(finding: Finding, report: Report, most?: number): string[] {
  return [
    ...findingLines(finding[0], report, { isCompact: true }),
    ...labelled('Also on', otherListLines(finding, report, most)),
  ];
}

export function labelled(label: string, lines: string[], dim: Dim = String): string[] {
  return lines.map((line, n) => `${dim((n === 0 ? label : '').padEnd(LABEL_WIDTH))}${line}`);
}

export const errorMessage = ({ message, protocolVersion }: RunError): string =>
  protocolVersion ? `In ${protocolVersion}: ${message}` : message;

export function errorLines(error: RunError): string[] {
  const detail = error.detail ? printableLines(error.detail) : [];
  return [printable(errorMessage(error)), ...detail.map((line) => `│ ${line}`)];
}

/** Later lines are a server's own output. The bar marks them, and keeps a CI runner from obeying them. */
function quoted(text: string | undefined): string[] {
  return text ? printableLines(text).map((line, n) => (n === 0 ? line : `│ ${line}`)) : [];
}

function clientLines(clients: ClientView[]): string[] {
  const known = clients.filter(({ outcome }) => outcome !== 'unknown');
  return grouped(known, ({ outcome }) => outcome).map(
    (same) => `${same[0].outcome}: ${same.map(({ client }) => client).join('; ')}`,
  );
}
