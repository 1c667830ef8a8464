import { type Proof, probeNeighbours } from '../../harness/forging/probe.js';
import { describeGap, placeLost } from '../../harness/history/gaps.js';
import type { History } from '../../harness/history/history.js';
import { evidenceOf, pageOf, type Walk } from '../../harness/history/walk.js';
import { defineCheck, fail, type Outcome, pass } from '../../harness/runner/check.js';
import { count, quote, quoteSome } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needFinishedWalk, needPaging } from '../needs.js';

const explainedBy = ['baseline/agrees', 'tool/page-size'];

export const noGaps = defineCheck({
  id: 'walk/no-gaps',
  // Neighbouring cursors are forged ones, so a server that they would harm has been found out by now.
  stage: 'probe',
  requirement: 'A walk misses no item that the server serves.',
  verdicts:
    'Fails only on proof: a cursor next to a real one serves an item that the walk missed, or an item vanishes and comes back between walks.',
  basis: basis('own', 'model', 'A cursor marks the position after the last result, so the next page starts there.'),
  impact: 'Items vanish for every client, and nothing reports an error.',
  advice:
    'Sort by a unique key. Start each page right after the last item sent, and give a cursor while any item is left.',
  async run(list) {
    await needPaging(list);
    const history = await needFinishedWalk(list);
    if (history.state === 'flickering') return flicker(history);

    const { walk, walks } = history;
    const { looked, proof } = await probeNeighbours(list, walk);
    if (proof) return gap(walk, proof);
    const agree = `${count(walks.length, 'walk')} agree`;
    if (looked > 0)
      return pass(`${agree}, and the pages of ${count(looked, 'neighbouring cursor')} hold no other item.`);
    return pass(`${agree}. No neighbouring position could be reached, so only a baseline can show a steady loss.`);
  },
});

function gap(walk: Walk, { id, place, cursor, exchange, lost }: Proof): Outcome {
  return fail(`The walk misses ${quote(id)}, which belongs ${describeGap(walk, place)}.`, {
    expected: `${quote(id)} in the walk, since the cursor ${quote(cursor)} serves it`,
    actual: `the walk lacks at least ${count(lost.size, 'item')}: ${quoteSome([...lost.keys()])}`,
    exchanges: [...evidenceOf(walk.pages[place.page - 1], walk.pages[place.page]), exchange],
    gaps: [...lost.values()],
    explainedBy,
  });
}

function flicker({ walk, walks, flickers }: History): Outcome {
  const id = flickers.find((each) => !walk.items.has(each)) ?? (flickers[0] as string);
  const holding = walks.filter(({ items }) => items.has(id));
  const fuller = holding[0] as Walk;
  const page = pageOf(fuller, id);
  const lacking = walks.find(({ items }) => !items.has(id));
  const share = `${holding.length} of ${count(walks.length, 'walk')}`;
  return fail(`${quote(id)} comes and goes: it is in ${share}, and no change was announced.`, {
    expected: 'the same items in every walk',
    actual: `${count(flickers.length, 'item')} came and went: ${quoteSome(flickers)}`,
    exchanges: evidenceOf(page, lacking?.pages[page.number - 1]),
    gaps: placeLost(walk, new Set(fuller.items.slice())).map((lost) => lost.gap),
    explainedBy,
  });
}
