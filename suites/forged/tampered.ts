import { count, quote } from '../../harness/common/text.js';
import { formatOf } from '../../harness/history/cursors.js';
import type { History } from '../../harness/history/history.js';
import { isServed, type Walk } from '../../harness/history/operations.js';
import { defineCheck, fail, type Outcome, pass, warn } from '../../harness/runner/check.js';
import { forge } from '../../harness/workloads/forge/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, show } from '../exhibits.js';
import { needPaging } from '../needs.js';
import { casesAmong, isServedLikeGarbage, needAnswered, needTrials, plainest, type Trial } from './trials.js';

/** One edit may land on page 1 by being a real position. So many cannot. */
const RESTARTS_AS_PROOF = 5;

export const tampered = defineCheck({
  id: 'forged/tampered',
  requirement: 'An edited cursor that names no position is an error. With --sealed-cursors, every edited cursor is.',
  verdicts:
    'Warns if a negative, fractional or wrongly typed position is served, or one past the end gets more than an empty last page. With --sealed-cursors, fails on any edit that is served.',
  basis: basis('SHOULD', 'errors', 'Invalid cursors should result in an error with code -32602.'),
  impact: 'A negative or fractional offset slices the list in odd ways, and can send a client into a loop.',
  advice: 'After decoding, check that the position is a whole number in range. To make cursors unforgeable, sign them.',
  needs: [survey, forge],
  judge(history) {
    const { walk, state } = needPaging(history);
    // A plain offset or page number is the caller's to choose, so it cannot be sealed.
    const isSealed = history.terms.settings.sealedCursors === true && history.list.position === 'cursor';
    const served = needTrials(history).filter((trial) => isServedForgery(history, walk, trial, state === 'still'));
    const restarts = restartsOnUnknown(history, walk, served);
    const isFault = (trial: Trial): boolean =>
      served.includes(trial) && (isSealed || restarts || namesNoPosition(trial));
    const answered = needAnswered(history, 'edit', isFault);

    // A fault of its own comes before one that garbage shows too.
    const faults = answered.filter(isFault);
    const own = faults.filter((each) => !isServedLikeGarbage(history, each));
    const trial = plainest(own.filter(({ forgery }) => forgery.original)) ?? plainest(own) ?? plainest(faults);
    // A position past the end may rightly be served, and a race can then fill its page with another request's items.
    const mayBeRace = !isSealed && faults.every((each) => each.overlapped && each.forgery.names === 'past-the-end');
    if (trial) return finding(history, trial, isSealed, mayBeRace);
    const note = served.length > 0 ? ` It served ${casesAmong(served)} as positions: its cursors can be guessed.` : '';
    return pass(`The server handled ${count(casesAmong(answered), 'edited cursor')}.${note}`);
  },
});

/** An edit that gets its original's page is another spelling of that cursor, and no forgery. */
function isServedForgery(
  { requests }: History,
  walk: Walk,
  { forgery: { kind, original, names }, answer }: Trial,
  isStill: boolean,
): boolean {
  if (answer.kind !== 'page' || kind !== 'edit') return false;
  if (!original) return true;
  const [first] = answer.ids;
  const own = requests
    .filter(isServed)
    .filter(({ cursor }) => cursor === original.cursor)
    .map((request) => request.answer.ids);
  const isOwn = (ids: string[]): boolean =>
    first === ids[0] ||
    (names === 'unknown' && ids.includes(first as string) && (!isStill || ids.length === answer.ids.length));
  return ![walk.items.slice(original.start, original.start + original.count), ...own].some(isOwn);
}

function namesNoPosition({ forgery: { names }, answer }: Trial): boolean {
  if (answer.kind !== 'page') return false;
  return names === 'nowhere' || (names === 'past-the-end' && (answer.ids.length > 0 || answer.next !== undefined));
}

/** If every damaged handle gets page 1, the server starts over on any that it does not know. */
function restartsOnUnknown({ requests }: History, walk: Walk, served: Trial[]): boolean {
  if (requests.some((request) => request.forgery?.kind === 'garbage' && isServed(request))) return false;
  const restarted = ({ answer }: Trial): boolean =>
    answer.kind === 'page' && answer.ids.length > 0 && answer.ids[0] === walk.items.at(0);
  return formatOf(walk)?.content === 'opaque' && served.length >= RESTARTS_AS_PROOF && served.every(restarted);
}

function finding(history: History, trial: Trial, isSealed: boolean, mayBeRace: boolean): Outcome {
  const { cursor, how, original, names } = trial.forgery;
  const origin = original ? `is that of page ${original.number} ${how}` : `is one ${how}`;
  const message =
    typeof cursor === 'number'
      ? `The ${history.list.position} ${cursor} is served.`
      : `The cursor ${quote(cursor)} is served, though it ${origin}.`;
  const advice = isSealed
    ? 'Sign each cursor, with the name of its list, and refuse any whose signature does not match.'
    : typeof cursor === 'number'
      ? 'Declare the argument as an integer with a minimum, and refuse any other value with isError: true.'
      : names === 'unknown'
        ? 'Refuse a cursor that you do not know. Do not start over in silence.'
        : undefined;
  const impact = isSealed
    ? 'A caller can make up cursors, and so reach whatever they can name.'
    : names === 'nowhere'
      ? undefined
      : 'A stale or damaged position silently gets other items, so the caller sees repeats or goes round in a loop.';
  return (isSealed ? fail : warn)(message, {
    impact,
    charges: () => [{ kind: 'served', call: trial }],
    minor: (!isSealed && names === 'nowhere' && typeof cursor === 'number') || undefined,
    expected: names === 'past-the-end' && !isSealed ? 'an error, or an empty last page' : 'an error',
    actual: describeAnswer(trial),
    advice,
    proof: [show('the edited cursor', trial)],
    explainedBy: isServedLikeGarbage(history, trial) ? ['forged/rejected'] : mayBeRace ? ['stable/concurrent'] : [],
    needsOtherLists: !original,
  });
}
