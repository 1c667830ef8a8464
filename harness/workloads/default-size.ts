import { cutIn, defaultReplyIn } from '../history/cuts.js';
import type { Driver } from './driver.js';
import { walkReusing } from './walk.js';
import { onEachList } from './workload.js';

/** Where ordinary walks ask for a size of ours, what a caller gets by default needs a walk that does not. */
export const defaultSize = onEachList('default size', 'prove', async (list) => {
  const { sizes, tool } = list.history.list;
  if (list.survey.walk.pages.length === 0 || !tool) return;
  const maxPages = list.settings.maxPageBytes === undefined ? 1 : undefined;
  const isOwnSize = sizes?.isWalkedAtDefault === false || (sizes?.optional && !defaultReplyIn(list.history));
  if (isOwnSize) await walkReusing(list, { purpose: 'default size', sizes: [null], maxPages, isSample: true });
  await confirmCut(list);
});

/** An item that the default reply lacks may be new, so the same call must lack it afterwards too. */
export async function confirmCut(list: Driver): Promise<void> {
  const cut = cutIn(list.history);
  if (cut?.isSilent && !cut.again) await list.send({ purpose: 'narrower', size: null });
}
