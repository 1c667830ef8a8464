import { ServerError } from '../common/errors.js';
import { count } from '../common/text.js';
import { sleep } from '../common/time.js';
import { backgroundFor, provenFailureOf, wentWrong } from '../history/experiments.js';
import type { Purpose } from '../history/operations.js';
import {
  type Cause,
  type Experiment,
  type FailedRequest,
  isFailed,
  isServed,
  type Request,
  type Round,
} from '../history/operations.js';
import { persist } from '../paging/persist.js';
import type { Driver, PlannedRequest } from './driver.js';

export interface ExperimentPlan {
  cause: Cause;
  original: Request;
  /** Brings the suspected cause about once, and gives the requests that it would make fail. */
  provoke(list: Driver): Promise<Request[]>;
  steps?: string[];
  /** The rounds that may go well before the suspicion is dropped, for a cause that does not strike every time. */
  misses?: number;
}

/** Enough to prove a cause through the worst noise that a run can get through at all. */
const MOST_ROUNDS = 60;
/** After so many rounds in a row whose controls failed, the server is too busy to show anything. */
const MOST_VOID_ROUNDS = 6;
const LONGEST_REST_MS = 1000;
/** With pauses that double, so many failures in a row are not noise. */
const FEWEST_RECOVERY_TRIES = 7;

/** Repeats a failure alone, in turns with ordinary requests, until it is proven or turns out to be noise. */
export function experiment(driver: Driver, plan: ExperimentPlan): Promise<Experiment> {
  return driver.alone(async (list) => {
    const { cause, original, steps } = plan;
    const made: Experiment = {
      cause,
      original,
      steps,
      rounds: [],
      background: backgroundFor(list.history, cause, original),
    };
    list.history.experiments.push(made);
    let [misses, voidRounds, restMs] = [0, 0, 0];
    while (made.rounds.length < MOST_ROUNDS && voidRounds < MOST_VOID_ROUNDS && !provenFailureOf(made)) {
      if (restMs > 0) await sleep(restMs, list.settings.signal);
      const round: Round = { suspects: await plan.provoke(list), controls: [] };
      made.rounds.push(round);
      if (!round.suspects.some(wentWrong) && ++misses > (plan.misses ?? 0)) break;

      // An uneven number, so that the controls cannot fall in step with a rate limiter.
      const failure = await sendControls(list, round, round.suspects.length + (made.rounds.length % 2));
      voidRounds = failure ? voidRounds + 1 : 0;
      if (!failure) continue;
      const since = performance.now();
      made.outage = await recover(list, failure);
      if (made.outage) break;
      // Without a rest, a limiter would refuse the next suspect and let the control after it through.
      if (failure.answer.kind !== 'timeout')
        restMs = Math.min(LONGEST_REST_MS, Math.max(2 * restMs, performance.now() - since));
    }
    if (original.overlapped && !provenFailureOf(made)) list.connection.pacer.narrow();
    return made;
  });
}

async function sendControls(list: Driver, round: Round, amount: number): Promise<FailedRequest | undefined> {
  while (round.controls.length < amount) {
    const control = await list.send({ purpose: 'control', timeoutMs: patienceOf(list) });
    round.controls.push(control);
    if (isFailed(control)) return control;
  }
  return undefined;
}

/** Sends the first request again until it is served. Gives the last failure if that does not happen in time. */
export async function recover(list: Driver, failure: FailedRequest): Promise<FailedRequest | undefined> {
  const { connection, history, settings } = list;
  // One outage has been waited out in vain, so the next is not.
  const isExpected = !history.list.hasServed || history.events.some(({ kind }) => kind === 'outage');
  const deadline = performance.now() + (isExpected ? 0 : settings.timeout / 2);
  let latest = failure;
  for (let tries = 1, silences = 0; tries <= FEWEST_RECOVERY_TRIES || performance.now() < deadline; tries++) {
    if (latest.answer.kind === 'timeout' && ++silences > 1 && connection.endpoint.restartable)
      await connection.restart('stuck');
    if (silences > 3) break;
    if (tries > 1) await sleep(Math.min(2 ** (tries - 1), LONGEST_REST_MS), settings.signal);
    const request = await list.send({ purpose: 'recovery', timeoutMs: silences > 2 ? undefined : patienceOf(list) });
    if (!isFailed(request)) {
      if (tries > 1 && silences === 0) connection.pacer.slowDown();
      return undefined;
    }
    latest = request;
  }
  const { message, detail } = latest.answer;
  if (history.list.hasServed) history.events.push({ kind: 'outage', at: performance.now(), message, detail });
  return latest;
}

