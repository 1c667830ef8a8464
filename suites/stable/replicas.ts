import { groupsOf } from '../../harness/common/collections.js';
import { count, quote } from '../../harness/common/text.js';
import { slipsIn } from '../../harness/history/changes.js';
import type { DisturbedWalk } from '../../harness/history/operations.js';
import { CROSSING_FAULTS_AS_PROOF, type CrossingFault, crossingFaultIn } from '../../harness/history/replicas.js';
import { isFinished, pageOf } from '../../harness/history/walk.js';
import { defineCheck, fail, inconclusive, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { replicas } from '../../harness/workloads/replicas.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, show, showPage, showProven } from '../exhibits.js';
import { needFinishedWalk } from '../needs.js';
import { describeSlip, describeSlips, evidenceOfSlip } from '../slips.js';

export const acrossReplicas = defineCheck({
  id: 'stable/replicas',
  requirement: 'A walk whose pages come from several replicas in turn gives the same items as from one.',
  verdicts:
    'Fails if such a walk is refused, or gives other items, three times in a row. Skipped without --replica, and where a cursor of a revision before 2026-07-28 already dies with its session.',
  basis: basis(
    'own',
    'guidelines',
    'Servers should provide stable cursors, and a load balancer may send each request to another instance.',
  ),
  impact: 'Behind a load balancer, clients lose or repeat items, and nothing reports an error.',
  advice: 'Give all replicas the same cursor key and the same sort order, and keep no cursors in memory.',
  needs: [survey, replicas],
  judge(history) {
    if (!history.terms.settings.replicas?.length) return skip('No replica was given with --replica.');
    const { state } = needFinishedWalk(history);
    if (state === 'unsteady') return skip('The walks differ even on one replica.');
    const crossed = history.disturbedWalks.filter(({ replica }) => replica !== undefined);
    const controls = history.disturbedWalks.filter(
      ({ walk }) =>
        walk.pages.some(({ request }) => request.actor === 'second session') ||
        (walk.ending.kind === 'broken' && walk.ending.request.actor === 'second session'),
    );
    const isProof = (some: DisturbedWalk[]): boolean =>
      some.length >= CROSSING_FAULTS_AS_PROOF &&
      some.slice(-CROSSING_FAULTS_AS_PROOF).every((each) => crossingFaultIn(history, each));

    const witness = groupsOf(crossed, ({ replica }) => replica)
      .find(isProof)
      ?.at(-1);
    if (witness && isProof(controls))
      return skip('A cursor already dies with its session on one replica, which this revision allows.');
    if (witness) return finding(witness, crossingFaultIn(history, witness) as CrossingFault);
    const whole = crossed.filter((each) => isFinished(each.walk) && !crossingFaultIn(history, each));
    if (whole.length === 0)
      return inconclusive('No walk between the replicas got to its end with the same items.', {
        proof: crossed
          .slice(-1)
          .map(({ walk: { ending } }) =>
            show('the request that failed', ending.kind === 'broken' ? ending.request : undefined),
          ),
      });
    return pass(`${count(whole.length, 'walk')} that took turns between the replicas gave the same items.`);
  },
});

function finding(disturbed: DisturbedWalk, fault: CrossingFault): Outcome {
  const { walk, replica } = disturbed;
  const steps = [`Walk the list, and send every other request to ${replica}.`];
  if (fault.kind === 'refused') {
    const { failure } = fault.charge;
    const [issuer, taker] = failure.actor === 'replica' ? ['main server', 'replica'] : ['replica', 'main server'];
    return fail(`The ${taker} does not take the cursor that the ${issuer} issued on page ${walk.pages.length}.`, {
      expected: `page ${walk.pages.length + 1}`,
      actual: describeAnswer(failure),
      steps,
      impact: 'Behind a load balancer, listing fails midway.',
      advice: 'Give all replicas the same cursor key, and keep no cursors in memory.',
      proof: [
        showPage(walk.pages.at(-1), failure.cursor, `, from the ${issuer}`),
        ...showProven(`its cursor, sent to the ${taker}`, fault.charge),
      ],
    });
  }
  if (fault.kind === 'slip') {
    return fail(`In a walk that takes turns between the replicas, ${describeSlip(fault.slip)}.`, {
      ...evidenceOfSlip(disturbed, fault.slip),
      actual: describeSlips(slipsIn(disturbed)),
      steps,
      advice:
        'Give all replicas the same data, and sort it by a unique key. Do not rely on the order of a hash map or a folder.',
    });
  }
  return fail(`The replica lists ${quote(fault.id)}, and the main server does not.`, {
    expected: 'the same items on every replica',
    actual: `${quote(fault.id)} on page ${pageOf(walk, fault.id).number}`,
    steps,
    advice: 'Give all replicas the same data.',
    proof: [showPage(pageOf(walk, fault.id), fault.id)],
  });
}
