import { smallest } from '../../harness/common/collections.js';
import { count, quote } from '../../harness/common/text.js';
import { formatOf } from '../../harness/history/cursors.js';
import { type Damage, damageOf } from '../../harness/history/damage.js';
import { isGrave } from '../../harness/history/experiments.js';
import type { History } from '../../harness/history/history.js';
import type { FailedRequest, HarmTest, Request } from '../../harness/history/operations.js';
import { isFailed } from '../../harness/history/operations.js';
import type { Charge } from '../../harness/history/raw-calls.js';
import { defineCheck, fail, inconclusive, type Outcome, pass } from '../../harness/runner/check.js';
import { forge } from '../../harness/workloads/forge/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, show, showProven } from '../exhibits.js';
import { callsOf } from '../losses.js';
import { needPages } from '../needs.js';
import { casesAmong, forgedFailures, needTrials, plainest, type Trial } from './trials.js';

const VERBS = {
  crash: 'brings down',
  hang: 'hangs',
  garble: 'garbles the reply of',
  stop: 'stops all listing on',
  spoil: 'spoils the list of',
};
const KINDS = { down: 'crash', timeout: 'hang', unreadable: 'garble' } as const;
const ADVICE = {
  hang: 'Make sure that every path through the handler answers, also the one on which decoding fails.',
  spoil: 'Change no state while decoding a cursor, and give back whatever the request took, also when it fails.',
};
const EXPECTED = 'an error, and a server that lists as before';
const LAST_CURSORS = 5;

export const survives = defineCheck({
  id: 'forged/survives',
  requirement: 'No cursor crashes the server, hangs it, or spoils later listing.',
  verdicts:
    'Fails if any forged cursor does so, "" and null included. A server that we started is restarted, and the run goes on.',
  basis: basis('SHOULD', 'guidelines', 'Servers should handle invalid cursors gracefully.'),
  impact: 'One bad request from any client takes the server away from all of them.',
  advice: 'Check the type and length of the cursor first, catch decoding errors, and change no state while decoding.',
  needs: [survey, forge],
  judge(history) {
    const trials = needTrials(history);
    const finding = byOneCursor(history, trials) ?? byLastingDamage(history);
    if (finding) return finding;
    const [doubt] = damageIn(history, 'recheck');
    if (doubt)
      return inconclusive(`After forging, ${doubt.effect}, and no control can show why. With --start we could tell.`, {
        proof: [show('an ordinary request', doubt.shownBy)],
      });
    const [wear] = damageIn(history, 'control');
    if (wear && wear.kind !== 'spoil')
      return inconclusive(`The server also fails after as many ordinary requests: ${wear.effect}.`, {
        proof: [show('an ordinary request', wear.shownBy)],
      });
    return pass(`The server still lists properly after ${count(casesAmong(trials), 'forged cursor')}.`);
  },
});

const testsIn = ({ harmTests }: History, role: HarmTest['role']): HarmTest[] =>
  harmTests.filter((test) => test.role === role);

const damageIn = (history: History, role: HarmTest['role']): Damage[] =>
  testsIn(history, role).flatMap((test) => damageOf(history, test) ?? []);

/** The cursor's own request crashes the server or is never answered, each time, and ordinary ones are served in between. */
function byOneCursor(history: History, trials: Trial[]): Outcome | undefined {
  const charge = forgedFailures(history).find(({ failure }) => failure.answer.kind in KINDS);
  if (!charge) return undefined;
  const { failure } = charge;
  const shrunk = trials.filter(
    ({ began, answer, forgery, overlapped }) =>
      began > failure.ended && answer.kind === 'down' && !overlapped && forgery.kind === failure.forgery?.kind,
  );
  const witness = plainest([failure, ...shrunk]) as FailedRequest;
  const kind = KINDS[failure.answer.kind as keyof typeof KINDS];

  // A forged cursor can land on the very page at which the walk broke off.
  const { walk } = needPages(history);
  const mayBePosition = failure.forgery?.kind === 'edit' || formatOf(walk)?.encoding.name === 'plain';
  const isSameFault = mayBePosition && walk.ending.kind === 'broken' && walk.ending.request.answer.kind !== 'refused';
  return fail(`The cursor ${quote(witness.cursor)} ${VERBS[kind]} the server.`, {
    expected: EXPECTED,
    actual: describeAnswer(
      kind === 'hang' && isGrave(charge.experiment.original) ? charge.experiment.original : witness,
    ),
    impact:
      kind === 'crash'
        ? undefined
        : 'A client with a stale or damaged cursor gets no answer that it can use, so it cannot start again.',
    advice: kind === 'hang' ? ADVICE.hang : undefined,
    proof: showProven('the forged cursor', { ...charge, failure: witness }),
    charges: () => [{ kind: 'broken', call: witness }],
    explainedBy: isSameFault ? ['walk/cursor-accepted'] : [],
  });
}

