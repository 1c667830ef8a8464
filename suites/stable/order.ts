import { neighbouringPairs } from '../../harness/common/collections.js';
import { count, quote } from '../../harness/common/text.js';
import type { Walk } from '../../harness/history/operations.js';
import { hasUnsteadyItems } from '../../harness/history/survey.js';
import { pageAt, sameSet, sameWalk } from '../../harness/history/walk.js';
import { defineCheck, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import { reconnect } from '../../harness/workloads/reconnect.js';
import { stillness, survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { needFinishedWalk } from '../needs.js';
import { stillOnEachConnection } from './connections.js';

export const order = defineCheck({
  id: 'stable/order',
  requirement: 'Two walks of an unchanged list give the same order.',
  verdicts:
    'Warns if whole walks have the same items in different orders, also from one connection to the next in 2026-07-28.',
  basis: basis(
    'SHOULD',
    'tools',
    'From 2026-07-28, tools should come in a deterministic order. For other lists this is our own rule.',
  ),
  impact: 'Each listing changes the prompt, so clients and model providers cannot cache it.',
  advice: 'Sort the items by a unique key. Do not rely on the order of a hash map or an unsorted query.',
  needs: [survey, stillness, reconnect],
  judge(history) {
    const model = needFinishedWalk(history);
    const { state, walk, walks } = model;
    if (hasUnsteadyItems(model)) return skip('The walks differ in their items, not only in their order.');
    const other =
      state === 'unsteady' ? walks.find(({ items }) => items.firstDifference(walk.items) !== -1) : undefined;
    if (other) return reordered('Two walks', other, walk);

    // One new order may be a change. A new one for each connection, which holds while that lasts, is not.
    const visits = state === 'still' && history.list.isCore ? stillOnEachConnection(history, walk) : [];
    const turns = neighbouringPairs(visits).filter(([a, b]) => sameSet(a, b) && !sameWalk(a, b));
    if (turns[0] && turns.length >= 2) return reordered('Walks on two connections', ...turns[0]);
    return pass(
      `${count(walks.length, 'walk')} gave the same order${state === 'changing' ? ', but for changes to the list' : ''}.`,
    );
  },
});

function reordered(subject: string, earlier: Walk, later: Walk): Outcome {
  const index = earlier.items.firstDifference(later.items);
  return warn(`${subject} differ in order from item ${index + 1} on.`, {
    expected: `${quote(earlier.items.at(index))}, as in the earlier walk`,
    actual: quote(later.items.at(index)),
    proof: [
      showPage(pageAt(earlier, index), earlier.items.at(index), ' of one walk'),
      showPage(pageAt(later, index), later.items.at(index), ' of the other'),
    ],
    explainedBy: ['walk/no-duplicates'],
  });
}
