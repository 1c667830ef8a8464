import { groupsOf, remembered, sum } from '../common/collections.js';
import type { RawCall } from '../paging/raw-call.js';
import { heldBy, idsOf, isRange, pagesOf, sizesAskedBy } from './calls.js';
import type { Wire } from './claims.js';
import { type Counter, countersIn, hasSizeWorked, leadOverSize, READER, sizedIn, sizedPagesOf } from './counters.js';
import { isChunkAField } from './tallies.js';

// The reader's count is believed only where something in the raw replies agrees with it.

/** On pages that hold so many of the items, a counter must agree with the reader. */
const STEADY_SHARE = 0.7;
/** A last page may end in so many lines that no other page has. */
export const CLOSING_LINES = 3;
/** Lines have more characters than this. */
const SHORTEST_LINE = 4;

const varies = (count: Counter['count'], pages: RawCall[]): boolean => new Set(pages.map(count)).size > 1;

/**
 * Where a raw counter follows the size, the reader must follow it alike. The end of a range is ambiguous, so there one must.
 * Rules between items are one fewer than they are.
 */
function witnessesBySize(wire: Wire): Counter[] {
  const lead = Math.max(...sizedIn(wire).map((counter) => leadOverSize(counter, wire) as number));
  const mostOf = ({ count }: Counter): number => Math.max(...sizedPagesOf(wire).map(count));
  const raw = sizedIn(wire).filter((counter) => counter !== READER);
  const alike = raw.filter(
    (counter) =>
      leadOverSize(counter, wire) === lead &&
      Math.abs(mostOf(counter) - mostOf(READER)) <= (/array|objects/.test(counter.kind) ? 0 : CLOSING_LINES),
  );
  if (
    leadOverSize(READER, wire) !== lead ||
    (alike.length === 0 && (raw.length > 0 || sizedPagesOf(wire).some(isRange)))
  )
    return [];
  return [READER, ...alike.filter(({ kind }) => kind !== 'bare')];
}

/** A size may count the characters of lines, and bare lines that exceed each size may have a frame among them. */
function suitsSize({ kind, count }: Counter, wire: Wire): boolean {
  const asked = (call: RawCall): number => sizesAskedBy(call)[0] as number;
  const pages = sizedPagesOf(wire);
  const long = pages.filter((call) => asked(call) >= 2 * SHORTEST_LINE);
  const countsCharacters = varies(count, long) && long.every((call) => count(call) < asked(call) / SHORTEST_LINE);
  const hasSurplus = varies(count, pages) && pages.some((call) => count(call) > asked(call));
  return kind === 'bare' ? !countsCharacters && !hasSurplus : kind !== 'marked' || !countsCharacters;
}

/** Otherwise those that agree with the reader most often, unless it has cut items in parts, or watches a side table. */
function witnessesByAgreement(pages: RawCall[], wire: Wire): Counter[] {
  const steady = Math.max(1, STEADY_SHARE * sum(pages, heldBy));
  const itemsWhere = (test: (call: RawCall) => boolean): number => sum(pages.filter(test), heldBy);
  const isCoarser = ({ kind, count }: Counter): boolean => {
    const parts = new Set(pages.map((call) => heldBy(call) / count(call)));
    return /marked|bare/.test(kind) && varies(count, pages) && parts.size === 1 && Math.min(...parts) > 1;
  };
  const longest = Math.max(...pages.map(heldBy));
  const isFirstPageShort = pages[0] !== undefined && sizedPagesOf(wire).length === 0 && heldBy(pages[0]) < longest;
  const isMainArray = ({ kind, count }: Counter): boolean =>
    kind === 'array' &&
    (varies(count, pages) || isFirstPageShort) &&
    itemsWhere((call) => count(call) > heldBy(call)) >= steady;
  if (countersIn(wire).some((counter) => isCoarser(counter) || isMainArray(counter))) return [];
  // Any reply has one of many a thing.
  const mayBeList = ({ kind, count }: Counter): boolean => kind === 'array' || pages.some((call) => count(call) > 1);
  const rivals = countersIn(wire).filter((counter) => mayBeList(counter) && suitsSize(counter, wire));
  // Only pages that differ show a frame, and none shows what closes the last.
  const mayHaveUnseenFrame = (call: RawCall): boolean => pages.length === 1 || heldBy(call) < longest;
  const agreesOn = (call: RawCall, { kind, count }: Counter): boolean => {
    const surplus = count(call) - heldBy(call);
    return (
      surplus >= 0 &&
      surplus <= (kind === 'bare' && mayHaveUnseenFrame(call) ? Math.min(CLOSING_LINES, heldBy(call) - 1) : 0)
    );
  };
  const agreements = rivals.map((counter) => itemsWhere((call) => agreesOn(call, counter)));
  const best = Math.max(steady, ...agreements);
  const agreeing = rivals.filter((_, n) => agreements[n] === best);
  return agreeing.some(({ kind }) => kind !== 'bare') ? agreeing.filter(({ kind }) => kind !== 'bare') : agreeing;
}

/** The counters that bear the reader out. */
export const witnessesIn = remembered((wire: Wire): Counter[] => {
  const pages = pagesOf(wire).filter((call) => heldBy(call) > 0);
  if (pages.some(({ chunk }) => chunk !== undefined))
    return hasSizeWorked(wire) || !pages.every(isChunkAField) ? sizedIn(wire) : countersIn(wire);
  // The objects that follow the size may stand in one array with a few others.
  const isAmongOthers = ({ kind, count }: Counter): boolean =>
    kind === 'objects' && sizedPagesOf(wire).every((call) => count(call) < heldBy(call));
  const different = groupsOf(pages, (call) => String(idsOf(call))).map(([call]) => call);
  return sizedIn(wire).every(isAmongOthers) ? witnessesByAgreement(different, wire) : witnessesBySize(wire);
});
