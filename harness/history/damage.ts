import { count, quoteSome } from '../common/text.js';
import { type History, sessionEndsIn, wasAnnounced } from './history.js';
import type { HarmTest, Request } from './operations.js';
import { surveyOf } from './survey.js';
import { hasRepeats, idsOnlyIn, isFinished } from './walk.js';

/** How the server is worse after a harm test. */
export interface Damage {
  /** `stop`: it answers ordinary requests with errors. `spoil`: it answers them, with a worse list. */
  kind: 'crash' | 'hang' | 'stop' | 'spoil';
  /** Completes "after it, …". */
  effect: string;
  /** The request that shows it. */
  shownBy?: Request;
  detail?: string;
}

export function damageOf(history: History, harmTest: HarmTest): Damage | undefined {
  const { role, sent, after } = harmTest;
  // A recheck is about what has lasted, so the deaths before it are not its business.
  const began = role === 'recheck' ? after.began : (sent[0]?.began ?? after.began);
  const end = sessionEndsIn(history, { began, ended: after.ended }).find(
    ({ cause }) => cause === 'died' || cause === 'stuck',
  );
  if (end?.cause === 'died') return { kind: 'crash', effect: `the server ${end.message}`, detail: end.detail };
  if (end) return { kind: 'hang', effect: 'the server answers nothing more' };

  const { ending } = after;
  if (ending.kind === 'broken' && (ending.experiment.outage || after.pages.length < harmTest.before.pages.length)) {
    const shownBy = ending.experiment.outage ?? ending.request;
    const { kind, message, detail } = shownBy.answer;
    const effect = `the server ${message} on an ordinary request`;
    return { kind: kind === 'down' ? 'crash' : kind === 'timeout' ? 'hang' : 'stop', effect, shownBy, detail };
  }
  const effect = spoilageOf(history, harmTest);
  return effect ? { kind: 'spoil', effect, shownBy: after.pages.at(-1)?.request } : undefined;
}

/** A list of one or two items is halved by any ordinary change. */
const FEWEST_SPOILED = 3;

function spoilageOf(history: History, { role, before, after }: HarmTest): string | undefined {
  const { state, hasVersions } = surveyOf(history) ?? {};
  if (!isFinished(before) || state === 'turbulent') return undefined;
  if (after.ending.kind === 'loop' || after.ending.kind === 'stall') return 'a walk of the list no longer ends';
  if (hasVersions || wasAnnounced(history, { began: before.began, ended: after.ended })) return undefined;

  // A small loss may be an ordinary change. It counts only where a fresh process can show it again.
  const isExact = state === 'still' && role !== 'recheck';
  if (isExact && hasRepeats(after) && !hasRepeats(before)) return 'a walk of the list repeats items';
  if (after.ending.kind !== 'end') return undefined;
  const lost = idsOnlyIn(before, after);
  const hasHalved =
    after.items.distinct < before.items.distinct / 2 &&
    lost.length >= FEWEST_SPOILED &&
    (state === 'still' || role !== 'recheck');
  if (!hasHalved && !(isExact && lost.length > 0)) return undefined;
  return after.items.length === 0
    ? 'the list is empty'
    : `the list lacks ${count(lost.length, 'item')} (${quoteSome(lost, 2)})`;
}
