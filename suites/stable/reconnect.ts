import { neighbouringPairs } from '../../harness/common/collections.js';
import { quote, quoteSome } from '../../harness/common/text.js';
import { isGrave } from '../../harness/history/experiments.js';
import type { History } from '../../harness/history/history.js';
import { isServed, type Walk } from '../../harness/history/operations.js';
import { misplacementIn } from '../../harness/history/placement.js';
import { hasUnsteadyItems, type Survey } from '../../harness/history/survey.js';
import { idsOnlyIn, pageOf, sameSet, sameWalk } from '../../harness/history/walk.js';
import { defineCheck, fail, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import { CONNECTIONS_TO_VARY, reconnect } from '../../harness/workloads/reconnect.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { show, showPage } from '../exhibits.js';
import { naming } from '../losses.js';
import { needFinishedWalk } from '../needs.js';
import { stillOnEachConnection } from './connections.js';
import { evidenceOfFailure, failureFrom } from './scenarios.js';

const STEPS = [
  'Fetch page 1, and keep its cursor.',
  'Connect anew: on stdio, start a new process.',
  'Send the cursor.',
];

export const acrossConnections = defineCheck({
  id: 'stable/reconnect',
  era: 'modern',
  requirement: 'A new connection or process sees the same list, and takes the cursors of the old one.',
  verdicts:
    'Fails if each new connection sees another set of items, or an old cursor crashes or hangs it. Warns if it refuses an old cursor, or starts it elsewhere.',
  basis: basis(
    'MUST',
    'tools',
    'From 2026-07-28, a list must not vary by connection. That cursors survive is a SHOULD (stable cursors).',
  ),
  impact: 'Behind a load balancer or after a restart, clients get pages that do not fit together.',
  advice:
    'Build the list from the request alone. Give all processes the same cursor key, and keep no cursors in memory.',
  needs: [survey, reconnect],
  judge(history) {
    const model = needFinishedWalk(history);
    const { walk, state } = model;
    if (hasUnsteadyItems(model)) return skip('The list differs even between walks on one connection.');
    const finding =
      (history.list.isCore && state === 'still' && varying(history, walk)) ||
      failing(history, model) ||
      moving(history, model);
    if (finding) return finding;
    const isCarried = history.requests.some((request) => request.purpose === 'carried' && isServed(request));
    return pass(`A new connection sees the same list${isCarried ? ', and takes an old cursor' : ''}.`);
  },
});

/** A list may change over time. To vary by connection, it must hold still on each and differ between them every time. */
function varying(history: History, walk: Walk): Outcome | undefined {
  const visits = stillOnEachConnection(history, walk);
  const pairs = neighbouringPairs(visits);
  const [a, b] = pairs.at(-1) ?? [];
  if (!a || !b || visits.length <= CONNECTIONS_TO_VARY || pairs.some((pair) => sameSet(...pair))) return undefined;
  const [gone, added] = [idsOnlyIn(a, b), idsOnlyIn(b, a)];
  const pageWith = (each: Walk, id: string | undefined, suffix: string) =>
    showPage(id === undefined ? each.pages[0] : pageOf(each, id), id, suffix);
  return fail('Each new connection sees another set of items.', {
    expected: 'the same items on every connection',
    actual: [gone.length > 0 && `lacks ${quoteSome(gone, 2)}`, added.length > 0 && `adds ${quoteSome(added, 2)}`]
      .filter(Boolean)
      .join('; '),
    advice:
      'Build the list from the request alone, and from nothing that a process or a connection makes up for itself.',
    items: [...naming('only on one connection', gone), ...naming('only on the next', added)],
    proof: [pageWith(a, gone[0], ' on one connection'), pageWith(b, added[0], ' on the next')],
  });
}

function failing(history: History, model: Survey): Outcome | undefined {
  const charge = failureFrom(history, model, 'carried');
  if (!charge) return undefined;
  const evidence = {
    ...evidenceOfFailure('the old cursor', charge),
    expected: 'page 2',
    steps: STEPS,
    impact: 'Behind a load balancer or after a restart, listing fails midway.',
    advice: 'Give all processes the same cursor key, and keep no cursors in memory.',
  };
  const subject = `On a new connection, the cursor ${quote(charge.failure.cursor)}`;
  if (isGrave(charge.failure))
    return fail(
      `${subject} ${charge.failure.answer.kind === 'down' ? 'brings down the server' : 'gets no answer'}.`,
      evidence,
    );
  return warn(`${subject} is refused.`, evidence);
}

/** Where the new connection has an order of its own, that is the cause, and `stable/order` reports it. */
function moving(history: History, model: Survey): Outcome | undefined {
  const isSameList =
    model.state === 'still' &&
    history.walks.every((walk) => walk.purpose !== 'reconnect' || sameWalk(walk, model.walk));
  const moves = history.requests
    .filter(({ purpose }) => purpose === 'carried')
    .flatMap((request) => misplacementIn(model, request) ?? []);
  const [moved] = moves;
  if (!moved || moves.length < 2 || !isSameList) return undefined;
  return warn(`On a new connection, the cursor ${quote(moved.request.cursor)} gives another page.`, {
    expected: moved.expected,
    actual: moved.actual,
    steps: STEPS,
    proof: [
      showPage(model.walk.pages[1], model.walk.items.at(moved.request.start ?? 0), ' on the old connection'),
      show('the old cursor', moved.request, moved.id),
    ],
    explainedBy: ['stable/replay'],
  });
}
