import type { ClientView, Difference, Report, RunError } from '../harness/report.js';
import { type Cell, concernsWalk } from './summary.js';
import { digits, printable, printableLines } from './text.js';

const LABEL_WIDTH = 11;
const DIFFERENCES_SHOWN = 3;

/** The body of a finding as plain lines: the same in the terminal, JUnit and vitest. */
export function findingLines({ list, result }: Cell, report: Report, dim: (text: string) => string = String): string[] {
  const { status, message, expected, actual, steps, difference, reproduce } = result;
  const rule = status === 'inconclusive' ? undefined : report.rules[result.id];
  const fields: [string, string[]][] = [
    ['Steps', (steps ?? []).map((step, n) => printable(`${n + 1}. ${step}`))],
    ['Expected', quoted(expected)],
    ['Actual', quoted(actual)],
    ['Difference', difference ? differenceLines(difference).map(printable) : []],
    ['Impact', quoted(rule?.impact)],
    ['Clients', rule && concernsWalk(result) ? clientLines(list.clients ?? []).map(printable) : []],
    ['Fix', quoted(rule?.advice)],
    ['Reproduce', reproduce ? [printable(reproduce)] : []],
  ];
  const body = fields.flatMap(([label, lines]) =>
    lines.map((line, n) => `${dim((n === 0 ? label : '').padEnd(LABEL_WIDTH))}${line}`),
  );
  return [printable(message), ...body];
}

export function errorLines({ message, detail }: RunError): string[] {
  return [printable(message), ...(detail ? printableLines(detail).map((line) => `│ ${line}`) : [])];
}

/** Later lines are a server's own output. The bar marks them, and keeps a CI runner from obeying them. */
function quoted(text: string | undefined): string[] {
  return text ? printableLines(text).map((line, n) => (n === 0 ? line : `│ ${line}`)) : [];
}

function differenceLines({ counts, missing, extra, changed }: Difference): string[] {
  const some = (lines: string[], total: number, kind: string): string[] => [
    ...lines.slice(0, DIFFERENCES_SHOWN),
    ...(total > DIFFERENCES_SHOWN ? [`… and ${digits(total - DIFFERENCES_SHOWN)} more ${kind}`] : []),
  ];
  return [
    ...some(
      missing.map(({ id, where }) => `missing ${JSON.stringify(id)}, ${where}`),
      counts.missing,
      'missing',
    ),
    ...some(
      extra.map(({ id, page }) => `extra ${JSON.stringify(id)}, on page ${page}`),
      counts.extra,
      'extra',
    ),
    ...some(
      changed.map(
        ({ id, field, expected, actual }) => `changed ${JSON.stringify(id)}: ${field} is ${actual}, not ${expected}`,
      ),
      counts.changed,
      'changed',
    ),
  ];
}

function clientLines(clients: ClientView[]): string[] {
  const outcomes = [...new Set(clients.map(({ outcome }) => outcome))].filter((outcome) => outcome !== 'unknown');
  return outcomes.map((outcome) => {
    const names = clients.filter((view) => view.outcome === outcome).map(({ client }) => client);
    return `${outcome}: ${names.join('; ')}`;
  });
}
