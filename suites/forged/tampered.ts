import type { Campaign } from '../../harness/forging/campaign.js';
import { confirm, describeAnswer, type Trial } from '../../harness/forging/trial.js';
import { idsOn, type Walk } from '../../harness/history/walk.js';
import { defineCheck, fail, type Outcome, pass, warn } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needCampaign, needPaging } from '../needs.js';
import { needAnswered, servedLikeGarbage } from './answered.js';

const RESTARTS_AS_PROOF = 5;

export const tampered = defineCheck({
  id: 'forged/tampered',
  stage: 'forge',
  requirement: 'An edited cursor that names no position is an error. With --sealed-cursors, every edited cursor is.',
  verdicts:
    'Warns if a negative, fractional or wrongly typed position is served, or one past the end gets more than an empty last page. With --sealed-cursors, fails on any edit that is served.',
  basis: basis('SHOULD', 'errors', 'Invalid cursors should result in an error with code -32602.'),
  impact: 'A negative or fractional offset slices the list in odd ways, and can send a client into a loop.',
  advice: 'After decoding, check that the position is a whole number in range. To make cursors unforgeable, sign them.',
  async run(list) {
    await needPaging(list);
    const campaign = await needCampaign(list);
    const answered = needAnswered(campaign, 'edit');
    const served = answered.filter((trial) => isServedForgery(campaign.walk, trial));
    // A plain offset or page number is the caller's to choose, so it cannot be sealed.
    const sealed = list.settings.sealedCursors && (list.tool?.style ?? 'cursor') === 'cursor';
    const restarts = restartsOnUnknown(campaign, served);
    const isFault = (trial: Trial): boolean =>
      isServedForgery(campaign.walk, trial) && (sealed || restarts || namesNoPosition(trial));

    // A fault of its own comes before one that garbage shows too.
    const trials = served.toSorted(
      (a, b) => Number(servedLikeGarbage(campaign, a)) - Number(servedLikeGarbage(campaign, b)),
    );
    const trial = await confirm(list, { trials }, isFault);
    if (trial) return finding(campaign, trial, sealed ? fail : warn);
    const note = served.length > 0 ? ` It served ${served.length} as positions: its cursors can be guessed.` : '';
    return pass(`The server handled ${count(answered.length, 'edited cursor')}.${note}`);
  },
});

/** An edit that gets its original's page is another spelling of that cursor, and no forgery. */
function isServedForgery(walk: Walk, { forgery: { edit }, answer }: Trial): boolean {
  if (answer.kind !== 'page' || !edit) return false;
  if (!edit.original) return true;
  const own = idsOn(walk, edit.original);
  const sameStart =
    answer.first === own[0] ||
    (answer.count === own.length && own.includes(answer.first as string) && edit.names === 'unknown');
  return !sameStart;
}

function namesNoPosition({ forgery: { edit }, answer }: Trial): boolean {
  if (answer.kind !== 'page') return false;
  return edit?.names === 'nowhere' || (edit?.names === 'past-the-end' && (answer.count > 0 || answer.hasNext));
}

/** If every damaged handle gets page 1, the server starts over on any that it does not know. */
function restartsOnUnknown({ format, walk, trials }: Campaign, served: Trial[]): boolean {
  if (trials.some(({ forgery, answer }) => forgery.kind === 'garbage' && answer.kind === 'page')) return false;
  const restarted = ({ answer }: Trial): boolean =>
    answer.kind === 'page' && answer.count > 0 && answer.first === walk.items.at(0);
  return format?.content === 'opaque' && served.length >= RESTARTS_AS_PROOF && served.every(restarted);
}

function finding(campaign: Campaign, trial: Trial, status: typeof warn): Outcome {
  const { forgery, answer } = trial;
  const { how, original, names } = forgery.edit ?? {};
  const origin = original ? `is that of page ${original.number} ${how}` : `is one ${how}`;
  const subject =
    typeof forgery.cursor === 'number'
      ? `The position ${forgery.cursor} is served.`
      : `The cursor ${quote(forgery.cursor)} is served, though it ${origin}.`;
  return status(subject, {
    expected: names === 'past-the-end' && status === warn ? 'an error, or an empty last page' : 'an error',
    actual: describeAnswer(answer),
    exchanges: [answer.exchange],
    explainedBy: servedLikeGarbage(campaign, trial) ? ['forged/rejected'] : [],
    needsOtherLists: !original,
  });
}
