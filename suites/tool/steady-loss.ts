import { quote } from '../../harness/common/text.js';
import type { History } from '../../harness/history/history.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import { isUnordered } from '../../harness/history/sizes.js';
import { pageOf } from '../../harness/history/walk.js';
import { fail, type Outcome } from '../../harness/runner/check.js';
import { showPage } from '../exhibits.js';
import { chargesOfLoss, naming } from '../losses.js';

/** With fewer, a change might have met each of them by chance. */
const LEAST = { walks: 3, boundaries: 2 };

interface Skip {
  id: string;
  page: Page;
}

/**
 * On a list that changes, two walks differ anyway. But an item that is there before and after a walk was there during
 * it, and only a removal further up can push it across a boundary. So it is a fault if walk after walk lacks such an
 * item at each of its boundaries, while nothing has moved up.
 */
export function steadyLoss(history: History, resized: Walk[], references: Walk[]): Outcome | undefined {
  const losing = resized.flatMap((walk) => {
    const before = references.findLast(({ ended }) => ended <= walk.began);
    const after = references.find(({ began }) => began >= walk.ended);
    const skips = before && after && !isUnordered(walk) ? skipsIn(walk, before, after) : [];
    const isAtEach = skips.length >= LEAST.boundaries && skips.length === walk.pages.length - 1;
    return isAtEach && after ? [{ walk, after, skips }] : [];
  });
  const [first] = losing;
  const [skip] = first?.skips ?? [];
  if (!first || !skip || losing.length < LEAST.walks) return undefined;
  return fail(`The list changes, but ${losing.length} walks each lose an item that stayed, wherever a page ends.`, {
    expected: `${quote(skip.id)} after page ${skip.page.number}`,
    actual: 'a walk without it',
    impact: 'A model that reads every page still misses results, and nothing reports an error.',
    advice: 'Start each page right after the last item sent.',
    items: naming(
      'lost',
      first.skips.map(({ id }) => id),
      true,
    ),
    charges: () =>
      losing.flatMap(({ walk, skips }) =>
        chargesOfLoss(
          history,
          skips.map(({ id }) => id),
          [walk],
        ),
      ),
    proof: [
      showPage(skip.page),
      showPage(first.walk.pages[skip.page.number]),
      showPage(pageOf(first.after, skip.id), skip.id, ' at the largest size'),
    ],
  });
}

function skipsIn({ pages, items }: Walk, before: Walk, after: Walk): Skip[] {
  return pages.slice(0, -1).flatMap((page) => {
    const last = after.items.indexOf(items.at(page.start + page.count - 1) ?? '');
    const id = last === -1 ? undefined : after.items.at(last + 1);
    const hasStayed = id !== undefined && before.items.has(id) && before.items.indexOf(id) <= last + 1;
    return hasStayed && !items.has(id) ? [{ id, page }] : [];
  });
}