/**
 * The server is worse afterwards, and no control is. That must come twice on fresh processes. Where it
 * cannot, it must last; and if it is only errors, which a quota also gives, there must have been a control.
 */
function byLastingDamage(history: History): Outcome | undefined {
  const isDamaged = (harmTest: HarmTest): boolean => damageOf(history, harmTest) !== undefined;
  const controls = testsIn(history, 'control');
  if (controls.some(isDamaged)) return undefined;
  const repeats = testsIn(history, 'repeat').filter(isDamaged);
  // After a restart, only spoiled data can be left of what the cursors did.
  const lasting = testsIn(history, 'recheck').find((each) =>
    history.terms.isRestartable ? damageOf(history, each)?.kind === 'spoil' : isDamaged(each),
  );
  const harmTest =
    repeats.length >= 2 && controls.length > 0 ? smallest(repeats.toReversed(), ({ sent }) => sent.length) : lasting;
  const damage = harmTest && damageOf(history, harmTest);
  if (!damage || (harmTest === lasting && controls.length === 0 && (damage.kind === 'stop' || damage.kind === 'hang')))
    return undefined;

  const sent = harmTest === lasting ? suspectsAmong(harmTest.sent) : harmTest.sent;
  const verb = VERBS[damage.kind];
  const cursors = sent.map(({ cursor }) => quote(cursor)).join(', ');
  const several =
    harmTest === lasting
      ? `A forged cursor ${verb} the server. The last sent: ${cursors}.${history.terms.isRestartable ? '' : ' With --start we could find the one.'}`
      : `A run of ${count(sent.length, 'forged cursor')} ${verb} the server, though no single one does.`;
  return fail(harmTest.sent.length === 1 ? `The cursor ${cursors} ${verb} the server.` : several, {
    expected: EXPECTED,
    actual: [damage.effect, damage.detail].filter(Boolean).join('\n'),
    impact: damage.kind === 'spoil' ? 'One bad request from any client gives all of them a wrong list.' : undefined,
    advice: damage.kind === 'crash' ? undefined : ADVICE.spoil,
    charges: () => [
      ...[...harmTest.sent, ...(damage.shownBy ? [damage.shownBy] : [])]
        .filter(isFailed)
        .filter((call) => !call.forgery || isGrave(call))
        .map((call): Charge => ({ kind: 'broken', call })),
      ...(damage.kind === 'crash' || damage.kind === 'hang'
        ? history.requests
            .filter(isGrave)
            .slice(-1)
            .map((call): Charge => ({ kind: 'broken', call }))
        : []),
      { kind: 'spoiled', before: callsOf(harmTest.before), after: callsOf(harmTest.after) },
    ],
    proof: [
      ...sent.slice(-LAST_CURSORS).map((request) => show('a forged cursor', request)),
      show('an ordinary request afterwards', damage.shownBy),
    ],
  });
}

/** The first to go unanswered, or else the last that were sent. */
function suspectsAmong(sent: Request[]): Request[] {
  const unanswered = sent.filter(({ answer }) => answer.kind !== 'page' && answer.kind !== 'refused');
  return unanswered.length > 0 ? unanswered.slice(0, LAST_CURSORS) : sent.slice(-LAST_CURSORS);
}
