import { smallest } from '../../harness/common/collections.js';
import { count, digits, quote, quoteSome } from '../../harness/common/text.js';
import type { Absence, Turnover } from '../../harness/history/differences.js';
import { describeGap, lostFrom, provenLosses, type Sighting, sightingsIn } from '../../harness/history/gaps.js';
import type { History } from '../../harness/history/history.js';
import { isServed, type Walk } from '../../harness/history/operations.js';
import { issuesCursors, pageOf } from '../../harness/history/walk.js';
import { defineCheck, fail, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { probe } from '../../harness/workloads/probe.js';
import { survey } from '../../harness/workloads/survey.js';
import { UNSTEADY_ADVICE } from '../advice.js';
import { basis } from '../basis.js';
import { show, showGap, showPage } from '../exhibits.js';
import { chargesOfLoss, drawn, naming } from '../losses.js';
import { NOT_EXERCISED, needFinishedWalk, needPages } from '../needs.js';

const explainedBy: Outcome['explainedBy'] = ['baseline/agrees', 'tool/page-size', 'tool/totals'];

const UNCOVERED =
  'Items lost behind opaque cursors, or after a last page. To find them, give a baseline, such as --baseline-env PAGE_SIZE=100000 if the server reads that variable.';

export const noGaps = defineCheck({
  id: 'walk/no-gaps',
  requirement: 'A walk misses no item that the server serves.',
  verdicts:
    'Fails only on proof: some request is served an item that a whole walk missed, or an item at a page boundary vanishes and comes back between walks.',
  basis: basis('own', 'model', 'A cursor marks the position after the last result, so the next page starts there.'),
  impact: 'Items vanish for every client, and nothing reports an error.',
  impactOnTools: 'A model that reads every page still misses results, and nothing reports an error.',
  advice:
    'Sort by a unique key. Start each page right after the last item sent, and give a cursor while any item is left.',
  needs: [survey, probe],
  judge(history) {
    const uncovered = history.terms.baseline || history.list.sizes ? undefined : UNCOVERED;
    if (!issuesCursors(needPages(history).walk)) return skip(NOT_EXERCISED, { uncovered });
    const { walk, walks, state, turnover } = needFinishedWalk(history);
    if (state === 'unsteady' && turnover.absences.length > 0) return flicker(history, walk, walks, turnover);

    const probes = history.requests
      .filter(isServed)
      .filter(({ forgery, answer }) => forgery?.kind === 'neighbour' && answer.ids.length > 0);
    const probed = new Set(probes.map(({ forgery }) => forgery?.after));
    const unprobed = walk.pages
      .slice(0, -1)
      .filter(({ start, count: held }) => !probed.has(start + held - 1))
      .map(({ number }) => number);
    const sightings = sightingsIn(history, walk);
    const proven = provenLosses(history, sightings);
    const loss = smallest(
      proven,
      ({ gap, request }) => gap.page + (request.forgery?.kind === 'neighbour' ? 0 : walk.pages.length),
    );
    if (loss) return lostItem(history, loss, state === 'still' ? sightings : proven, unprobed);

    const agree = `${count(walks.length, 'walk')} agree${state === 'changing' ? ' on the items that stayed' : ''}`;
    if (probes.length === 0) {
      return pass(`${agree}. No neighbouring position could be reached, so only a baseline can show a steady loss.`, {
        uncovered,
      });
    }
    const boundaries = walk.pages.length - 1;
    const extent =
      unprobed.length > 0
        ? `a sample of ${digits(boundaries - unprobed.length)} of the ${digits(boundaries)}`
        : `all ${digits(boundaries)}`;
    return pass(`${agree}, and no other item lies beside ${extent} page boundaries.`);
  },
});

function lostItem(
  history: History,
  { id, gap, request, walk }: Sighting & { walk: Walk },
  sightings: Sighting[],
  unprobed: number[],
): Outcome {
  const lost = new Map(sightings.toReversed().map((each) => [each.id, each.gap]));
  const ids = [...lost].sort(([, a], [, b]) => a.page - b.page).map(([each]) => each);
  const isAtEnd = gap.side === 'after' && gap.page === walk.pages.length;
  return fail(`The walk misses ${quote(id)}, which belongs ${describeGap(walk, gap)}.`, {
    expected: `${quote(id)} in the walk, since ${request.cursor === undefined ? 'a first page' : `the cursor ${quote(request.cursor)}`} serves it`,
    actual: `the walk lacks ${unprobed.length > 0 ? 'at least ' : ''}${count(lost.size, 'item')}: ${quoteSome(ids)}`,
    advice: isAtEnd
      ? 'Give a cursor for as long as any item is left. To know that, fetch one item more than the page holds.'
      : undefined,
    proof: [...showGap(walk, gap), show('the probe', request, id)],
    items: naming('lost', ids, unprobed.length > 0 || isAtEnd),
    marks: { gaps: [...lost.values()], unprobed, isLowerBound: unprobed.length > 0 || isAtEnd },
    charges: () => chargesOfLoss(history, [id], [walk]),
    explainedBy,
  });
}

function flicker(history: History, walk: Walk, walks: Walk[], { absences, lostAtBoundaries }: Turnover): Outcome {
  const { id, holding, lacking } =
    absences.findLast((each) => lostAtBoundaries.includes(each.id)) ?? (absences.at(-1) as Absence);
  const page = pageOf(holding, id);
  const ids = [...new Set(absences.map((each) => each.id))];
  const share = `${walks.filter(({ items }) => items.has(id)).length} of ${count(walks.length, 'walk')}`;
  return fail(`${quote(id)} comes and goes: it is in ${share}, and no change to the list explains that.`, {
    expected: 'the same items in every walk',
    actual: `${count(ids.length, 'item')} came and went: ${quoteSome(ids)}`,
    advice: UNSTEADY_ADVICE,
    proof: [showPage(page, id, ' of one walk'), showPage(lacking.pages[page.number - 1], undefined, ' of another')],
    impact: 'Each listing may miss other items, so the loss is hard to notice, and nothing reports an error.',
    items: naming('came and went', ids),
    charges: () => chargesOfLoss(history, lostAtBoundaries.length > 0 ? lostAtBoundaries : ids, walks),
    walk: drawn('A walk without it', lacking, lostFrom(holding, lacking)),
    reference: drawn('A walk with it', holding, lostFrom(lacking, holding)),
    marks: { gaps: lostFrom(holding, walk).map(({ gap }) => gap) },
    explainedBy,
  });
}
