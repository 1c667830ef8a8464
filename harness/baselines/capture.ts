import { ServerError } from '../errors.js';
import { hasRepeats, sameSet } from '../history/walk.js';
import { nameOf } from '../paging/paged-list.js';
import type { Subject } from '../runner/subject.js';
import type { BaselineList } from './baseline.js';

/** Walks a list once more, keeping its items. Only a list that is whole and holds still can be the truth. */
export async function captureList(list: Subject): Promise<BaselineList> {
  const { walk, state } = await list.history();
  const unfit = (cause: string): ServerError => new ServerError(`${nameOf(list)} cannot be a baseline: ${cause}.`);
  if (walk.ending.kind === 'broken') throw unfit(`the server ${walk.ending.failure.message}`);
  if (walk.ending.kind !== 'end') throw unfit('its walk did not reach an end');
  if (hasRepeats(walk) && !list.tool?.hasTwins) throw unfit('it repeats items');

  await list.alone();
  const pages: unknown[][] = [];
  const again = await list.walk({ like: walk, onPage: ({ items }) => pages.push(items) });
  if (state === 'restless' || state === 'flickering' || !sameSet(walk, again))
    throw unfit('it differs from walk to walk');
  return {
    method: list.method,
    tool: list.tool?.name,
    server: list.serverName,
    protocolVersion: list.revision,
    pages: pages.length,
    items: pages.flat(),
  };
}
