import { overlap } from '../generate.js';
import { placeLost } from '../history/gaps.js';
import type { Gap } from '../history/picture.js';
import { sameSet, type Walk } from '../history/walk.js';
import { inferFormat } from '../paging/cursors/format.js';
import type { PageAnswer } from '../paging/paged-list.js';
import type { Exchange } from '../report.js';
import type { Subject } from '../runner/subject.js';
import { type Neighbour, neighboursOf, offsetNeighbours } from './neighbours.js';

/** An item that `cursor` serves and the walk misses. `lost` holds every such item that was seen. */
export interface Proof {
  id: string;
  place: Gap;
  cursor: unknown;
  exchange: Exchange;
  lost: Map<string, Gap>;
}

const BOUNDARIES = { list: 24, tool: 3 };

/** Looks for lost items beside the walk's boundaries. `looked` counts the pages that gave a view. */
export async function probeNeighbours(list: Subject, walk: Walk): Promise<{ looked: number; proof?: Proof }> {
  const format = inferFormat(walk);
  const byFormat = format ? neighboursOf(format, walk, BOUNDARIES[list.tool ? 'tool' : 'list']) : [];
  const neighbours = list.tool?.style === 'offset' ? offsetNeighbours(walk) : byFormat;

  const served = new Map<Neighbour, PageAnswer>();
  await overlap(neighbours, list.hasRoom, async (neighbour) => {
    const answer = await list.fetch(neighbour.cursor);
    if (answer.kind === 'page' && answer.ids.length > 0) served.set(neighbour, answer);
    return answer.kind === 'timeout' || answer.kind === 'lost';
  });

  const lost = new Map<string, Gap>();
  let suspect: Pick<Proof, 'id' | 'place' | 'cursor'> | undefined;
  for (const neighbour of neighbours) {
    for (const { id, gap } of unknownItems(walk, neighbour, served.get(neighbour)?.ids ?? [])) {
      suspect ??= { id, place: gap, cursor: neighbour.cursor };
      if (!lost.has(id)) lost.set(id, gap);
    }
  }
  const exchange = suspect && (await confirmLost(list, walk, suspect));
  return { looked: served.size, proof: suspect && exchange && { ...suspect, exchange, lost } };
}

function unknownItems(walk: Walk, { after }: Neighbour, served: string[]): ReturnType<typeof placeLost> {
  const isKnown = (id: string): boolean => walk.items.has(id);
  // Beyond the end of a sample, an unknown item is just one that we did not get to.
  const ids = walk.ending.kind === 'end' ? served : served.slice(0, Math.max(0, served.findLastIndex(isKnown)));
  const firstKnown = ids.find(isKnown);
  return placeLost(walk, ids, undefined, firstKnown === undefined ? after : walk.items.indexOf(firstKnown) - 1);
}

/** The item must be served between two walks that both miss it, or it may simply be new. */
async function confirmLost(
  list: Subject,
  walk: Walk,
  { id, cursor }: Pick<Proof, 'id' | 'cursor'>,
): Promise<Exchange | undefined> {
  await list.alone();
  const before = await list.walk({ like: walk });
  const answer = await list.fetch(cursor);
  const after = await list.walk({ like: walk });
  const stillMissed = sameSet(before, after) && after.ending.kind === walk.ending.kind && !after.items.has(id);
  return stillMissed && answer.kind === 'page' && answer.ids.includes(id) ? answer.exchange : undefined;
}
