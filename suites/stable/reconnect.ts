import { evidenceOf, idsOnlyIn, isFinished, sameSet, type Walk } from '../../harness/history/walk.js';
import type { Answer } from '../../harness/paging/paged-list.js';
import { defineCheck, fail, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import type { Subject } from '../../harness/runner/subject.js';
import { compare } from '../../harness/stability/play.js';
import { quote, quoteSome } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needFinishedWalk } from '../needs.js';

export const reconnect = defineCheck({
  id: 'stable/reconnect',
  stage: 'reconnect',
  era: 'modern',
  requirement: 'A new connection or process sees the same list, and takes the cursors of the old one.',
  verdicts:
    'Fails if each new connection sees another set of items. Warns if it refuses an old cursor, or starts it elsewhere.',
  basis: basis(
    'MUST',
    'tools',
    'From 2026-07-28, a list must not vary by connection. That cursors survive is a SHOULD (stable cursors).',
  ),
  impact: 'Behind a load balancer or after a restart, clients get pages of different lists, or an error midway.',
  advice:
    'Build the list from the request alone. Give all processes the same cursor key, and keep no cursors in memory.',
  async run(list) {
    const { walk, state } = await needFinishedWalk(list);
    if (state === 'flickering') return skip('The list differs even between walks on one connection.');
    await list.alone();
    // One new connection serves all the lists.
    if (list.isHistoryCurrent) await list.reconnect();
    const old = walk.pages[1];
    const answer = old && (await list.fetch(old.cursor));
    const fresh = await list.walk({ like: walk });

    const varies = list.tool || sameSet(walk, fresh) ? undefined : await confirmVarying(list);
    const carried = !answer || (answer.kind === 'page' && !compare(walk, old.start, answer));
    return (
      varies ??
      (carried ? undefined : await confirmCursorLost(list)) ??
      pass(`A new connection sees the same list${old ? ', and takes an old cursor' : ''}.`)
    );
  },
});

/** A list may change over time. To vary by connection, it must hold still on each and differ between them, twice. */
async function confirmVarying(list: Subject): Promise<Outcome | undefined> {
  const walks: Walk[] = [];
  for (let n = 0; n < 3; n++) {
    if (n > 0) await list.reconnect();
    const { walk, state } = await list.surveyAgain();
    const previous = walks.at(-1);
    if (state === 'restless' || !isFinished(walk) || (previous && sameSet(previous, walk))) return undefined;
    walks.push(walk);
  }
  const [, a, b] = walks as [Walk, Walk, Walk];
  const [gone, added] = [idsOnlyIn(a, b), idsOnlyIn(b, a)];
  return fail('Each new connection sees another set of items.', {
    expected: 'the same items on every connection',
    actual: [gone.length > 0 && `lacks ${quoteSome(gone, 2)}`, added.length > 0 && `adds ${quoteSome(added, 2)}`]
      .filter(Boolean)
      .join('; '),
    exchanges: evidenceOf(a.pages[0], b.pages[0]),
  });
}

/** With a cursor that is unused and seconds old, so that only the new connection can be at fault. */
async function confirmCursorLost(list: Subject): Promise<Outcome | undefined> {
  const walk = await list.walk({ maxPages: 3, sampled: true });
  const first = await list.fetch();
  if (first.kind !== 'page' || first.next === undefined) return undefined;
  await list.reconnect();
  const answer: Answer = await list.fetch(first.next);
  // Where each walk has an order of its own, the earlier walk says nothing of this cursor's page.
  const comparable = !compare(walk, 0, first) && (await list.history()).state === 'steady';
  const moved = answer.kind === 'page' && comparable ? compare(walk, first.ids.length, answer) : undefined;
  if (answer.kind !== 'refused' && !moved) return undefined;
  return warn(`On a new connection, the cursor ${quote(first.next)} ${moved ? 'gives another page' : 'is refused'}.`, {
    expected: moved?.expected ?? 'page 2',
    actual: answer.kind === 'page' ? moved?.actual : `the server ${answer.message}`,
    steps: ['Fetch page 1, and keep its cursor.', 'Connect anew: on stdio, start a new process.', 'Send the cursor.'],
    exchanges: [first.exchange, answer.exchange],
    explainedBy: moved ? ['stable/replay'] : [],
  });
}
