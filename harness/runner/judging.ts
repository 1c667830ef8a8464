import type { ServerError } from '../common/errors.js';
import type { History } from '../history/history.js';
import { isAnyCertified } from '../history/raw-calls.js';
import type { CheckId } from '../report/report.js';
import { eraOf, MODERN } from '../wire/revisions.js';
import { appliesTo, CannotJudge, type Check, inconclusive, isFinding, type Need, type Outcome, skip } from './check.js';

/** These have proofs of their own, and need no certificate. */
const OWN_PROOF = /^(walk\/page-bytes$|(plan|baseline|change|scope|stable)\/)/;

/** These hold one of our walks against another, so a walk that was misread can fail them. */
const COMPARES_WALKS = /^stable\//;

/** One list, and how far the work on it got. */
export interface ListRecord {
  history: History;
  finished: Set<Need>;
  /** Why the work on it ended early. */
  haltedBy?: string;
  halt?: ServerError;
  /** The workloads for which the calls ran out. */
  starved?: Set<Need>;
  /** A variation of a tool's query has only these checks. */
  only?: readonly Check[];
}

/** The outcome of each check that applies to a list, by id, with each cause reported once. */
export function judgeList(record: ListRecord, checks: readonly Check[]): Map<CheckId, Outcome> {
  const applying = (record.only ?? checks).filter((check) => appliesTo(check, record.history.list.kind));
  const outcomes = new Map(
    applying.map((check) => [check.id, certified(check.id, outcomeOf(check, record), record.history)]),
  );
  const mayBeMisread = [...outcomes.values()].some(({ uncertified }) => uncertified);
  for (const [id, outcome] of outcomes)
    if (mayBeMisread && outcome.status === 'fail' && COMPARES_WALKS.test(id))
      outcomes.set(id, doubted(outcome, record.history));
  return new Map([...outcomes].map(([id, outcome]) => [id, withOneCause(id, outcome, outcomes)]));
}

/** The one place in which a tool's failure is let through. */
function certified(id: CheckId, outcome: Outcome, history: History): Outcome {
  const { tool } = history.list;
  if (outcome.status !== 'fail' || !tool || OWN_PROOF.test(id) || isAnyCertified(history, outcome.charges?.() ?? []))
    return outcome;
  const other = outcome.otherwise?.();
  return other?.status === 'fail' ? certified(id, other, history) : doubted(outcome, history);
}

/** For a tool that nobody named, doubt is a row of the coverage. */
function doubted(outcome: Outcome, history: History): Outcome {
  const { tool } = history.list;
  const uncertified = `The raw replies do not prove what we read (${outcome.message.replace(/\.$/, '')}), so the tool may have been misread.`;
  const advice = `We read it as: ${tool?.convention}. Correct that with --tool-paging.`;
  const isNamed = history.terms.settings.tools?.some(({ name }) => name === tool?.name);
  return isNamed
    ? inconclusive(uncertified, { uncertified, advice, proof: outcome.proof })
    : skip(uncertified, { uncertified: `${uncertified} ${advice}` });
}

export const isStarvedOf = ({ needs, takesPart }: Check, { starved }: ListRecord): boolean =>
  needs.slice(0, takesPart ? -1 : undefined).some((workload) => starved?.has(workload));

function outcomeOf(check: Check, record: ListRecord): Outcome {
  const { history, finished, starved, haltedBy = 'the run ended early.' } = record;
  if (check.era && check.era !== eraOf(history.terms.revision)) return skip(`Applies only to ${MODERN}.`);
  // Half a workload may lack the very request that would excuse what it has found.
  const ranOut = (): Outcome =>
    skip('Not run: the calls ran out.', {
      uncovered: `What the checks would find that the budget left out. ${history.terms.settings.toolCalls.adviceFor('all')}`,
    });
  if (isStarvedOf(check, record)) return ranOut();
  const outcome = judge(check, history);
  if (!isFinding(outcome.status) && check.needs.some((workload) => starved?.has(workload))) return ranOut();
  // What was found before the work ended still stands, but nothing passes on half of it.
  const stands = isFinding(outcome.status) || check.needs.every((workload) => finished.has(workload));
  return stands ? outcome : skip(`Not run: ${haltedBy}`);
}

export function judge(check: Check, history: History): Outcome {
  try {
    return check.judge(history);
  } catch (error) {
    if (error instanceof CannotJudge) return error.outcome;
    throw error;
  }
}

function withOneCause(id: CheckId, outcome: Outcome, outcomes: Map<CheckId, Outcome>): Outcome {
  const isOpen = isFinding(outcome.status) || outcome.uncertified !== undefined;
  const explaining = [...outcomes].find(
    ([, other]) => isOpen && isFinding(other.status) && other.explains?.includes(id),
  )?.[0];
  // A warning must not hide a failure. What could not be certified is most likely an echo of what could.
  const suspects = outcome.uncertified
    ? [...outcomes.keys()].filter((other) => /^(walk|tool)\//.test(other) && outcomes.get(other)?.status === 'fail')
    : (outcome.explainedBy ?? []);
  const cause =
    explaining ??
    suspects.find((other) => {
      const status = outcomes.get(other)?.status;
      return status === 'fail' || (status === 'warn' && outcome.status !== 'fail');
    });
  return cause ? skip(`Has the same cause as ${cause}.`) : outcome;
}
