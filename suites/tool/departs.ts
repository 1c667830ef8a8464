import { count, digits, quote, quoteSome } from '../../harness/common/text.js';
import type { Departure, Harm } from '../../harness/history/departures.js';
import { harmOf } from '../../harness/history/departures.js';
import type { Gap } from '../../harness/history/gaps.js';
import { describeGap, lostFrom } from '../../harness/history/gaps.js';
import type { History } from '../../harness/history/history.js';
import type { Walk } from '../../harness/history/operations.js';
import { idsOn, pageAt, pageOf } from '../../harness/history/walk.js';
import { isWhole } from '../../harness/history/windows.js';
import type { ListTraits } from '../../harness/paging/paged-list.js';
import type { CheckId } from '../../harness/report/report.js';
import type { Outcome } from '../../harness/runner/check.js';
import { fail, warn } from '../../harness/runner/check.js';
import { causeOfLoss, withCause } from '../causes.js';
import { show, showGap, showPage } from '../exhibits.js';
import { atLeast, callsOf, chargesOfLoss, chargesOfRepeats, drawn, naming } from '../losses.js';

const nameOf = ({ sizes }: Walk): string =>
  !sizes ? 'the usual size' : sizes.length === 1 ? `size ${sizes[0] ?? 'left out'}` : `the sizes ${sizes.join(', ')}`;

const EXPLAINED_BY: CheckId[] = ['walk/terminates', 'walk/no-duplicates', 'walk/cursor-accepted'];

/** The finding of a walk that departs from the one at the largest size. `usual` is the ordinary walk, to be drawn with its losses. */
export function departs(history: History, departure: Departure & { later: Walk }, usual?: Walk): Outcome {
  const { walk, reference, index } = departure;
  const harm = harmOf(history, departure);
  if (harm.kind === 'lost') return loses(history, departure, harm, usual);
  const named = nameOf(walk);
  const [own, due] = [walk.items.at(index), reference.items.at(index)];
  const page = pageAt(walk, index);
  const proof = [
    showPage(walk.pages[page.number - 2], undefined, ` with ${named}`),
    showPage(page, own, ` with ${named}`),
    showPage(pageAt(reference, index), due, ` with ${nameOf(reference)}`),
  ];
  if (harm.kind === 'other text') return otherText(departure, proof);
  if (harm.kind === 'repeated') {
    const finding = fail(`With ${nameOf(harm.walk)}, ${quote(harm.id)} comes twice.`, {
      expected: 'each item once',
      actual: `${quote(harm.id)} on two pages`,
      items: naming('repeated', [harm.id], true),
      proof: harm.walk.pages
        .filter((each) => idsOn(harm.walk, each).includes(harm.id))
        .map((each) => showPage(each, harm.id, ` with ${nameOf(harm.walk)}`)),
      charges: () => [...chargesOfRepeats(harm.walk), { kind: 'stuck', walk: callsOf(harm.walk) }],
      explainedBy: EXPLAINED_BY,
    });
    return withCause(finding, causeOfLoss(history, walk, reference));
  }
  return warn(`With ${named}, the same items come in another order than with ${nameOf(reference)}.`, {
    expected: `${quote(due)} as item ${index + 1}`,
    actual: quote(own),
    impact: 'A model that reads only the first page gets other items at each size, and takes them for the first.',
    advice: 'Sort the whole result by a unique key before the page is cut, and not each page after it.',
    proof,
    explainedBy: [...EXPLAINED_BY, 'stable/order', 'tool/totals'],
  });
}

