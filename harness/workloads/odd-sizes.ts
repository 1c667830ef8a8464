import { harmOfOddSize } from '../history/odd-sizes.js';
import { isFinished } from '../history/walk.js';
import { LARGEST } from '../inference/sizes.js';
import { walk } from './walk.js';
import { onEachList } from './workload.js';

const PAGES = 3;

/** Walks at a size of 0, and just outside the schema's bounds. A walk that goes wrong is made once more. */
export const oddSizes = onEachList('odd sizes', 'read', async (list) => {
  const { history, settings, survey } = list;
  const { sizes, position, tool } = history.list;
  if (!settings.explore || !sizes || !tool?.sizeBounds || position === 'none') return;
  if (survey.state !== 'still' || !isFinished(survey.walk)) return;
  const { min, max } = tool.sizeBounds;
  const outside = [min === undefined ? 0 : min - 1, max === undefined || max > LARGEST.ever ? 0 : max + 1];
  for (const size of new Set([0, ...outside.filter((each) => each >= -1)])) {
    const plan = { purpose: 'odd size', maxPages: PAGES, maxStall: PAGES, isSample: true, neverRetries: true } as const;
    if (harmOfOddSize(history, await walk(list, { ...plan, sizes: [size] }), survey.walk))
      await walk(list, { ...plan, sizes: [size] });
  }
});
