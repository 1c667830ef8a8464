import { inferFormat } from '../../harness/forging/format.js';
import { type Neighbour, neighboursOf, offsetNeighbours } from '../../harness/forging/neighbours.js';
import { overlap } from '../../harness/generate.js';
import type { PageAnswer } from '../../harness/lists/paged-list.js';
import { defineCheck, fail, type Outcome, pass } from '../../harness/runner/check.js';
import type { Subject } from '../../harness/runner/subject.js';
import { count, quote, quoteSome } from '../../harness/text.js';
import { describeGap, placeLost } from '../../harness/walks/gaps.js';
import type { History } from '../../harness/walks/history.js';
import { evidenceOf, pageOf, sameSet, type Walk } from '../../harness/walks/walk.js';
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
    const format = inferFormat(walk);
    const neighbours =
      list.tool?.style === 'offset'
        ? offsetNeighbours(walk)
        : format
          ? neighboursOf(format, walk, list.tool ? 3 : 24)
          : [];
    const served: Sighting[] = [];
    await overlap(neighbours, list.hasRoom, async (neighbour) => {
      const answer = await list.fetch(neighbour.cursor);
      if (answer.kind === 'page') served[neighbours.indexOf(neighbour)] = sightingOf(walk, neighbour, answer);
      return answer.kind === 'timeout' || answer.kind === 'lost';
    });
    const sightings = served.filter(({ lost }) => lost.length > 0);
    for (const sighting of sightings.slice(0, 1)) {
      if (await stillLost(list, walk, sighting)) return gap(walk, sighting, sightings);
    }
    const looked = served.filter(({ answer }) => answer.ids.length > 0).length;
    const agree = `${count(walks.length, 'walk')} agree`;
    if (looked > 0)
      return pass(`${agree}, and the pages of ${count(looked, 'neighbouring cursor')} hold no other item.`);
    return pass(`${agree}. No neighbouring position could be reached, so only a baseline can show a steady loss.`);
  },
});

interface Sighting {
  neighbour: Neighbour;
  answer: PageAnswer;
  lost: ReturnType<typeof placeLost>;
}

function sightingOf(walk: Walk, neighbour: Neighbour, answer: PageAnswer): Sighting {
  // Beyond the end of a sample, an unknown item is just one that we did not get to.
  const lastKnown = answer.ids.findLastIndex((id) => walk.items.has(id));
  const ids = walk.ending.kind === 'end' ? answer.ids : answer.ids.slice(0, Math.max(0, lastKnown));
  const firstKnown = ids.find((id) => walk.items.has(id));
  const lost = placeLost(
    walk,
    ids,
    undefined,
    firstKnown === undefined ? neighbour.after : walk.items.indexOf(firstKnown) - 1,
  );
  return { neighbour, answer, lost };
}

/** The item must be served between two walks that both miss it, or it may simply be new. */
async function stillLost(list: Subject, walk: Walk, { neighbour, lost }: Sighting): Promise<boolean> {
  await list.alone();
  const id = lost[0]?.id as string;
  const before = await list.walk({ like: walk });
  const answer = await list.fetch(neighbour.cursor);
  const after = await list.walk({ like: walk });
  return (
    answer.kind === 'page' &&
    answer.ids.includes(id) &&
    sameSet(before, after) &&
    after.ending.kind === walk.ending.kind &&
    !after.items.has(id)
  );
}

function gap(walk: Walk, { neighbour, answer, lost: [first] }: Sighting, sightings: Sighting[]): Outcome {
  const lost = new Map(
    sightings
      .toReversed()
      .flatMap((sighting) => sighting.lost)
      .map(({ id, gap }) => [id, gap]),
  );
  const { id, gap: place } = first as Sighting['lost'][number];
  return fail(`The walk misses ${quote(id)}, which belongs ${describeGap(walk, place)}.`, {
    expected: `${quote(id)} in the walk, since the cursor ${quote(neighbour.cursor)} serves it`,
    actual: `the walk lacks at least ${count(lost.size, 'item')}: ${quoteSome([...lost.keys()].sort())}`,
    exchanges: [...evidenceOf(walk.pages[place.page - 1], walk.pages[place.page]), answer.exchange],
    gaps: [...lost.values()],
    explainedBy,
  });
}

function flicker({ walk, walks, flickers }: History): Outcome {
  const id = flickers.find((each) => !walk.items.has(each)) ?? (flickers[0] as string);
  const holding = walks.filter(({ items }) => items.has(id));
  const fuller = holding[0] as Walk;
  return fail(
    `${quote(id)} comes and goes: it is in ${holding.length} of ${count(walks.length, 'walk')}, and no change was announced.`,
    {
      expected: 'the same items in every walk',
      actual: `${count(flickers.length, 'item')} vanish and come back: ${quoteSome(flickers)}`,
      exchanges: evidenceOf(
        pageOf(fuller, id),
        ...walks
          .filter(({ items }) => !items.has(id))
          .slice(0, 1)
          .map(({ pages }) => pages[pageOf(fuller, id).number - 1]),
      ),
      gaps: placeLost(walk, new Set(fuller.items.slice())).map((lost) => lost.gap),
      explainedBy,
    },
  );
}
