import { groupsOf, smallest, sum } from '../common/collections.js';
import type { History } from './history.js';
import type { Cause, Experiment, Round, Tally } from './operations.js';
import { type FailedRequest, isFailed, type Request } from './operations.js';

/** The chance that we accept of blaming a cause for noise. A run holds up to some hundreds of experiments. */
const SIGNIFICANCE = 1e-6;
/**
 * A crash, a silence or a new process is slow to bring about, and noise does not answer -32602. On a
 * server that has shown no such noise, this many in a row are proof.
 */
const PLAIN_REPEATS = 3;
const INVALID_PARAMS = -32602;

/** A forged cursor may be refused in due form. Any other must be served. */
export const wentWrong = (request: Request): request is FailedRequest =>
  isFailed(request) && !(request.forgery && request.answer.isProper);

export const isGrave = ({ answer: { kind } }: Request): boolean => kind === 'down' || kind === 'timeout';

/** Equal for two failures of one kind. Wording plays no part. */
export const signatureOf = ({ answer, httpStatus }: FailedRequest): string =>
  `${answer.kind} ${answer.code ?? httpStatus ?? ''}`;

/** The failure that an experiment proves to follow its cause. Undefined if noise could account for it. */
export function provenFailureOf({ rounds, background }: Experiment): FailedRequest | undefined {
  const grave = rounds.map(graveFailureIn);
  if (background.grave === 0 && grave.length >= PLAIN_REPEATS && grave.every(Boolean)) return grave.at(-1);

  const codes = rounds.map(
    ({ suspects, controls }) =>
      !controls.some(isFailed) && suspects.filter(wentWrong).find(({ answer }) => answer.code === INVALID_PARAMS),
  );
  if (background.failed === 0 && codes.length >= PLAIN_REPEATS && codes.every(Boolean))
    return codes.at(-1) || undefined;

  // Where a control fails too, the round says nothing about the cause.
  const suspects = rounds.filter(({ controls }) => !controls.some(isFailed)).flatMap((round) => round.suspects);
  const controls = rounds.flatMap((round) => round.controls);
  const kinds = groupsOf(suspects.filter(wentWrong), signatureOf);
  const commonest = smallest(kinds, ({ length }) => -length);
  if (!commonest) return undefined;
  const chance = chanceOfSoUneven(
    { sent: suspects.length, failed: commonest.length },
    { sent: background.sent + controls.length, failed: background.failed + controls.filter(isFailed).length },
  );
  return chance < SIGNIFICANCE ? commonest.at(-1) : undefined;
}

/** A process that ends just after its reply shows only in the next request. */
function graveFailureIn({ suspects, controls: [control] }: Round): FailedRequest | undefined {
  const failures = suspects.filter(isFailed);
  const [dropped] = failures.filter(({ answer }) => answer.kind === 'lost');
  const crash = dropped && control?.answer.kind === 'down' ? { ...dropped, answer: control.answer } : undefined;
  return failures.find(isGrave) ?? crash;
}

/** Fisher's exact test: the chance that, were failures blind, so many of them would fall on the suspects. */
export function chanceOfSoUneven(suspects: Omit<Tally, 'grave'>, ordinary: Omit<Tally, 'grave'>): number {
  const [sent, failed] = [suspects.sent + ordinary.sent, suspects.failed + ordinary.failed];
  let chance = 0;
  for (let hits = suspects.failed; hits <= Math.min(failed, suspects.sent); hits++) {
    chance += Math.exp(
      logChoose(failed, hits) + logChoose(sent - failed, suspects.sent - hits) - logChoose(sent, suspects.sent),
    );
  }
  return chance;
}

function logChoose(n: number, k: number): number {
  let total = 0;
  for (let step = 1; step <= k; step++) total += Math.log((n - k + step) / step);
  return total;
}

/** The ordinary requests so far that are free of the cause, and so show the noise. */
export function backgroundFor({ requests, experiments }: History, cause: Cause, original: Request): Tally {
  const proven = experiments.filter(provenFailureOf);
  const explained = new Set([
    original,
    ...proven.flatMap((each) => [each.original, ...each.rounds.flatMap((round) => round.suspects)]),
  ]);
  const isFree = ({ overlapped, cursor }: Request): boolean =>
    cause === 'overlap' ? !overlapped : cause !== 'any cursor' || cursor === undefined;
  const ordinary = requests.filter(
    (request) =>
      (request.purpose === 'walk' || request.purpose === 'control') && isFree(request) && !explained.has(request),
  );
  const failures = ordinary.filter(isFailed);
  return {
    sent: ordinary.length,
    failed: failures.length,
    grave: sum(failures, (request) => Number(isGrave(request) && !request.overlapped && request.purpose === 'walk')),
  };
}

export interface ProvenFailure {
  experiment: Experiment;
  failure: FailedRequest;
  /** An ordinary request that was served after it. */
  control?: Request;
}

/** The proven experiments of one cause. */
export function provenFailures({ experiments }: History, cause: Cause): ProvenFailure[] {
  return experiments.flatMap((experiment) => {
    const failure = experiment.cause === cause && provenFailureOf(experiment);
    return failure
      ? [{ experiment, failure, control: experiment.rounds.at(-1)?.controls.find((each) => !isFailed(each)) }]
      : [];
  });
}
