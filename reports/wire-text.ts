import type { Exchange, RunReport } from '../harness/report/report.js';
import { printable } from './text.js';

/** Reports of the first release have no labels. */
export const labelOf = ({ label }: Exchange, index: number): string => label ?? `exchange ${index + 1}`;

/** Each half of an exchange, and who said it. With a client we do the answering, so the time says nothing about it. */
export function halvesOf({ request, response, ms, httpStatus }: Exchange, { role }: RunReport): [string, string][] {
  if (request === '') return [['not from the wire', response]];
  const status = httpStatus === undefined ? [] : [`HTTP ${httpStatus}`];
  const answered =
    role === 'client' ? ['we answered', ...status].join(', ') : `received (${[...status, `${ms} ms`].join(', ')})`;
  return [
    [role === 'client' ? '→ the client sent' : '→ sent', request],
    [`← ${answered}`, response],
  ];
}

export function wireLines(exchanges: Exchange[], run: RunReport): string[] {
  return exchanges
    .flatMap((exchange, n) => [
      `${n + 1}. ${labelOf(exchange, n)}`,
      ...halvesOf(exchange, run).map(([caption, text]) => `   ${caption}: ${text}`),
    ])
    .map(printable);
}
