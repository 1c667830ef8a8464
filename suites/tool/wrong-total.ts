import { count, digits } from '../../harness/common/text.js';
import { lostFrom } from '../../harness/history/gaps.js';
import type { History } from '../../harness/history/history.js';
import { isServed, type Page, type Walk } from '../../harness/history/operations.js';
import type { Charge } from '../../harness/history/raw-calls.js';
import { pageOf } from '../../harness/history/walk.js';
import { isWindowed } from '../../harness/history/windows.js';
import { fail, type Outcome, warn } from '../../harness/runner/check.js';
import { causeOfLoss, withCause } from '../causes.js';
import { show, showGap, showPage } from '../exhibits.js';
import { callsOf, naming } from '../losses.js';
import { countsOnlyThePage } from './out-of-reach.js';

const promisedIn = ({ requests }: History) => requests.filter(({ purpose }) => purpose === 'promised');

/** `slack` is by how much a true total may differ from the walk. */
export function wrongTotal(history: History, walk: Walk, slack: number): Outcome | undefined {
  const { pages, items, ending } = walk;
  const { unit, position } = history.list;
  const isWhole = ending.kind === 'end' && position !== 'none' && !isWindowed(history, walk);
  const stating = pages.filter(({ facts }) => facts.total !== undefined);
  // A total that is counted along with the rows is 0 on a page without any.
  const isWrong = ({ facts: { total = 0, isUnordered }, count: held }: Page): boolean =>
    (held > 0 || total > 0) &&
    // Beside groups or several arrays, a smaller total may count the groups, or one of the arrays.
    (total > items.length ? isWhole && total - items.length > slack : !isUnordered && items.length - total > slack);
  const page = stating.find(isWrong);
  if (!page) return undefined;

  const { total = 0 } = page.facts;
  const delivered = count(items.length, unit);
  const evidence = {
    expected: `a total of ${isWhole ? '' : 'at least '}${digits(items.length)}`,
    actual: `a total of ${digits(total)}`,
    impact: 'A model tells its user a wrong count, or takes part of the result for all of it.',
    proof: [showPage(page, total), showPage(pages.at(-1), pages.at(-1) === page ? total : undefined, ', the last')],
    charges: (): Charge[] => [{ kind: 'wrong total', total, walk: callsOf(walk), isWhole }],
  };
  if (stating.every(({ facts, count: held }) => facts.total === held)) return countsOnlyThePage(page, pages.at(-1));
  const message = `Page ${page.number} states a total of ${digits(total)}, but the walk delivers ${delivered}.`;
  // With one reply and nothing to hold it against, a smaller number may count something else.
  if (total < items.length)
    return history.list.tool?.isUnpaged
      ? undefined
      : fail(message, { ...evidence, explainedBy: ['walk/no-duplicates'] });

  const shortfall = { ...evidence, expected: `the ${count(total, unit)} that the total promises`, actual: delivered };
  const last = promisedIn(history).at(-1);
  const isLastServed = last !== undefined && isServed(last) && last.answer.ids.length > 0;
  const fuller = history.walks.find(
    (other) => other.variant === undefined && other.actor === 'main' && other.items.distinct > items.distinct + slack,
  );
  if (isLastServed || fuller) {
    const lost = fuller ? lostFrom(fuller, walk) : [];
    const [first] = lost;
    const isLowerBound = lost.length < total - items.length;
    const finding = fail(
      `The walk loses ${count(total - items.length, unit)}: it delivers ${digits(items.length)} of a total of ${digits(total)}.`,
      {
        ...shortfall,
        impact: 'A model misses results, and nothing reports an error.',
        advice:
          'Start each page right after the last item sent, and go on for as long as any item is left, also after a short page.',
        items: naming(
          'lost',
          lost.map(({ id }) => id),
          isLowerBound,
        ),
        marks: first && { gaps: lost.map(({ gap }) => gap), isLowerBound },
        proof:
          first && fuller
            ? [...showGap(walk, first.gap), showPage(pageOf(fuller, first.id), first.id, ' of a walk that has more')]
            : [...evidence.proof, show('the last item of the total, which is served', last)],
      },
    );
    return withCause(finding, fuller && causeOfLoss(history, walk, fuller));
  }
  const advice = last
    ? 'If a cap hides the rest, lift it, or refuse a position beyond it. If nothing is hidden, count with the same filters as the page.'
    : 'Either the walk ends too soon, or the total counts too much. Apply the same filters to both, before the page is cut.';
  return fail(message, {
    ...shortfall,
    advice,
    proof: [...evidence.proof, show('the last item of the total, which is not there', last)],
  });
}

/** Too far on to be walked to, the last item of the total is neither served nor refused. */
export function emptyPromise(history: History, { pages: [first], ending }: Walk): Outcome | undefined {
  const asked = promisedIn(history).filter(isServed);
  if (ending.kind !== 'sample' || asked.length < 2 || asked.some(({ answer }) => answer.ids.length > 0))
    return undefined;
  const total = first?.facts.total ?? 0;
  return warn(
    `The total is ${digits(total)}, but the ${history.list.position} ${digits(Number(asked[0]?.cursor))} gives nothing, and no error.`,
    {
      expected: 'the last item of the total, or a refusal that says how far the result can be read',
      actual: 'an empty page',
      impact: 'A model that pages deep takes the empty page for the end, and part of the result for all of it.',
      advice:
        'If only the first results can be read, state the maximum in the schema, and refuse a position beyond it.',
      proof: [showPage(first, total), show('the last item of the total', asked.at(-1))],
    },
  );
}