/** A repeat waits a twentieth of the time-out, and ten times as long as any answer of the list has taken. */
export function patienceOf({ history, settings: { timeout } }: Driver): number {
  const recent = history.requests
    .slice(-1000)
    .filter(({ answer }) => answer.kind === 'page' || answer.kind === 'refused');
  if (!recent.some(isServed)) return timeout;
  const slowest = Math.max(...recent.map(({ began, ended }) => ended - began));
  return Math.round(Math.min(timeout, Math.max(timeout / 20, 10 * slowest, SHORTEST_PATIENCE_MS)));
}

/** A busy machine can hold up any process for this long. */
const SHORTEST_PATIENCE_MS = 500;

/** The answer to a request, and the experiment that it took if the first one went wrong. */
export interface FinalAnswer {
  request: Request;
  experiment?: Experiment;
}

/** Sends a request, and again if it goes wrong, until it is answered or is shown to be the cause. */
export async function insist(list: Driver, planned: PlannedRequest): Promise<FinalAnswer> {
  const request = await list.send(planned);
  return wentWrong(request) ? retry(list, planned, request) : { request };
}

export async function retry(list: Driver, planned: PlannedRequest, original: FailedRequest): Promise<FinalAnswer> {
  // One silence has run its whole time, so the next ones need not.
  const timeoutMs = original.answer.kind === 'timeout' ? patienceOf(list) : planned.timeoutMs;
  const provoke = async (alone: Driver): Promise<Request[]> => [
    await alone.send({ ...planned, timeoutMs, inBurst: false }),
  ];
  const made = await experiment(list, { cause: 'request', original, provoke });
  const last = made.rounds.at(-1)?.suspects[0];
  return { request: last && !wentWrong(last) ? last : original, experiment: made };
}

/** Sends the cursor of a first page, if it has one. */
export async function followFirstPage(list: Driver, first: Request | undefined, purpose: Purpose): Promise<Request[]> {
  if (!first || !isServed(first) || first.answer.next === undefined) return [];
  return [await list.send({ purpose, cursor: first.answer.next, start: first.answer.ids.length })];
}

/** Ends the work on a list that is no longer answered. */
export function stoppedListing({ history }: Driver, { answer }: FailedRequest): ServerError {
  const served = count(history.requests.filter(isServed).length, 'page');
  const advice = 'If a quota or a rate limit is the cause, send less with --runs, or more slowly with --rate.';
  return new ServerError(
    `On ${history.list.label}, the server stopped listing after ${served}: it ${answer.message}.`,
    answer.detail ?? (answer.kind === 'down' ? undefined : advice),
  );
}

export function requireListing(list: Driver, made: Experiment | undefined): void {
  if (made?.outage) throw stoppedListing(list, made.outage);
}

/** Stands for the experiment on a failure that needs none. It proves nothing. */
export const untried = (original: Request): Experiment => ({
  cause: 'request',
  original,
  rounds: [],
  background: { sent: 0, failed: 0, grave: 0 },
});

/** For a request that the server may rightly refuse: the first answer that is not a passing failure. */
export async function sendThroughNoise(list: Driver, planned: PlannedRequest): Promise<Request> {
  let request: Request | undefined;
  await persist(async () => {
    request = await list.send(planned);
    return request.answer;
  }, list.settings.signal);
  return request as Request;
}
