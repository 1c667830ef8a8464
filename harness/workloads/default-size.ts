import { walk } from './walk.js';
import { onEachList } from './workload.js';

/** Where ordinary walks ask for a size of ours, the user's limit on pages needs one that does not. */
export const defaultSize = onEachList('default size', 'read', async (list) => {
  const { maxPageBytes } = list.settings;
  if (maxPageBytes === undefined || list.history.list.sizes?.isWalkedAtDefault !== false) return;
  if (list.survey.walk.pages.length > 0) await walk(list, { purpose: 'default size', sizes: [null], isSample: true });
});
