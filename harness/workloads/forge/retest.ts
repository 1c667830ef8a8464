import { isGrave, provenFailureOf, provenFailures, signatureOf, wentWrong } from '../../history/experiments.js';
import type { Experiment, FailedRequest, Forgery, Request } from '../../history/operations.js';
import { isWholeTimeout } from '../../wire/protocol/pacer.js';
import type { Driver } from '../driver.js';
import { patienceOf, retry } from '../experiment.js';
import type { Forgeries } from './forgeries.js';
import { forgedRequest } from './sending.js';
import { shrinkForgery } from './shrinking.js';

/** A server that keeps dying at no request of ours dies of an earlier one, which `traceHarm` looks for. */
const MOST_STRAY_DEATHS = 2;

/**
 * Sends the forgeries that went wrong or were held back, alone, until each has an answer or its way of
 * failing is proven. `sent` grows by those held back. True if a cursor crashes or hangs the server.
 */
export async function retest(
  driver: Driver,
  siblings: Driver[],
  forgeries: Forgery[],
  sent: Request[],
  all: Forgeries,
): Promise<boolean> {
  const first = new Map(sent.map((request) => [request.forgery, request]));
  const failed = sent.filter(wentWrong);
  const heldBack = forgeries.filter((forgery) => !first.has(forgery));
  if (failed.length + heldBack.length === 0) return false;

  return driver.alone(async (list) => {
    const proven = new Set<string>();
    const harmfulKinds = new Set<Forgery['kind']>();
    let strayDeaths = 0;
    for (const forgery of [...inOrderOfSuspicion(failed, forgeries), ...heldBack]) {
      if (harmfulKinds.has(forgery.kind)) continue;
      let request = first.get(forgery);
      // Once a cursor is proven to hang the server, no other needs a whole time-out to show the same.
      const isProne = siblings.some(hasHung);
      if (!request || (harmfulKinds.size > 0 && isGrave(request)) || (!isProne && wasHurried(list, request))) {
        request = await list.send(forgedRequest(forgery, isProne ? patienceOf(list) : undefined));
        sent.push(request);
      }
      if (!wentWrong(request) || proven.has(`${forgery.kind} ${signatureOf(request)}`)) continue;
      if (harmfulKinds.size > 0 && isGrave(request)) {
        harmfulKinds.add(forgery.kind);
        continue;
      }

      const { experiment } = await retry(list, forgedRequest(forgery), request);
      const charge = experiment && provenFailureOf(experiment);
      if (experiment?.outage) break;
      if (!charge && diedAlone(request, experiment) && ++strayDeaths === MOST_STRAY_DEATHS) break;
      if (!charge) continue;
      proven.add(`${forgery.kind} ${signatureOf(charge)}`);
      if (!isGrave(charge)) continue;
      harmfulKinds.add(forgery.kind);
      if (charge.answer.kind === 'timeout' || !list.connection.endpoint.restartable) break;
      await shrinkForgery(list, forgery, all, ({ answer }) => answer.kind === 'down');
    }
    return harmfulKinds.size > 0;
  });
}

/**
 * A crash takes every request in flight with it, and the first one sent is the likeliest cause. For any
 * other failure the shortest cursor is the best witness.
 */
function inOrderOfSuspicion(failed: FailedRequest[], forgeries: Forgery[]): Forgery[] {
  const rank = (request: FailedRequest): number =>
    isGrave(request) ? forgeries.indexOf(request.forgery as Forgery) - forgeries.length : String(request.cursor).length;
  return failed.toSorted((a, b) => rank(a) - rank(b)).map(({ forgery }) => forgery as Forgery);
}

function diedAlone(original: Request, experiment: Experiment | undefined): boolean {
  const tries = [original, ...(experiment?.rounds.flatMap(({ suspects }) => suspects) ?? [])];
  return tries.some(({ answer, overlapped }) => answer.kind === 'down' && !overlapped);
}

const hasHung = ({ history }: Driver): boolean =>
  provenFailures(history, 'request').some(({ failure }) => failure.forgery && failure.answer.kind === 'timeout');

const wasHurried = ({ settings }: Driver, { answer, began, ended }: Request): boolean =>
  answer.kind === 'timeout' && !isWholeTimeout(ended - began, settings);
