import { smallest } from '../../harness/common/collections.js';
import { count } from '../../harness/common/text.js';
import type { Departure } from '../../harness/history/departures.js';
import { harmOf, provenDepartures } from '../../harness/history/departures.js';
import type { History } from '../../harness/history/history.js';
import type { Page } from '../../harness/history/operations.js';
import type { Charge } from '../../harness/history/raw-calls.js';
import { oversizePageIn, sizeAskedOn } from '../../harness/history/sizes.js';
import { isFinished } from '../../harness/history/walk.js';
import { defineCheck, fail, inconclusive, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { largestSize, resize } from '../../harness/workloads/resize.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { isCovered, needPages, neverStill } from '../needs.js';
import { departs } from './departs.js';
import { steadyLoss } from './steady-loss.js';

export const pageSize = defineCheck({
  id: 'tool/page-size',
  on: ['tool'],
  requirement:
    'No page exceeds the size asked for, and any sequence of sizes gives the same items as the largest size.',
  verdicts:
    'Fails if a page is too long, or if a size loses or repeats items. Warns if the size holds on page 1 and not beside a cursor, or if a size only changes the order. A page may be shorter than asked, and with page numbers the size stays the same within a walk.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model that picks another page size loses or repeats results.',
  advice: 'Skip to the position first, then apply the limit, and advance by the number of items that you sent.',
  needs: [survey, largestSize, resize],
  judge(history) {
    if (!history.list.sizes) return skip('The tool takes no page size.');
    if (needPages(history).state === 'turbulent') return neverStill(history);
    const sized = history.walks.filter(({ purpose }) => purpose === 'resized' || purpose === 'largest size');
    const tooLongPages = sized.flatMap((walk) => oversizePageIn(walk) ?? []);
    const oversize = smallest(tooLongPages, ({ number }) => number);
    if (!oversize) return compared(history);
    const charges = (): Charge[] => tooLongPages.map(({ request }) => ({ kind: 'oversize', call: request }));
    if (history.list.position !== 'cursor' || oversize.number === 1)
      return { ...tooLong(oversize, history.list.unit), charges, otherwise: () => compared(history) };
    const outcome = compared(history);
    return outcome.status === 'fail' ? outcome : heldOnPageOne(oversize, history.list.unit);
  },
});

/** The walks at other sizes, held against those at the largest. */
function compared(history: History): Outcome {
  const { sizes, position } = history.list;
  const { state, walk: usual } = needPages(history);
  const resized = history.walks.filter(({ purpose }) => purpose === 'resized');
  const references = history.walks.filter(({ purpose }) => purpose === 'largest size');
  const isComparable = position !== 'none' && state !== 'unsteady' && references.some(isFinished);
  const departures = (isComparable ? provenDepartures(history) : []).sort((a, b) => rankOf(a) - rankOf(b));
  const harmful = departures.find((each) => harmOf(history, each).kind !== 'reordered');
  if (harmful) return departs(history, harmful, state === 'still' ? usual : undefined);
  const loss = isComparable && state === 'changing' ? steadyLoss(history, resized, references) : undefined;
  if (loss) return loss;
  if (departures[0]) return departs(history, departures[0]);
  const answered = resized.filter(({ pages }) => pages.length > 0);
  if (!isCovered(answered.length, resized.length))
    return inconclusive(`Only ${answered.length} of ${count(resized.length, 'sequence')} of sizes were served.`);
  const agreed = isComparable ? `, and agreed with size ${sizes?.largest} as far as they were followed` : '';
  return pass(`${count(answered.length, 'sequence')} of sizes were respected${agreed}.`);
}

function tooLong(page: Page, unit: string): Outcome {
  const asked = count(sizeAskedOn(page) ?? 0, unit);
  return fail(`Asked for ${asked}, page ${page.number} has ${page.count}.`, {
    expected: `at most ${asked}`,
    actual: count(page.count, unit),
    impact: 'A model gets more than it asked for, which floods its context, and repeats if it steps on by the size.',
    advice: 'Apply the size that was asked for. If the tool has a least size, state it as the minimum in the schema.',
    proof: [showPage(page)],
  });
}

function heldOnPageOne(page: Page, unit: string): Outcome {
  const { message, ...evidence } = tooLong(page, unit);
  return {
    ...evidence,
    status: 'warn',
    message: `The size holds on page 1, but not beside a cursor. ${message}`,
    advice: 'Apply the size of each call, or refuse a size that comes with a cursor.',
  };
}

/** The fewest sizes make the plainest witness, and then the earliest place. */
const rankOf = ({ walk, index }: Departure): number => (walk.sizes?.length ?? 1.5) * 1e6 + index;
