import type { Exchange, RunReport } from '../harness/report.js';
import { printable } from './text.js';

/** Reports of the first release have no labels. */
export const labelOf = ({ label }: Exchange, index: number): string => label ?? `exchange ${index + 1}`;

/** Who said each half of an exchange. With a client we do the answering, so the time says nothing about it. */
export function captionsOf({ ms, httpStatus }: Exchange, { role }: RunReport): { request: string; response: string } {
  const status = httpStatus === undefined ? [] : [`HTTP ${httpStatus}`];
  if (role === 'client') return { request: 'the client sent', response: ['we answered', ...status].join(', ') };
  return { request: 'sent', response: `received (${[...status, `${ms} ms`].join(', ')})` };
}

export function wireLines(exchanges: Exchange[], run: RunReport): string[] {
  return exchanges
    .flatMap((exchange, n) => {
      const captions = captionsOf(exchange, run);
      return [
        `${n + 1}. ${labelOf(exchange, n)}`,
        `   → ${captions.request}: ${exchange.request}`,
        `   ← ${captions.response}: ${exchange.response}`,
      ];
    })
    .map(printable);
}
