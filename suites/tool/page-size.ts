import { groupsOf, smallest } from '../../harness/common/collections.js';
import { count, quote } from '../../harness/common/text.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import { departureOf, isUnordered, oversizePageIn, sizeAskedOn } from '../../harness/history/sizes.js';
import { isFinished, pageAt } from '../../harness/history/walk.js';
import type { ListTraits } from '../../harness/paging/paged-list.js';
import { defineCheck, fail, inconclusive, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { largestSize, resize } from '../../harness/workloads/resize.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { show, showPage } from '../exhibits.js';
import { drawn, lostFrom, naming } from '../losses.js';
import { isCovered, needPages, neverStill } from '../needs.js';
import { type Departure, losesTie, TIE_ADVICE } from './lost-ties.js';
import { steadyLoss } from './steady-loss.js';

export const pageSize = defineCheck({
  id: 'tool/page-size',
  on: ['tool'],
  requirement:
    'No page exceeds the size asked for, and any sequence of sizes gives the same items as the largest size.',
  verdicts:
    'Fails on either. A page may be shorter than asked, and with page numbers the size stays the same within a walk.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model that picks another page size loses or repeats results.',
  advice: 'Skip to the position first, then apply the limit, and advance by the number of items that you sent.',
  needs: [survey, largestSize, resize],
  judge(history) {
    const { sizes, position } = history.list;
    if (!sizes) return skip('The tool takes no page size.');
    const { state, walk: usual } = needPages(history);
    if (state === 'turbulent') return neverStill(history);
    const resized = history.walks.filter(({ purpose }) => purpose === 'resized');
    const references = history.walks.filter((walk) => walk.purpose === 'largest size');
    const oversize = smallest(
      [...resized, ...references].flatMap((walk) => oversizePageIn(walk) ?? []),
      ({ number }) => number,
    );
    if (oversize) return tooLong(oversize, history.list.unit);

    const isComparable = position !== 'none' && state !== 'unsteady' && references.some(isFinished);
    const departure = isComparable
      ? smallest(provenDepartures(resized, references), ({ walk, index }) => (walk.sizes?.length ?? 9) * 1e6 + index)
      : undefined;
    if (departure) {
      const finding = departs(departure, sizes.largest, history.list, state === 'still' ? usual : undefined);
      return losesTie(departure, [usual, ...resized]) ? { ...finding, advice: TIE_ADVICE } : finding;
    }
    const loss = isComparable && state === 'changing' ? steadyLoss(resized, references) : undefined;
    if (loss) return loss;
    const answered = resized.filter(({ pages }) => pages.length > 0);
    if (!isCovered(answered.length, resized.length))
      return inconclusive(`Only ${answered.length} of ${count(resized.length, 'sequence')} of sizes were served.`);
    const compared = isComparable ? `, and agreed with size ${sizes.largest} as far as they were followed` : '';
    return pass(`${count(answered.length, 'sequence')} of sizes were respected${compared}.`);
  },
});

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

/** The same sizes depart at the same place twice, while the walks at the largest size before and after agree there. */
function provenDepartures(resized: Walk[], references: Walk[]): Departure[] {
  const departures = resized.flatMap((walk) => {
    const [reference, later] = [
      references.findLast(({ ended }) => ended <= walk.began),
      references.find(({ began }) => began >= walk.ended),
    ];
    if (!reference || !later || departureOf(later, reference) !== -1) return [];
    const index = departureOf(walk, reference);
    return index !== -1 && index === departureOf(walk, later) ? [{ walk, reference, index }] : [];
  });
  return groupsOf(departures, ({ walk, index }) => `${walk.sizes} ${index}`).flatMap((same) => same.slice(1, 2));
}

function nameOf({ sizes }: Walk): string {
  if (!sizes) return 'the usual size';
  return sizes.length === 1 ? `size ${sizes[0] ?? 'left out'}` : `the sizes ${sizes.join(', ')}`;
}

function describe({ walk, reference, index }: Departure, largest: number, unit: string): string {
  const [named, reached] = [nameOf(walk), count(index, unit)];
  if (isUnordered(walk)) return `With ${named}, the pages hold other items than with size ${largest}.`;
  if (index >= walk.items.length)
    return `With ${named}, the result ends after ${reached}, and with size ${largest} it goes on.`;
  if (index >= reference.items.length)
    return `With size ${largest}, the result ends after ${reached}, and with ${named} it goes on.`;
  return `With ${named}, ${unit} ${index + 1} is not the one that size ${largest} gives.`;
}

function departs(departure: Departure, largest: number, { position, unit }: ListTraits, usual?: Walk): Outcome {
  const { walk, reference, index } = departure;
  const named = nameOf(walk);
  const [own, due] = [walk.items.at(index), reference.items.at(index)];
  const page = pageAt(walk, index);
  const beyond = own === undefined && walk.ending.kind === 'end' ? walk.ending.beyond : undefined;
  const isEnd = own === undefined || due === undefined;
  const advice = (): string | undefined => {
    if (index === 0 && position === 'page')
      return 'Start the first page at the first item. Where pages count from 1, a page starts at (page - 1) * size.';
    if (beyond) return 'Skip to the position first, and apply the limit second.';
    if (isEnd)
      return 'Say that there is more for as long as any item is left. To know that, fetch one item more than the page holds.';
    if (position !== 'cursor') return undefined;
    return 'Make the cursor name the last item that you sent, whatever the size, and keep the filter and the order of the first page.';
  };
  const [short, long] = due === undefined ? [reference, walk] : [walk, reference];
  // A character is known by its place, so after a shift every one would count as lost.
  const lost = unit === 'item' || isEnd ? lostFrom(long, short) : [];
  const loss = lost.length > 0 ? ` That loses at least ${count(lost.length, unit)}.` : '';
  return fail(`${describe(departure, largest, unit)}${loss}`, {
    walk: drawn(`With ${nameOf(short)}`, short, lost),
    reference: drawn(`With ${nameOf(long)}`, long),
    items: naming('lost', unit === 'item' ? lost.map(({ id }) => id) : []),
    marks: usual && unit === 'item' ? { gaps: lostFrom(long, usual).map(({ gap }) => gap) } : undefined,
    impact: loss ? 'A model that pages at such a size misses results, and nothing reports an error.' : undefined,
    expected: quote(due ?? own),
    actual: isEnd ? 'the end of the result' : quote(own),
    advice: advice(),
    proof: [
      showPage(walk.pages[page.number - 2], undefined, ` with ${named}`),
      showPage(page, own, ` with ${named}`),
      show('the call after it, which gets nothing', beyond),
      showPage(pageAt(reference, index), due, ` with size ${largest}`),
    ],
    explainedBy: ['walk/terminates', 'walk/no-duplicates', ...(isEnd ? ['tool/totals' as const] : [])],
  });
}
