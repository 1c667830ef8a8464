import type { History } from '../history/history.js';
import type { CheckId } from '../report/report.js';
import { eraOf, MODERN } from '../wire/revisions.js';
import { appliesTo, CannotJudge, type Check, isFinding, type Need, type Outcome, skip } from './check.js';

const STARVED = 'What the checks would find that the budget left out. To run them, raise --max-calls.';

/** One list, and how far the work on it got. */
export interface ListRecord {
  history: History;
  finished: Set<Need>;
  /** Why the work on it ended early. */
  haltedBy?: string;
  /** The workloads for which the calls ran out. */
  starved?: Set<Need>;
  /** A variation of a tool's query has only these checks. */
  only?: readonly Check[];
}

/** The outcome of each check that applies to a list, by id, with each cause reported once. */
export function judgeList(record: ListRecord, checks: readonly Check[]): Map<CheckId, Outcome> {
  const applying = (record.only ?? checks).filter((check) => appliesTo(check, record.history.list.kind));
  const outcomes = new Map(applying.map((check) => [check.id, outcomeOf(check, record)]));
  return new Map([...outcomes].map(([id, outcome]) => [id, withOneCause(id, outcome, outcomes)]));
}

function outcomeOf(
  check: Check,
  { history, finished, starved, haltedBy = 'the run ended early.' }: ListRecord,
): Outcome {
  if (check.era && check.era !== eraOf(history.terms.revision)) return skip(`Applies only to ${MODERN}.`);
  // Half a workload may lack the very request that would excuse what it has found.
  if (check.needs.some((workload) => starved?.has(workload)))
    return skip('Not run: the calls ran out.', { uncovered: STARVED });
  const outcome = judge(check, history);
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
  const claimed = [...outcomes]
    .filter(([, { explains }]) => isFinding(outcome.status) && explains?.includes(id))
    .map(([other]) => other);
  const cause = [...claimed, ...(outcome.explainedBy ?? [])].find((other) => {
    const status = outcomes.get(other)?.status;
    // A warning must not hide a failure.
    return status === 'fail' || (status === 'warn' && outcome.status !== 'fail');
  });
  return cause ? skip(`Has the same cause as ${cause}.`) : outcome;
}
