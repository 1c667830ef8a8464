import { sleep } from '../../common/time.js';
import { damageOf } from '../../history/damage.js';
import { isGrave, wentWrong } from '../../history/experiments.js';
import type { Forgery, HarmTest, Request, Walk } from '../../history/operations.js';
import type { Driver, PlannedRequest } from '../driver.js';
import { patienceOf } from '../experiment.js';
import { checkup, forgedRequest, recordHarmTest } from './sending.js';

/** An unhandled rejection ends a process a moment after it has replied. */
const AFTERSHOCK_MS = 30;
/** A server that any request wears out must fail the control with room to spare. */
const CONTROL_FACTOR = 2;

/** The server is worse after some forged cursors. Finds out whether they are the cause, and which of them. */
export async function traceHarm(
  list: Driver,
  siblings: Driver[],
  forgeries: Forgery[],
  before: Walk,
  sent: Request[],
): Promise<void> {
  if (list.connection.endpoint.restartable) {
    const culprits = await fewestHarmful(list, forgeries);
    if (culprits) {
      await onFreshServer(list, 'control', ordinaryRequests(culprits.length + list.effort.checkupPages));
      await isHarmful(list, culprits);
    }
    await list.connection.restart();
    if (culprits) return;
  }

  // What a restart cannot undo, or where we cannot restart, the control is a list that was not forged against.
  const recheck = recordHarmTest(list.history, { role: 'recheck', before, sent, after: await checkup(list) });
  const damage = damageOf(list.history, recheck);
  if (list.connection.endpoint.restartable) return;
  const spared = siblings.find(
    ({ history }) =>
      history !== list.history && history.walks.length > 0 && !history.requests.some(({ forgery }) => forgery),
  );
  if (!damage || !spared || damage.kind === 'crash' || damage.kind === 'spoil') return;
  const amount = Math.ceil(list.history.requests.length / CONTROL_FACTOR);
  // The other list gets the requests, and this list's judge needs the result.
  await sendAll(list.beside(spared), 'control', ordinaryRequests(amount), list.history);
}

const ordinaryRequests = (amount: number): PlannedRequest[] =>
  Array.from({ length: CONTROL_FACTOR * amount }, () => ({ purpose: 'control' }));

/** The one forgery that harms a fresh server, or else the shortest run of them that does. */
async function fewestHarmful(list: Driver, forgeries: Forgery[]): Promise<Forgery[] | undefined> {
  if (await isHarmful(list, forgeries.slice(0, 1))) return forgeries.slice(0, 1);
  if (!(await isHarmful(list, forgeries))) return undefined;
  // Where the answers turn bad for good, the cause is that request or the one before.
  const turn = (list.history.harmTests.at(-1) as HarmTest).sent.findLastIndex((request) => !wentWrong(request));
  for (const suspect of [forgeries.slice(turn + 1, turn + 2), forgeries.slice(Math.max(0, turn), turn + 1)]) {
    if (suspect.length > 0 && (await isHarmful(list, suspect))) return suspect;
  }
  let [harmless, harmful] = [1, forgeries.length];
  while (harmful - harmless > 1) {
    const middle = (harmless + harmful) >> 1;
    if (await isHarmful(list, forgeries.slice(0, middle))) harmful = middle;
    else harmless = middle;
  }
  const last = forgeries.slice(harmful - 1, harmful);
  return (await isHarmful(list, last)) ? last : forgeries.slice(0, harmful);
}

async function isHarmful(list: Driver, forgeries: Forgery[]): Promise<boolean> {
  const requests = forgeries.map((forgery) => forgedRequest(forgery, patienceOf(list)));
  return damageOf(list.history, await onFreshServer(list, 'repeat', requests)) !== undefined;
}

async function onFreshServer(list: Driver, role: HarmTest['role'], requests: PlannedRequest[]): Promise<HarmTest> {
  await list.connection.restart();
  return sendAll(list, role, requests);
}

async function sendAll(
  list: Driver,
  role: HarmTest['role'],
  requests: PlannedRequest[],
  history = list.history,
): Promise<HarmTest> {
  const before = await checkup(list);
  const sent: Request[] = [];
  for (const planned of requests) {
    const request = await list.send(planned);
    sent.push(request);
    if (isGrave(request)) break;
  }
  await sleep(AFTERSHOCK_MS, list.settings.signal);
  return recordHarmTest(history, { role, before, sent, after: await checkup(list) });
}
