import { LIMITS } from '../../limits.js';
import type { Settings } from '../../settings.js';
import { sleep } from '../../time.js';
import { throttledTooLong } from './throttling.js';

/** The fewest requests in flight at which races can still be looked for. */
export const NARROWEST = 3;

/**
 * Admits requests within `--concurrency` and `--rate`. It opens gradually, and closes when replies slow
 * down: a server that works through a queue must not time out on a queue that we gave it.
 */
export class Gate {
  readonly #queue: (() => void)[] = [];
  readonly #watchers: (() => void)[] = [];
  readonly #narrowest: number;
  #width: number;
  #inFlight = 0;
  #notBefore = 0;
  #heldMs = 0;

  constructor(
    private readonly widest: number,
    private readonly settings: Settings,
  ) {
    this.#narrowest = Math.min(NARROWEST, widest);
    this.#width = Math.min(NARROWEST + 1, widest);
  }

  /** Resolves when a request would get in without queueing. */
  async hasRoom(): Promise<void> {
    while (this.#inFlight >= this.#width) await new Promise<void>((wake) => this.#watchers.push(wake));
  }

  async enter(): Promise<void> {
    if (this.#inFlight < this.#width) this.#inFlight++;
    else await new Promise<void>((admit) => this.#queue.push(admit));
    const { rate, signal } = this.settings;
    while (this.#notBefore > performance.now() && !signal.aborted) {
      await sleep(Math.min(this.#notBefore - performance.now(), 100));
    }
    if (rate) this.#notBefore = performance.now() + 1000 / rate;
  }

  leave(ms: number): void {
    if (ms > this.settings.timeout / 8) this.#narrow();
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
    this.#narrow();
  }

  #narrow(): void {
    this.#width = Math.max(this.#narrowest, Math.floor(this.#width / 2));
  }
}
