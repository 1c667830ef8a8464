import type { History } from './history.js';
import type { Purpose, Walk } from './operations.js';
import { longestPage } from './walk.js';

/** The walk ends where the schema or a refusal lets nobody read on, so the list may well go on. */
export const endsAtWindow = ({ pages, ending }: Walk): boolean =>
  ending.kind === 'end' && (pages.at(-1)?.facts.isAtWindow === true || ending.isWindow === true);

/** It has reached the end of the list. */
export const isWhole = (walk: Walk): boolean => walk.ending.kind === 'end' && !endsAtWindow(walk);

/** Only the first results can be read. A tool may also end on a full page, and refuse the next position and the last of its total. */
export function isWindowed({ requests }: History, walk: Walk): boolean {
  const isRefused = (purpose: Purpose): boolean =>
    requests.findLast((each) => each.purpose === purpose)?.answer.kind === 'refused';
  const endsFull = walk.pages.length > 1 && walk.pages.at(-1)?.count === longestPage(walk);
  return endsAtWindow(walk) || (walk.ending.kind === 'end' && endsFull && isRefused('jump') && isRefused('promised'));
}
