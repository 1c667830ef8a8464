import { isNumbered } from '../paging/paged-list.js';
import { insist } from './experiment.js';
import { confirmSightings } from './probe.js';
import { onEachList } from './workload.js';

/** Further than any result that a model would page through. */
const FAR_AHEAD = 1_000_000;

/** Asks for a position past the walk: far past a sample, to see an end, or just past a page that claims to be the last. */
export const jump = onEachList('jump', 'read', async (list) => {
  const { pages, ending, items } = list.survey.walk;
  const { total = 0, hasMore, beyond } = pages.at(-1)?.facts ?? {};
  const forgery = { kind: 'unjudged', cursor: beyond } as const;
  if (ending.kind === 'sample' && isNumbered(list.history.list)) {
    const cursor = Math.max(FAR_AHEAD, total + 1);
    await insist(list, { purpose: 'jump', cursor, forgery: { ...forgery, cursor } });
  } else if (ending.kind === 'end' && hasMore === false && beyond !== undefined) {
    await insist(list, { purpose: 'jump', cursor: beyond, start: items.length, forgery });
    await confirmSightings(list);
  }
});
