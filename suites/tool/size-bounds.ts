import { groupBy } from '../../harness/common/collections.js';
import { quote } from '../../harness/common/text.js';
import { harmOfOddSize, type OddSizeHarm } from '../../harness/history/odd-sizes.js';
import type { Walk } from '../../harness/history/operations.js';
import { pageAt, pageOf } from '../../harness/history/walk.js';
import { defineCheck, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import { oddSizes } from '../../harness/workloads/odd-sizes.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { needExploring, needFinishedWalk } from '../needs.js';

export const sizeBounds = defineCheck({
  id: 'tool/size-bounds',
  on: ['tool'],
  requirement: "A size of 0, or just outside the schema's bounds, is refused or clamped, and the way on stays right.",
  verdicts:
    "Warns if at such a size the tool's own way on loses items or does not move. A size of 0 may mean the default. It runs only under --explore.",
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model that asks for too many items, or for none, loses some or loops, and nothing reports an error.',
  advice: 'Refuse such a size, or clamp it first and work out the next position from the items that you send.',
  needs: [survey, oddSizes],
  judge(history) {
    needExploring(history);
    const { walk: usual } = needFinishedWalk(history);
    const bySize = groupBy(
      history.walks.filter(({ purpose }) => purpose === 'odd size'),
      ({ sizes }) => sizes?.[0],
    );
    if (bySize.size === 0) return skip('The tool has no size and position to try, or its result does not hold still.');
    for (const [, [first, second]] of bySize) {
      const harm = second && harmOfOddSize(history, first, usual) && harmOfOddSize(history, second, usual);
      if (harm) return finding(harm, second, usual);
    }
    return pass(`The way on is right, or the size is refused, at ${[...bySize.keys()].join(', ')}.`);
  },
});

function finding(harm: OddSizeHarm, walk: Walk, usual: Walk): Outcome {
  const size = `size ${walk.sizes?.[0]}`;
  const explainedBy: Outcome['explainedBy'] = [
    'walk/terminates',
    'walk/no-duplicates',
    'walk/no-gaps',
    'tool/page-size',
    'tool/filters',
  ];
  if (harm.kind === 'stuck') {
    return warn(`With ${size}, the way on does not move.`, {
      expected: 'a refusal, a last page, or a position further on',
      actual: `page ${harm.page.number} brings nothing new, and leads on to ${quote(harm.page.facts.beyond)}`,
      advice: 'Set a minimum of 1 and refuse anything less, or take 0 for the default size.',
      proof: [showPage(harm.page, harm.page.facts.beyond, ` with ${size}`)],
      explainedBy,
    });
  }
  const before = pageAt(walk, harm.index - 1);
  return warn(`With ${size}, ${quote(harm.id)} never comes.`, {
    expected: `${quote(harm.id)} as item ${harm.index + 1}, or a refusal of the size`,
    actual: harm.index < walk.items.length ? quote(walk.items.at(harm.index)) : 'the end of the result',
    proof: [
      showPage(before, before.facts.beyond, ` with ${size}`),
      showPage(walk.pages[before.number], undefined, ` with ${size}`),
      showPage(pageOf(usual, harm.id), harm.id, ' with the usual size'),
    ],
    explainedBy,
  });
}
