import { isServed } from '../history/operations.js';
import { longestPage } from '../history/walk.js';
import { isWhole } from '../history/windows.js';
import { isNumbered } from '../paging/paged-list.js';
import type { Driver } from './driver.js';
import { insist } from './experiment.js';
import { confirmSightings } from './probe.js';
import { allowedOnly, SHORT_PAGE } from './size-sequences.js';
import { walkAgain } from './survey.js';
import { walkReusing } from './walk.js';
import { onEachList } from './workload.js';

/** Further than any result that a model would page through. */
const FAR_AHEAD = 1_000_000;

const farJump = onEachList('far jump', 'deepen', async (list) => {
  const { pages, ending } = list.survey.walk;
  const cursor = Math.max(FAR_AHEAD, (pages.at(-1)?.facts.total ?? 0) + 1);
  if (ending.kind === 'sample' && isNumbered(list.history.list))
    await insist(list, { purpose: 'jump', cursor, forgery: { kind: 'unjudged', cursor } });
});

/** Asks for what lies past the walk: far past a sample, just past a page that claims to be the last, or where a total points. */
export const jump = onEachList(
  'jump',
  'prove',
  async (list) => {
    const { pages, ending, items } = list.survey.walk;
    const { position, sizes } = list.history.list;
    const { hasMore, beyond } = pages.at(-1)?.facts ?? {};
    const forgery = { kind: 'unjudged', cursor: beyond } as const;
    if (ending.kind === 'end' && hasMore === false && beyond !== undefined) {
      await insist(list, { purpose: 'jump', cursor: beyond, start: items.length, forgery });
      await confirmSightings(list);
    }
    // With no position, only a short page shows what the tool says of the rest.
    if (position === 'none' && sizes && pages.length > 0)
      await walkReusing(list, { purpose: 'resized', sizes: allowedOnly(sizes, [SHORT_PAGE]) });
    await confirmTotal(list);
    await askForLastPromised(list);
  },
  [farJump],
);

/** A total that differs from the walk may only show that the list changes. */
async function confirmTotal(list: Driver): Promise<void> {
  const { pages, items } = list.survey.walk;
  const totals = new Set(pages.flatMap(({ facts }) => facts.total ?? []));
  const [total = items.length] = totals;
  const isOdd = totals.size > 1 || total < items.length || (total > items.length && isWhole(list.survey.walk));
  if (!isOdd || pages.length < 2) return;
  const again = await list.send({ purpose: 'control' });
  if (totals.size > 1 || !isServed(again) || again.answer.facts.total !== total || again.answer.ids[0] !== items.at(0))
    await walkAgain(list);
}

/** Where a total promises more than the walk had, its last item shows which of the two is wrong. */
async function askForLastPromised(list: Driver): Promise<void> {
  const { walk: usual, state } = list.survey;
  const { position, tool } = list.history.list;
  const { total = 0 } = usual.pages[0]?.facts ?? {};
  const isCountable = usual.items.length > 0 && usual.pages.every(({ facts }) => !facts.countMargin);
  if (!tool || !isNumbered({ position }) || state !== 'still' || !isCountable || total <= usual.items.length) return;
  const { first, last = Number.POSITIVE_INFINITY } = tool.positions;
  const cursor = first + Math.floor((total - 1) / (position === 'page' ? longestPage(usual) : 1));
  if (cursor > last) return;
  const planned = { purpose: 'promised', cursor, start: total - 1, forgery: { kind: 'unjudged', cursor } } as const;
  const { request } = await insist(list, planned);
  if (isServed(request) && request.answer.ids.length === 0) await insist(list, planned);
}
