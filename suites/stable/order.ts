import { evidenceOf, pageAt } from '../../harness/history/walk.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needFinishedWalk } from '../needs.js';

export const order = defineCheck({
  id: 'stable/order',
  requirement: 'Two walks of an unchanged list give the same order.',
  verdicts: 'Warns if whole walks have the same items in different orders.',
  basis: basis(
    'SHOULD',
    'tools',
    'From 2026-07-28, tools should come in a deterministic order. For other lists this is our own rule.',
  ),
  impact: 'Each listing changes the prompt, so clients and model providers cannot cache it.',
  advice: 'Sort the items by a unique key. Do not rely on the order of a hash map or an unsorted query.',
  async run(list) {
    const { state, walk, walks } = await needFinishedWalk(list);
    if (state === 'flickering') return skip('The walks differ in their items, not only in their order.');
    const other = walks.find(({ items }) => items.firstDifference(walk.items) !== -1);
    if (state !== 'reordered' || !other) return pass(`${count(walks.length, 'walk')} gave the same order.`);

    const index = other.items.firstDifference(walk.items);
    return warn(`Two walks differ in order from item ${index + 1} on.`, {
      expected: `${quote(other.items.at(index))}, as in an earlier walk`,
      actual: quote(walk.items.at(index)),
      exchanges: evidenceOf(pageAt(other, index), pageAt(walk, index)),
      explainedBy: ['walk/no-duplicates'],
    });
  },
});
