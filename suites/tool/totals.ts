import { neighbouringPairs, sum } from '../../harness/common/collections.js';
import { count, quote } from '../../harness/common/text.js';
import { provenLosses, sightingsIn } from '../../harness/history/gaps.js';
import type { History } from '../../harness/history/history.js';
import type { Walk } from '../../harness/history/operations.js';
import { distanceBetween } from '../../harness/history/walk.js';
import { isWindowed } from '../../harness/history/windows.js';
import { defineCheck, fail, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { jump } from '../../harness/workloads/jump.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { show, showPage } from '../exhibits.js';
import { chargesOfLoss, naming } from '../losses.js';
import { needFinishedWalk, needPages } from '../needs.js';
import { outOfReach } from './out-of-reach.js';
import { misleadingSentence } from './sentences.js';
import { emptyPromise, wrongTotal } from './wrong-total.js';

const UNREAD =
  'A wrong total or sign of more, in a sentence or a field that we could not read. If a result has one, name it with --tool-paging total=… or hasMore=….';

export const totals = defineCheck({
  id: 'tool/totals',
  on: ['tool'],
  requirement:
    'What a result says about the rest agrees with what the walk delivers: a total, a has-more flag, or a sentence.',
  verdicts:
    'Fails if it contradicts the walk, or names a cursor or an argument that the tool does not take. Warns if the total is only the length of each page, if its last item is neither served nor refused, or if the tool says that there is more and neither a position nor a size reaches it. A search by free text need only say so. A window is no fault: a position that we worked out is refused, and so is one further on.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model does what the result tells it, and so misses results, gets them twice, or cannot go on.',
  advice: 'Count the whole filtered result before slicing it, and give a way to continue whenever more remains.',
  needs: [survey, jump],
  judge(history) {
    const misleading = misleadingSentence(history, needPages(history).walk);
    if (misleading) return misleading;
    const { walk, walks, state } = needFinishedWalk(history);
    const { unit, position } = history.list;
    const short = history.walks.filter(({ purpose }) => purpose === 'resized' && position === 'none');
    const unreached = position === 'none' ? outOfReach(history, walk, short) : undefined;
    if (unreached) return unreached;
    if (walk.pages.every(({ facts }) => facts.total === undefined && facts.hasMore === undefined)) {
      return skip('The tool states no total and no has-more flag.', {
        uncovered: history.list.tool?.isUnpaged ? undefined : UNREAD,
      });
    }
    // A total may be off by as much as the result changes, and must be wrong in every walk.
    const turnover =
      state === 'changing' ? Math.max(...neighbouringPairs(walks).map((pair) => 1 + distanceBetween(...pair))) : 0;
    const slack = turnover + sum(walk.pages, ({ facts }) => facts.countMargin ?? 0);
    const inEvery = (find: (each: Walk) => Outcome | undefined): Outcome | undefined =>
      walks.every(find) ? find(walk) : undefined;
    const finding =
      falseEnd(history, walk) ??
      inEvery((each) => wrongTotal(history, each, slack)) ??
      (position === 'none' ? undefined : inEvery((each) => deadEnd(history, each))) ??
      emptyPromise(history, walk);
    return (
      finding ??
      pass(
        `What the tool states agrees with ${walk.ending.kind === 'end' && !isWindowed(history, walk) ? 'the' : 'the first'} ${count(walk.items.length, unit)}.`,
      )
    );
  },
});

function deadEnd(history: History, walk: Walk): Outcome | undefined {
  const [{ list }, { pages, ending }] = [history, walk];
  const last = pages.at(-1);
  if (!last?.facts.hasMore || ending.kind !== 'end' || isWindowed(history, walk)) return undefined;
  const isEmpty = last.count === 0 && list.position === 'offset';
  return fail(`Page ${last.number} says that there is more, but the walk cannot go on.`, {
    expected: 'more items, or no such claim',
    impact: 'A model is told that there is more, and cannot get it.',
    actual: isEmpty ? 'an empty page that says there is more' : 'no way to continue',
    advice: 'Say that there is more only while an item is left, and give the position of that item with it.',
    proof: [showPage(last)],
    charges: () => [{ kind: 'stranded', call: last.request }],
  });
}

function falseEnd(history: History, walk: Walk): Outcome | undefined {
  const losses = provenLosses(
    history,
    sightingsIn(history, walk).filter(({ request }) => request.purpose === 'jump'),
  );
  const [[loss], ids] = [losses, losses.map(({ id }) => id)];
  const last = walk.pages.at(-1);
  if (!loss || !last) return undefined;
  return fail(`Page ${last.number} says that there is no more, but ${quote(loss.id)} follows it.`, {
    expected: 'a sign that there is more',
    actual: 'a page that says it is the last',
    impact: 'A model stops there, and takes part of the result for all of it.',
    marks: { gaps: losses.map(({ gap }) => gap), isLowerBound: true },
    items: naming('lost', ids, true),
    charges: () => chargesOfLoss(history, ids, [loss.walk]),
    advice:
      'Say that there is more for as long as any item is left. To know that, fetch one item more than the page holds.',
    proof: [showPage(last, false), show('the call after it', loss.request, loss.id)],
  });
}
