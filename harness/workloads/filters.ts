import { filtersShownBy, firstPageOf, lapseIn } from '../history/filters.js';
import type { Walk } from '../history/operations.js';
import { departureOf, largestWalkIn } from '../history/sizes.js';
import { allowedOnly, SHORT_PAGE } from './size-sequences.js';
import { walk } from './walk.js';
import { onEachList } from './workload.js';

const PAGES = 5;

/** Where two sizes give other items, walks at two more and keeps the items, to see if a filter lapses after page 1. */
export const filters = onEachList('filters', 'read', async (list) => {
  const { history, settings, survey } = list;
  const { sizes } = history.list;
  const reference = largestWalkIn(history);
  if (!settings.explore || !sizes || !reference || departureOf(survey.walk, reference) === -1) return;
  const walkAt = (size: number): Promise<Walk> =>
    walk(list, {
      purpose: 'filtered',
      sizes: allowedOnly(sizes, [size]),
      maxPages: PAGES,
      isSample: true,
      keepsContents: true,
    });
  const shown = filtersShownBy(history, firstPageOf(reference));
  const short = shown.length > 0 ? await walkAt(SHORT_PAGE) : undefined;
  const lapse = short && shown.map((filter) => lapseIn(short, filter)).find((index) => index !== -1);
  if (lapse) await walkAt(sizes.allowed?.find((size) => size > lapse) ?? lapse + 1);
});
