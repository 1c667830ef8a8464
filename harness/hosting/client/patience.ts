import { within } from '../../common/time.js';
import type { Pace, Progress } from '../server/pace.js';
import type { RunningClient } from './running-client.js';

export interface Patience {
  /** For the first sign of life, for the first list after that, and for the next request after a list. */
  toStartMs: number;
  toListMs: number;
  quietMs: number;
  /** For one long list. */
  toFinishMs: number;
}

/** How a scene ended. With neither field, the client went quiet. */
export interface SceneEnd {
  /** It ended by itself. The words complete "the client …". */
  ending?: string;
  isTooSlow?: boolean;
}

const POLL_MS = 20;
/** Other requests between two pages, such as to read each item, make us wait up to so many times as long. */
const BUSY_FACTOR = 4;
/** A slow client still reads more pages than any short list has, so that a low cap is seen for what it is. */
const FEWEST_PAGES = 20;
/** It also gets this share of the time, in which it may yet give up by itself. */
const FAIR_SHARE = 1 / 3;

/** Waits until the client ends, goes quiet, or proves too slow for a long list. */
export async function endOfScene(
  pace: Pace,
  client: RunningClient,
  patience: Patience,
  signal: AbortSignal,
): Promise<SceneEnd> {
  const began = performance.now();
  let ending: string | undefined;
  const over = client.ended.then((how) => (ending = how));
  while (ending === undefined && performance.now() < deadlineOf(pace, client, patience, began)) {
    if (pace.lists.some((list) => isTooSlow(list, patience))) return { isTooSlow: true };
    await within(POLL_MS, over);
    signal.throwIfAborted();
  }
  return { ending };
}

function deadlineOf(pace: Pace, { names }: RunningClient, patience: Patience, began: number): number {
  const { heardAt, listedAt } = pace;
  if (heardAt === undefined) return began + patience.toStartMs;
  if (listedAt === undefined) return heardAt + patience.toListMs;
  const busyAt = pace.isInMidWalk ? Math.min(heardAt, listedAt + BUSY_FACTOR * patience.quietMs) : listedAt;
  return Math.max(busyAt, names.latestAt ?? 0) + patience.quietMs;
}

function isTooSlow({ page, length, beganAt, advancedAt }: Progress, { toFinishMs }: Patience): boolean {
  const spentMs = advancedAt - beganAt;
  const hasHadItsChance = page > FEWEST_PAGES && spentMs > FAIR_SHARE * toFinishMs;
  return hasHadItsChance && page < length && (spentMs / page) * length > toFinishMs;
}
