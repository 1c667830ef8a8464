import { LIMITS } from '../../common/limits.js';
import { sleep } from '../../common/time.js';
import type { Settings } from '../../settings/settings.js';
import { throttledTooLong } from './throttling.js';

/** The fewest requests in flight at which races can still be looked for. */
const NARROWEST = 3;
/** The pause between requests grows by half each time that a server needs a rest, and fades by 1% a reply. */
const PAUSE = { growth: 1.5, decay: 0.99, shortestMs: 1, longestMs: 250 };

/** A timer may fire a little early. */
export const isWholeTimeout = (ms: number, { timeout }: Settings): boolean => ms > 0.9 * timeout;

/**
 * Admits requests within `--concurrency` and `--rate`. It opens gradually, and closes when replies slow
 * down: a server that works through a queue must not time out on a queue that we gave it.
 */
export class Pacer {
  /** A request has waited out the whole time-out. */
  hasMetSilence = false;
  readonly #queue: (() => void)[] = [];
  readonly #watchers: (() => void)[] = [];
  readonly #narrowest: number;
  #width: number;
  #inFlight = 0;
  #notBefore = 0;
  #heldMs = 0;
  #pauseMs = 0;
  #latestMs = 0;

  constructor(
    readonly widest: number,
    private readonly settings: Settings,
  ) {
    this.#narrowest = Math.min(NARROWEST, widest);
    this.#width = Math.min(NARROWEST + 1, widest);
  }

  /** A request would get in without queueing. */
  get hasRoom(): boolean {
    return this.#inFlight < this.#width;
  }

  /** Resolves when the next request has left. */
  nextDeparture(): Promise<void> {
    return new Promise((wake) => this.#watchers.push(wake));
  }

  /** Whether so many requests at once would be answered in time, even one after another. */
  allowsBurst(requests: number): boolean {
    return requests <= this.widest && requests * this.#latestMs < this.settings.timeout / 2;
  }

  /** The requests of a burst must overlap, so they wait only for the limits that the user or the server set. */
  async enter(inBurst = false): Promise<void> {
    if (this.hasRoom || (inBurst && this.allowsBurst(this.#inFlight + 1))) this.#inFlight++;
    else await new Promise<void>((admit) => this.#queue.push(admit));
    const { rate, signal } = this.settings;
    while (this.#notBefore > performance.now() && !signal.aborted) {
      await sleep(Math.min(this.#notBefore - performance.now(), 100));
    }
    const pauseMs = Math.max(rate ? 1000 / rate : 0, inBurst ? 0 : this.#pauseMs);
    if (pauseMs > 0) this.#notBefore = performance.now() + pauseMs;
  }

  leave(ms: number, answered: boolean): void {
    if (answered) this.#latestMs = ms;
    else if (isWholeTimeout(ms, this.settings)) this.hasMetSilence = true;
    this.#pauseMs = this.#pauseMs < PAUSE.shortestMs / 2 ? 0 : this.#pauseMs * PAUSE.decay;
    if (ms > this.settings.timeout / 8) this.narrow();
    else if (this.#inFlight >= this.#width) this.#width = Math.min(this.widest, this.#width + 1);
    this.#inFlight--;
    while (this.#inFlight < this.#width && this.#queue.length > 0) {
      this.#inFlight++;
      this.#queue.shift()?.();
    }
    for (const wake of this.#watchers.splice(0)) wake();
  }

  /** Holds back every request, since a rate limit is on the client and not on one request. */
  hold(ms: number): void {
    const now = performance.now();
    this.#heldMs += Math.max(0, now + ms - Math.max(now, this.#notBefore));
    if (this.#heldMs > LIMITS.throttleWaitMs) throw throttledTooLong(ms);
    this.#notBefore = Math.max(this.#notBefore, now + ms);
    this.narrow();
  }

  narrow(): void {
    this.#width = Math.max(this.#narrowest, Math.floor(this.#width / 2));
  }

  slowDown(): void {
    this.#pauseMs = Math.min(PAUSE.longestMs, Math.max(PAUSE.shortestMs, this.#pauseMs * PAUSE.growth));
  }
}
