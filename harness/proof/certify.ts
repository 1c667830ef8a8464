import { sum } from '../common/collections.js';
import { canonicalJson, stringsIn, valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { breachesOf } from '../schema/output-schema.js';
import { heldBy } from './calls.js';
import type { Claim, ClaimOf, Wire } from './claims.js';
import { hasWitness } from './counts.js';
import { bringsNothingNew } from './drift.js';
import { isLost, isTextLost } from './lost.js';
import { isOversize, isRangeWrong, isTotalWrong } from './miscounted.js';
import { isMisdirected } from './misdirected.js';
import { neverSkips } from './moves.js';
import { hasMoved, readingHolds } from './reading.js';
import { isRefused } from './refused.js';
import { isRepeated, isStuck } from './repeated.js';
import { replyOf, shows } from './replies.js';
import { isCutOff, isStranded } from './stranded.js';

/** These hold whatever the reader took for the items. */
const NEEDS_NO_ITEMS: Claim['kind'][] = ['broken', 'refused', 'served', 'spoiled', 'unfiltered link'];

/**
 * The checker. Inference proposes a failure of a tool, and this says whether the raw calls bear it out. It imports
 * nothing of inference, so a tool that was misread is not accused.
 */
export function isCertified(claim: Claim, wire: Wire): boolean {
  if (claim.kind !== 'broken' && !readingHolds(wire)) return false;
  if (!NEEDS_NO_ITEMS.includes(claim.kind) && !hasWitness(wire)) return false;
  switch (claim.kind) {
    case 'lost':
      return isLost(claim, wire);
    case 'lost text':
      return isTextLost(claim, wire);
    case 'repeated':
      return isRepeated(claim, wire);
    case 'stuck':
      return isStuck(claim, wire);
    case 'stranded':
      return isStranded(claim, wire);
    case 'misdirected':
      return isMisdirected(claim, wire);
    case 'refused':
      return isRefused(claim, wire);
    case 'oversize':
      return isOversize(claim, wire);
    case 'wrong total':
      return isTotalWrong(claim, wire);
    case 'wrong range':
      return isRangeWrong(claim, wire);
    case 'unfiltered':
      return isUnfiltered(claim, wire);
    case 'unfiltered link':
      return isLinkUnfiltered(claim);
    case 'cut':
      return isCutOff(claim, wire);
    case 'served':
      return isGarbageServed(claim, wire);
    case 'spoiled':
      return isSpoiled(claim, wire);
    case 'broken':
      return isBroken(claim, wire);
  }
}

/** A later page has an item, and a first page that reaches further than that place does not. */
function isUnfiltered({ item, walk, longerPage }: ClaimOf<'unfiltered'>, wire: Wire): boolean {
  const earlier = walk.slice(0, -1);
  const isStray = (mark: string): boolean => shows(walk.at(-1) as RawCall, mark) && !shows(longerPage, mark);
  const reachesFurther = earlier.length > 0 && sum(earlier, heldBy) < heldBy(longerPage);
  return reachesFurther && item.some(isStray) && neverSkips(walk, wire);
}

const isLinkUnfiltered = ({ call, link, value }: ClaimOf<'unfiltered link'>): boolean =>
  shows(call, link) &&
  stringsIn(call.args).includes(value) &&
  ![...new URLSearchParams(link.split('?')[1]).values()].includes(value) &&
  !link.includes(encodeURIComponent(value));

/** The argument takes the cursors that the tool hands out, and answers as it would to one. */
function isGarbageServed({ call }: ClaimOf<'served'>, wire: Wire): boolean {
  const name = call.positionPath?.at(-1) ?? '';
  return replyOf(call).isServed && (/cursor|token|after|marker/i.test(name) || hasMoved(wire));
}

/** No reply came, or an error, or one that breaks the tool's own schema. */
const isBroken = ({ call }: ClaimOf<'broken'>, { definition }: Wire): boolean =>
  !replyOf(call).isServed ||
  breachesOf(definition, valueAt(call.reply, 'result')).some(({ kind }) => kind === 'output-schema');

/** The very same first call has lost items that it had. */
const isSpoiled = ({ before: [earlier], after: [later] }: ClaimOf<'spoiled'>, wire: Wire): boolean =>
  earlier !== undefined &&
  later !== undefined &&
  canonicalJson(earlier.args) === canonicalJson(later.args) &&
  !bringsNothingNew(earlier, [later], wire);
