import { count, digits } from '../../harness/common/text.js';
import type { History } from '../../harness/history/history.js';
import { isServed, type Page, type Walk } from '../../harness/history/operations.js';
import { endsAtWindow, statesWindow } from '../../harness/history/windows.js';
import { roundNumbersIn } from '../../harness/inference/read/window.js';
import { fail, type Outcome, warn } from '../../harness/runner/check.js';
import { show, showPage } from '../exhibits.js';

const promisedIn = ({ requests }: History) => requests.filter(({ purpose }) => purpose === 'promised');

/** The schema, a refusal or the tool's description says that only the first results can be read. */
export function isWindowed(history: History, walk: Walk): boolean {
  const isDescribed =
    walk.items.length >= 50 && roundNumbersIn(history.list.tool?.description ?? '').includes(walk.items.length);
  return endsAtWindow(walk) || promisedIn(history).some(statesWindow) || isDescribed;
}

/** `slack` is by how much a true total may differ from the walk. */
export function wrongTotal(history: History, walk: Walk, slack: number): Outcome | undefined {
  const { pages, items, ending } = walk;
  const { unit, position } = history.list;
  const isWhole = ending.kind === 'end' && !isWindowed(history, walk);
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
  };
  if (stating.every(({ facts, count: held }) => facts.total === held)) {
    const advice = 'Count the whole filtered result before slicing it, or call the field "count".';
    return warn(`The total only counts each page: it is ${total} on page ${page.number}.`, { ...evidence, advice });
  }
  const message = `Page ${page.number} states a total of ${digits(total)}, but the walk delivers ${delivered}.`;
  if (total < items.length) return fail(message, { ...evidence, explainedBy: ['walk/no-duplicates'] });

  const shortfall = { ...evidence, expected: `the ${count(total, unit)} that the total promises`, actual: delivered };
  if (position === 'none') {
    const advice =
      'If callers may need the rest, add an argument that takes a position. If not, say that these are the best matches.';
    return warn(`${message} The tool takes no position, so the rest cannot be read.`, { ...shortfall, advice });
  }
  const last = promisedIn(history).at(-1);
  const isLastServed = last !== undefined && isServed(last) && last.answer.ids.length > 0;
  const fuller = history.walks.find(
    (other) => other.variant === undefined && other.actor === 'main' && other.items.distinct > items.distinct + slack,
  );
  if (isLastServed || fuller) {
    return fail(
      `The walk loses ${count(total - items.length, unit)}: it delivers ${digits(items.length)} of a total of ${digits(total)}.`,
      {
        ...shortfall,
        impact: 'A model misses results, and nothing reports an error.',
        advice:
          'Start each page right after the last item sent, and go on for as long as any item is left, also after a short page.',
        proof: [
          ...evidence.proof,
          isLastServed
            ? show('the last item of the total, which is served', last)
            : showPage(fuller?.pages.at(-1), undefined, ' of a walk that has more'),
        ],
      },
    );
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
