import type { ListReport, PageBlock, RunReport, WalkPicture } from '../harness/report/report.js';
import { byteSize, count } from './text.js';
import { replySummary, unpagedOf } from './unpaged.js';

export const nounsOf = ({ unit }: ListReport): { item: string; page: string } =>
  unit === 'character' ? { item: 'character', page: 'chunk' } : { item: 'item', page: 'page' };

export const totalOf = ({ blocks }: WalkPicture, amountIn: (block: PageBlock) => number | undefined): number =>
  blocks.reduce((sum, block) => sum + (amountIn(block) ?? 0), 0);

/** A list in one line. It holds only our own words and numbers, so it needs no escaping. */
export function listSummary(list: ListReport, run: RunReport): string {
  const { tool, requests, largestPageBytes, largestPageItems } = list;
  // A client's pages and items are sums over many scenarios, and describe no one walk.
  if (run.role === 'client') return count(requests, 'request');
  const unpaged = unpagedOf(list, run);
  if (unpaged) return `does not page; ${replySummary(unpaged)}; ${count(requests, 'call')}`;
  const { item, page } = nounsOf(list);
  const [kind, held] = largestPageItems
    ? [`${page} read`, ` for ${count(largestPageItems, item)}`]
    : [`default-size ${page}`, ''];
  const size = largestPageBytes ? [`largest ${kind} ${byteSize(largestPageBytes)}${held}`] : [];
  const calls = tool === undefined || list.pages === 0 ? [] : [count(requests, 'call')];
  return [walkSummary(list), ...size, ...calls].join('; ');
}

function walkSummary(list: ListReport): string {
  const { pages, items, walk, checks } = list;
  if (pages === 0) return walk?.ending === 'stall' ? 'empty pages without end' : 'no page was read';
  // Where a check has failed, the one page may be the fault itself.
  const isUntried = pages === 1 && walk?.ending === 'end' && !checks.some(({ status }) => status === 'fail');
  return `${extent(list, items, pages)}${isUntried ? ', paging not exercised' : SEQUELS[walk?.ending ?? 'end']}`;
}

/** The walk of one finding, which the list's own figures do not describe. */
export function pictureSummary(walk: WalkPicture, list: ListReport, run: RunReport): string {
  const pages = walk.blocks.at(-1)?.lastPage ?? 0;
  const distinct = totalOf(walk, ({ items, repeats }) => items - repeats);
  const seen = extent(list, distinct, pages);
  if (run.role !== 'client') return `${seen}${SEQUELS[walk.ending]}`;
  return `We served ${seen}${{ ...SEQUELS, ...CLIENT_SEQUELS }[walk.ending]}`;
}

const SEQUELS: Record<WalkPicture['ending'], string> = {
  end: '',
  loop: ', then a loop',
  stall: ', then empty pages without end',
  broken: ', then a failure',
  cut: ', and more that was not read',
};

const CLIENT_SEQUELS = { broken: ', then an error', cut: ', and the client stopped though a cursor was on offer' };

function extent(list: ListReport, items: number, pages: number): string {
  const { item, page } = nounsOf(list);
  return `${count(items, item)} in ${count(pages, page)}`;
}
