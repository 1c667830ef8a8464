import { sleep } from '../common/time.js';
import { wentWrong } from '../history/experiments.js';
import type { Request } from '../history/operations.js';
import { misplacementIn } from '../history/placement.js';
import { isFinished, sameWalk } from '../history/walk.js';
import { MODERN } from '../wire/revisions.js';
import type { Driver } from './driver.js';
import { experiment, followFirstPage, insist, requireListing } from './experiment.js';
import { walkAlone } from './survey.js';
import { type Attempt, atOnce, inTurn, type Workload } from './workload.js';

/** A list may change over time. To vary by connection, it must hold still on so many and differ between them. */
export const CONNECTIONS_TO_VARY = 3;

/** Carries a fresh cursor of each list to a new connection, and walks the list there. One connection serves all the lists. */
export const reconnect: Workload = {
  name: 'reconnect',
  stage: 'reconnect',
  async run(all, attempt) {
    const lists = all.filter(
      ({ survey, history }) =>
        history.terms.revision === MODERN && survey.state !== 'turbulent' && isFinished(survey.walk),
    );
    const odd = await visit(lists, attempt, false);
    // The later visits are for the judge to compare. Each holds two walks, as far apart as connecting takes.
    for (let n = 0; n < CONNECTIONS_TO_VARY && odd.length > 0; n++) await visit(odd, attempt, true);
  },
};

/** Gives the lists in which the new connection shows anything else than the old one did. */
async function visit(lists: Driver[], attempt: Attempt, waits: boolean): Promise<Driver[]> {
  const firstPages = new Map<Driver, Request>();
  const carried = new Map<Driver, Request>();
  const odd = new Set<Driver>();
  await inTurn(lists, attempt, async (list) =>
    firstPages.set(list, (await insist(list, { purpose: 'control' })).request),
  );
  const began = performance.now();
  await lists[0]?.connection.reconnect();
  await inTurn(lists, attempt, async (list) => {
    const [request] = await followFirstPage(list, firstPages.get(list), 'carried');
    if (request) carried.set(list, request);
    if (request && misplacementIn(list.survey, request)) odd.add(list);
  });
  const took = performance.now() - began;

  const walkEach = (): Promise<unknown> =>
    atOnce(lists, attempt, async (list) => {
      if (!sameWalk(await walkAlone(list, { purpose: 'reconnect' }), list.survey.walk)) odd.add(list);
    });
  await walkEach();
  if (waits) await sleep(took).then(walkEach);
  else await inTurn(lists, attempt, (list) => tryCarrying(list, carried.get(list)));
  return [...odd].filter(({ survey }) => survey.state === 'still');
}

async function tryCarrying(driver: Driver, original: Request | undefined): Promise<void> {
  if (!original || !wentWrong(original)) return;
  const provoke = async (list: Driver): Promise<Request[]> => {
    const { request } = await insist(list, { purpose: 'control' });
    await list.connection.reconnect();
    return followFirstPage(list, request, 'carried');
  };
  requireListing(driver, await experiment(driver, { cause: 'carried', original, provoke }));
}