function loses(
  history: History,
  { later, reference }: Departure & { later: Walk },
  { lacking, holding, lost }: Harm & { kind: 'lost' },
  usual?: Walk,
): Outcome {
  const [{ id, gap }] = lost as [(typeof lost)[number]];
  const ids = lost.map((each) => each.id);
  const isEnd = gap.side === 'after' && gap.page === lacking.pages.length;
  // A tool that ends too soon at one size may do so at the other too, unless its total says otherwise.
  const mayBothEndEarly = isEnd && holding.pages[0]?.facts.total !== holding.items.length;
  const isLowerBound = !isWhole(lacking) || !isWhole(holding) || mayBothEndEarly;
  const amount = atLeast(isLowerBound, count(lost.length, 'item'));
  const beyond = isEnd && lacking.ending.kind === 'end' ? lacking.ending.beyond : undefined;
  const own = ` with ${nameOf(lacking)}`;
  const what = isEnd
    ? `the result ends after ${count(lacking.items.length, 'item')}, and with ${nameOf(holding)} it goes on`
    : `${quote(id)} never comes, though ${nameOf(holding)} gives it`;
  const finding = fail(`With ${nameOf(lacking)}, ${what}. That loses ${amount}.`, {
    expected: `${quote(id)} ${describeGap(lacking, gap)}`,
    actual: isEnd ? 'the end of the result' : `a walk without ${quoteSome(ids)}`,
    impact: 'A model that pages at such a size misses results, and nothing reports an error.',
    advice: generalAdvice(history.list, gap, isEnd, beyond !== undefined),
    walk: drawn(`With ${nameOf(lacking)}`, lacking, lost, isLowerBound),
    reference: drawn(`With ${nameOf(holding)}`, holding),
    items: naming('lost', ids, isLowerBound),
    marks: usual && { gaps: lostFrom(holding, usual).map((each) => each.gap), isLowerBound: !isWhole(holding) },
    proof: [
      ...showGap(lacking, gap, own),
      show('the call after it, which gets nothing', beyond),
      showPage(pageOf(holding, id), id, ` with ${nameOf(holding)}`),
    ],
    charges: () => chargesOfLoss(history, ids, [lacking === reference ? later : lacking]),
    explains: !isEnd && usual && lostFrom(holding, usual).length > 0 ? ['tool/totals'] : undefined,
    explainedBy: [...EXPLAINED_BY, ...(isEnd ? ['tool/totals' as const] : [])],
  });
  return withCause(finding, causeOfLoss(history, lacking, holding));
}

function generalAdvice({ position }: ListTraits, gap: Gap, isEnd: boolean, endsEmpty: boolean): string | undefined {
  if (gap.side === 'before' && position === 'page')
    return 'Start the first page at the first item. Where pages count from 1, a page starts at (page - 1) * size.';
  if (endsEmpty) return 'Skip to the position first, and apply the limit second.';
  if (isEnd)
    return 'Say that there is more for as long as any item is left. To know that, fetch one item more than the page holds.';
  return position === 'cursor'
    ? 'Make the cursor name the last item that you sent, whatever the size, and keep the filter and the order of the first page.'
    : undefined;
}

function otherText({ walk, reference, later, index }: Departure & { later: Walk }, proof: Outcome['proof']): Outcome {
  const around = ({ items }: Walk): string =>
    quote(
      items
        .slice(Math.max(0, index - 12), index + 12)
        .map((id) => id.replace(/ at \d+$/, ''))
        .join(''),
    );
  const ends = [walk, reference].find(({ items }) => index >= items.length);
  const what = ends
    ? `With ${nameOf(ends)}, the text ends after ${count(index, 'character')}, and with ${nameOf(ends === walk ? reference : walk)} it goes on.`
    : `With ${nameOf(walk)}, the text differs from that of ${nameOf(reference)} at character ${digits(index + 1)}.`;
  return fail(what, {
    expected: around(reference),
    actual: around(walk),
    impact: 'A model that reads at such a size gets another text, and nothing reports an error.',
    proof,
    charges: () => [
      {
        kind: 'lost text',
        walk: callsOf(walk),
        isWhole: isWhole(walk),
        before: callsOf(reference),
        after: callsOf(later),
      },
      { kind: 'lost text', walk: callsOf(later), isWhole: isWhole(later), before: callsOf(walk), after: callsOf(walk) },
    ],
    explainedBy: [...EXPLAINED_BY, ...(ends ? ['tool/totals' as const] : [])],
  });
}
