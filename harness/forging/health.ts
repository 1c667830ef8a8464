import { evidenceOf, hasRepeats, idsOnlyIn, isFinished, type Walk } from '../history/walk.js';
import type { Exchange } from '../report.js';
import type { Subject } from '../runner/subject.js';
import { count, quoteSome } from '../text.js';

/** What a forged cursor did to the server. */
export interface Damage {
  kind: 'crash' | 'hang' | 'unreadable' | 'spoiled';
  /** Completes "after it, …". */
  effect: string;
  exchanges: Exchange[];
  detail?: string;
}

const CHECKUP_PAGES = 10;

/** The first pages of the list, to compare before and after forging. */
export async function checkup(list: Subject, like: Walk): Promise<Walk> {
  // A list that fails on its own cursors says nothing by failing on them later.
  const isBroken = (await list.history()).walk.ending.kind === 'broken';
  return list.walk({ like, maxPages: list.tool || isBroken ? 1 : CHECKUP_PAGES, sampled: true });
}

/**
 * How listing got worse between two walks. Unless `exact`, only a loss that no ordinary change to the
 * list would explain counts.
 */
export function damageBetween(before: Walk, after: Walk, exact: boolean): Damage | undefined {
  const spoiled = (effect: string): Damage => ({ kind: 'spoiled', effect, exchanges: evidenceOf(after.pages.at(-1)) });
  if (after.ending.kind === 'broken' && after.pages.length < before.pages.length) {
    const { kind, message, exchange, detail } = after.ending.failure;
    if (kind === 'blocked' && (exchange.httpStatus ?? 0) < 500) return undefined;
    const effect = `the server ${message} on an ordinary request`;
    return { kind: kind === 'lost' ? 'crash' : 'spoiled', effect, exchanges: [exchange], detail };
  }
  if (!isFinished(before)) return undefined;
  if (after.ending.kind === 'loop' || after.ending.kind === 'stall')
    return spoiled('a walk of the list no longer ends');
  if (exact && hasRepeats(after) && !hasRepeats(before)) return spoiled('a walk of the list repeats items');
  if (after.ending.kind !== 'end') return undefined;

  const lost = idsOnlyIn(before, after);
  const shrunk = after.items.distinct < before.items.distinct / 2;
  if (!shrunk && !(exact && lost.length > 0)) return undefined;
  if (after.items.length === 0) return spoiled('the list is empty');
  return spoiled(`the list lacks ${count(lost.length, 'item')} (${quoteSome(lost, 2)})`);
}
