import type { ListReport, RunReport, UnpagedTool } from '../harness/report/report.js';
import { count, someOf } from './text.js';

/** Set for the list of a tool that was read, and does not page. */
export const unpagedOf = ({ tool }: ListReport, { unpaged = [] }: RunReport): UnpagedTool | undefined =>
  unpaged.find((each) => each.tool === tool);

export const replySummary = ({ items, characters }: UnpagedTool): string =>
  [...(items > 0 ? [count(items, 'item')] : []), count(characters, 'character')].join(', ');

export const unpagedTitle = (amount: number): string =>
  `${count(amount, 'tool')} ${amount === 1 ? 'does' : 'do'} not page`;

/** "3 tools do not page: a, b, c", of those that have no line of their own. */
export function unpagedLines({ unpaged = [] }: RunReport, listed: ListReport[], most: number): string[] {
  const names = unpaged.map(({ tool }) => tool).filter((name) => !listed.some(({ tool }) => tool === name));
  return names.length > 0 ? [`${unpagedTitle(names.length)}: ${someOf(names, most)}`] : [];
}
