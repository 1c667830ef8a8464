import { groupsOf } from '../../harness/common/collections.js';
import type { History } from '../../harness/history/history.js';
import type { Walk } from '../../harness/history/operations.js';
import { sameWalk } from '../../harness/history/walk.js';

/** One walk for each connection, beginning with `first`. None if the list has changed on any one of them. */
export function stillOnEachConnection({ walks }: History, first: Walk): Walk[] {
  const later = walks.filter(({ purpose }) => purpose === 'reconnect');
  const byConnection = groupsOf(later, ({ pages }) => pages[0]?.request.session);
  const holdsStill = byConnection.every(
    ([one, ...others]) => one.ending.kind === first.ending.kind && others.every((other) => sameWalk(one, other)),
  );
  return holdsStill ? [first, ...byConnection.map(([one]) => one)] : [];
}
