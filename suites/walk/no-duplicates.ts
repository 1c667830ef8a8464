import { neighbouringPairs } from '../../harness/common/collections.js';
import { count, quote } from '../../harness/common/text.js';
import { lostFrom } from '../../harness/history/gaps.js';
import type { Walk } from '../../harness/history/operations.js';
import { largestWalkIn } from '../../harness/history/sizes.js';
import { SETTLED, settledAmong } from '../../harness/history/survey.js';
import { hasRepeats, idsOnlyIn, pageOf, repeatedOn } from '../../harness/history/walk.js';
import { isWhole } from '../../harness/history/windows.js';
import type { Outcome } from '../../harness/runner/check.js';
import { defineCheck, fail, pass, skip, warn } from '../../harness/runner/check.js';
import { largestSize } from '../../harness/workloads/resize.js';
import { survey } from '../../harness/workloads/survey.js';
import { UNSTEADY_ADVICE } from '../advice.js';
import { basis } from '../basis.js';
import { causeOfLoss, withCause } from '../causes.js';
import { showPage } from '../exhibits.js';
import { atLeast, chargesOfRepeats, naming } from '../losses.js';
import { extentOf, needFinishedWalk, needPages, surveyWalks } from '../needs.js';

const TWO_TOOLS = 'Clients list tools twice, and model APIs refuse a request that has two tools of one name.';

export const noDuplicates = defineCheck({
  id: 'walk/no-duplicates',
  requirement: 'A walk of an unchanged list delivers each item once.',
  verdicts:
    'Fails if an identity comes twice in a list that held still. On a tool, a row that every page has, or that one page has twice, is a warning.',
  basis: basis('own', 'model', 'Names and URIs identify items, and a cursor marks one position among them.'),
  impact: 'Clients list items twice.',
  impactOnTools: 'A model gets results twice, so it miscounts them or acts on them twice.',
  advice: 'Sort by a unique key, and resume strictly after the last item sent.',
  needs: [survey, largestSize],
  judge(history) {
    const hasEqualItems = history.list.hasEqualItems && surveyWalks(history).some(hasRepeats);
    if (hasEqualItems)
      return skip('The items have no id, and some are equal. Name one with --tool-paging id=FIELD.', {
        uncovered: 'Repeats among items that have no id. To find them, name one with --tool-paging id=FIELD.',
      });
    const { walk: latest } = needPages(history);
    // One page is one moment, so it can be judged even if the list never holds still.
    const isOnePage = ({ pages, ending }: Walk): boolean => pages.length === 1 && ending.kind === 'end';
    const { state, walks } = isOnePage(latest)
      ? ({ state: 'still', walks: surveyWalks(history).filter(isOnePage) } as const)
      : needFinishedWalk(history);
    const walk = state === 'changing' ? repeatingRegardless(walks) : walks.findLast(hasRepeats);
    const second = walk?.pages.find((page) => page.repeats > 0);
    const [extra] = history.list.tool?.extras ?? [];
    if (!second && extra !== undefined) return onEveryPage(latest, extra);
    if (!walk || !second)
      return pass(
        `No item comes twice in ${extentOf(latest)}${state === 'changing' ? ', unless the list changes under the walk' : ''}.`,
      );

    const repeated = walk.pages.flatMap((page) => repeatedOn(walk, page));
    const id = repeated[0] as string;
    const first = pageOf(walk, id);
    const place = first === second ? `twice on page ${first.number}` : `on pages ${first.number} and ${second.number}`;
    const reference = state === 'still' ? largestWalkIn(history) : undefined;
    const lost = reference && history.list.unit === 'item' ? lostFrom(reference, walk) : [];
    const promised =
      isWhole(walk) && state !== 'changing' ? (walk.pages[0]?.facts.total ?? 0) - walk.items.distinct : 0;
    const isLowerBound = promised <= lost.length && !(reference && isWhole(reference) && isWhole(walk));
    const amount = Math.max(lost.length, promised);
    const loss = amount > 0 ? ` The walk also lacks ${atLeast(isLowerBound, count(amount, history.list.unit))}.` : '';
    // Only an item on two pages is a fault of a tool's paging.
    const isInData =
      history.list.tool &&
      walk.pages.every((page) => repeatedOn(walk, page).every((each) => pageOf(walk, each) === page));
    const finding = (isInData ? warn : fail)(`${quote(id)} is ${place}.${loss}`, {
      charges: () => chargesOfRepeats(walk),
      marks:
        lost.length > 0
          ? { gaps: lost.map(({ gap }) => gap), isLowerBound: isLowerBound || lost.length < amount }
          : undefined,
      expected: 'each item once',
      actual: `${count(repeatsIn(walk), 'repeat')} among ${count(walk.items.length, 'item')}`,
      impact: history.list.method === 'tools/list' ? TWO_TOOLS : undefined,
      items:
        history.list.unit === 'item'
          ? [
              ...naming('repeated', [...new Set(repeated)], !isWhole(walk) && walk.ending.kind === 'sample'),
              ...naming(
                'lost',
                lost.map((each) => each.id),
                isLowerBound || lost.length < amount,
              ),
            ]
          : undefined,
      advice:
        first === second
          ? 'The source holds the item twice, or a join multiplies it. Give each item an identity of its own, and list it once.'
          : state === 'unsteady'
            ? UNSTEADY_ADVICE
            : undefined,
      proof: [showPage(first, id), showPage(second, id)],
      explainedBy: second.flaws.some(({ kind }) => kind === 'no-identity') ? ['walk/page-shape'] : [],
    });
    return withCause(finding, reference && causeOfLoss(history, walk, reference));
  },
});

const onEveryPage = ({ pages }: Walk, id: string): Outcome =>
  warn(`${quote(id)} is on every page. It was not counted as an item.`, {
    expected: 'each item once',
    actual: `${quote(id)} beside the items of each page`,
    impact: 'A model may count that row once for each page.',
    advice: 'Send such a row in a field of its own, or on the first page alone.',
    proof: pages.slice(0, 2).map((page) => showPage(page, id)),
  });

const repeatsIn = ({ items }: Walk): number => items.length - items.distinct;

/** In a list that changes, an arrival can push one item onto the next page. These repeats outnumber the changes in every walk. */
function repeatingRegardless(walks: readonly Walk[]): Walk | undefined {
  const settled = settledAmong([...walks]);
  if (settled.length >= SETTLED) return settled.findLast(hasRepeats);
  const pairs = neighbouringPairs(walks);
  const isUnexplained =
    pairs.length >= SETTLED && pairs.every(([walk, next]) => repeatsIn(walk) > idsOnlyIn(next, walk).length);
  const inEvery = (id: string): boolean =>
    walks.every((walk) => walk.items.slice().lastIndexOf(id) > walk.items.indexOf(id));
  const last = walks.at(-1) as Walk;
  const page = last.pages.find(({ repeats }) => repeats > 0);
  const isTwin = page !== undefined && repeatedOn(last, page).some((id) => pageOf(last, id) === page && inEvery(id));
  return isUnexplained || isTwin ? last : undefined;
}
