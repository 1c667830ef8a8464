import { groupsOf } from '../../harness/common/collections.js';
import { count, quote, quoteSome } from '../../harness/common/text.js';
import { provenFailureOf } from '../../harness/history/experiments.js';
import { describeGap, lostFrom } from '../../harness/history/gaps.js';
import type { History } from '../../harness/history/history.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import { isOwnQuery, largeWalkLike, lossInOrder } from '../../harness/history/orders.js';
import type { Charge } from '../../harness/history/raw-calls.js';
import { idsOnlyIn, loopOf, pageOf, repeatedOn, sameSet } from '../../harness/history/walk.js';
import { isWindowed } from '../../harness/history/windows.js';
import { defineCheck, type Exhibit, fail, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { orders } from '../../harness/workloads/orders.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { causeOfLoss, withCause } from '../causes.js';
import { describeAnswer, show, showGap, showPage } from '../exhibits.js';
import { callsOf, chargesOfLoss, chargesOfRepeats, naming } from '../losses.js';
import { needFinishedWalk } from '../needs.js';

const KEYSET_ADVICE =
  'Turn the comparison with the cursor round when the order is reversed, and end every sort with a unique key that the cursor also holds.';

export const toolOrders = defineCheck({
  id: 'tool/orders',
  on: ['tool'],
  requirement: 'Every sort order that the schema offers, and paging backward, gives the same items.',
  verdicts:
    'Fails if such a walk loses, adds or repeats items, or does not end. A value that selects fewer items even in one large page is a filter, and no fault. Skipped for a tool that is not marked read-only or takes no position, and for a result too long to walk to its end.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model that sorts the other way, or pages backward, gets another list, and nothing reports an error.',
  advice: KEYSET_ADVICE,
  needs: [survey, orders],
  judge(history) {
    if (history.list.orders.length === 0) return skip('The tool offers no other order, or is not marked read-only.');
    if (history.list.position === 'none')
      return skip('The tool takes no position, so each order may rightly give another part of the result.');
    const { walk, walks, state } = needFinishedWalk(history);
    const sampled = state === 'still' ? lostInSample(history) : undefined;
    if (sampled) return sampled;
    if (walk.ending.kind !== 'end')
      return skip('Only whole walks can be compared. To reach the end, raise --max-pages.');
    if (isWindowed(history, walk) || (walk.pages[0]?.facts.total ?? 0) > walk.items.length)
      return skip('Only the first results can be read, so each order may rightly give others.');
    if (state === 'unsteady') return skip('The walks differ even in one order.');

    const served = history.walks.filter(({ purpose, pages }) => purpose === 'order' && pages.length > 0);
    const byOrder = groupsOf(served, ({ variant }) => variant);
    const isHeld = (same: [Walk, ...Walk[]]): boolean =>
      same.length > 1 || (state === 'still' && walks.some(({ began }) => began >= same[0].ended));
    for (const made of byOrder.filter((same) => isHeld(same) && !isOwnQuery(history, same[0]))) {
      const findings = made.map((each) => faultIn(history, each, walks, state === 'still' ? [each] : made));
      if (findings.every(Boolean)) return findings.at(-1) as Outcome;
    }
    const isSettled = (made: [Walk, ...Walk[]]): boolean =>
      isHeld(made) || isOwnQuery(history, made[0]) || sameSet(made[0], walk);
    const whole = byOrder.filter((made) => isSettled(made) && made.some(({ ending }) => ending.kind === 'end'));
    if (whole.length === 0) return skip('No walk in another order was served to its end.');
    const agreement = `The same items come with ${whole.map(([{ variant }]) => variant).join(', and with ')}.`;
    if (whole.length === history.list.orders.length) return pass(agreement);
    return pass(`${agreement} That is ${whole.length} of the ${history.list.orders.length} on offer.`, {
      uncovered: 'Faults in the sort orders that were not walked. To walk one, give it in --tool-args.',
    });
  },
});

function lostInSample(history: History): Outcome | undefined {
  const { walk, large, lost: [first, ...others] = [] } = lossInOrder(history) ?? {};
  if (!walk || !large || !first) return undefined;
  const ids = [first, ...others].map(({ id }) => id);
  const finding = fail(
    `With ${walk.variant}, ${quote(first.id)} never comes. That loses at least ${count(ids.length, 'item')}.`,
    {
      expected: `${quote(first.id)} ${describeGap(walk, first.gap)}, as in one large page`,
      actual: `a walk without ${quoteSome(ids)}`,
      items: naming('lost', ids, true),
      proof: [
        ...showGap(walk, first.gap, ` with ${walk.variant}`),
        showPage(large.pages[0], first.id, ` with ${walk.variant}, at the largest size`),
      ],
      charges: () => chargesOfLoss(history, ids, [walk]),
      explainedBy: ['walk/no-duplicates', 'walk/no-gaps', 'tool/page-size'],
    },
  );
  return withCause(finding, causeOfLoss(history, walk, large));
}

/** `usual` are the ordinary walks. A difference counts only if all of `alike` have it, so that no change can be its cause. */
function faultIn(history: History, walk: Walk, usual: Walk[], alike: Walk[]): Outcome | undefined {
  const { ending, pages, items, variant } = walk;
  const model = usual.at(-1) as Walk;
  const only = (holding: Walk[], lacking: Walk[]): string[] =>
    idsOnlyIn(holding[0] as Walk, lacking[0] as Walk).filter(
      (id) => holding.every((each) => each.items.has(id)) && lacking.every((each) => !each.items.has(id)),
    );
  const [lost, extra] = [only(usual, alike), only(alike, usual)];
  const finding = (message: string, actual: string, proof: Outcome['proof'], charges: () => Charge[]): Outcome =>
    fail(`With ${variant}, ${message}.`, {
      expected: `the ${count(model.items.distinct, 'item')} of the usual order, each once`,
      actual,
      proof,
      charges,
      items: ending.kind === 'end' ? [...naming('lost', lost), ...naming('extra', extra)] : undefined,
      impact:
        ending.kind === 'end' ? undefined : 'A model that sorts or pages that way cannot get to the end of the result.',
      explainedBy: ['walk/no-duplicates', 'walk/no-gaps', 'tool/page-size'],
    });
  const inOrder = (page: Page | undefined, focus?: unknown): Exhibit | undefined =>
    showPage(page, focus, ` with ${variant}`);

  if (ending.kind === 'loop' || ending.kind === 'stall') {
    const { again, id } = loopOf(walk) ?? {};
    return finding(
      'the walk never ends',
      `no new item after page ${ending.lastNew}`,
      [inOrder(pages[ending.lastNew - 1]), inOrder(again ?? pages.at(-1), id)],
      () => [{ kind: 'stuck', walk: callsOf(walk) }],
    );
  }
  if (
    ending.kind === 'broken' &&
    ending.request.answer.kind === 'refused' &&
    provenFailureOf(ending.experiment) &&
    alike.length === 1
  ) {
    return finding(
      `the cursor of page ${pages.length} is refused`,
      describeAnswer(ending.request),
      [inOrder(pages.at(-1), ending.request.cursor), show('the call after it', ending.request)],
      () => [{ kind: 'refused', walk: callsOf(walk), call: ending.request }],
    );
  }
  if (ending.kind !== 'end') return undefined;

  const got = `${count(items.distinct, 'item')} in ${count(pages.length, 'page')}`;
  if (lost[0] !== undefined) {
    const large = largeWalkLike(history, walk);
    const holding = large?.items.has(lost[0]) ? large : undefined;
    const place = holding && lostFrom(holding, walk).find(({ id }) => id === lost[0])?.gap;
    const beside = place
      ? showGap(walk, place, ` with ${variant}`)
      : pagesBeside(model.items.indexOf(lost[0]), model, walk).map((page) => inOrder(page));
    const proof = [
      ...beside,
      showPage(
        pageOf(holding ?? model, lost[0]),
        lost[0],
        holding ? ` with ${variant}, at another size` : ' in the usual order',
      ),
    ];
    const loss = finding(`${quote(lost[0])} never comes`, `${got}, without ${quoteSome(lost)}`, proof, () =>
      chargesOfLoss(history, lost, [walk]),
    );
    return withCause(loss, holding && causeOfLoss(history, walk, holding));
  }
  if (extra[0] !== undefined)
    return finding(
      `${quote(extra[0])} comes, which the usual order lacks`,
      got,
      [inOrder(pageOf(walk, extra[0]), extra[0])],
      () => chargesOfLoss(history, extra, usual),
    );
  const second =
    alike.length === 1 && !history.list.hasEqualItems ? pages.find(({ repeats }) => repeats > 0) : undefined;
  const id = second && repeatedOn(walk, second)[0];
  return (
    second &&
    finding(`${quote(id)} comes twice`, got, [inOrder(pageOf(walk, id as string), id), inOrder(second, id)], () =>
      chargesOfRepeats(walk),
    )
  );
}

/** The pages of `walk` that hold the neighbours of an item in `model`, or else its last. */
function pagesBeside(index: number, model: Walk, walk: Walk): Page[] {
  const neighbours = model.items.slice(Math.max(0, index - 1), index + 2).filter((id) => walk.items.has(id));
  const pages = neighbours.map((id) => pageOf(walk, id)).sort((a, b) => a.number - b.number);
  return pages.length > 0 ? pages : walk.pages.slice(-1);
}
