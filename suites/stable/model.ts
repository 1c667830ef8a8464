import { CannotJudge, type Outcome, skip } from '../../harness/runner/check.js';
import type { Subject } from '../../harness/runner/subject.js';
import type { Violation } from '../../harness/stability/play.js';
import { type Stability, stabilityOf } from '../../harness/stability/search.js';
import { needFinishedWalk, needPaging, neverStill } from '../needs.js';

/** The result of the model-based search, which `stable/replay` and `stable/concurrent` share. */
export async function needStability(list: Subject): Promise<Stability> {
  await needPaging(list);
  const stability = await stabilityOf(list);
  if (stability.cases > 0) return stability;
  const { state } = await needFinishedWalk(list);
  // A change may have left a single page.
  await needPaging(list);
  throw new CannotJudge(
    state === 'flickering' ? skip('Items come and go between walks, so no walk can be the model.') : neverStill(list),
  );
}

export function evidenceFor({ expected, actual, steps, exchanges }: Violation): Omit<Outcome, 'status' | 'message'> {
  return { expected, actual, steps, exchanges, explainedBy: ['walk/no-duplicates'] };
}
