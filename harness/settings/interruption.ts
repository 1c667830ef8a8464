import { setMaxListeners } from 'node:events';

/** Cleaning up may hold an interrupt back for this long. */
const GRACE_MS = 30_000;

/** Passes the user's interrupt on to the run, unless some work has asked for time to clean up. */
export class Interruption {
  readonly #controller = new AbortController();
  #holders = 0;

  constructor(private readonly requested: AbortSignal | undefined) {
    // Every waiting request listens to the signal, and Node would print a warning.
    setMaxListeners(1e6, this.signal);
    // Through a signal of our own, so that no listener stays on the user's.
    this.requested &&= AbortSignal.any([this.requested]);
    this.requested?.addEventListener('abort', () => this.#passOn());
    this.#passOn();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Requests still go out during `work`. It must call `throwIfRequested` often, and then clean up. */
  async heldDuring<T>(work: () => Promise<T>): Promise<T> {
    this.#holders++;
    try {
      return await work();
    } finally {
      this.#holders--;
      this.#passOn();
    }
  }

  throwIfRequested(): void {
    this.requested?.throwIfAborted();
  }

  #passOn(): void {
    if (!this.requested?.aborted) return;
    const abort = (): void => this.#controller.abort(this.requested?.reason);
    if (this.#holders === 0) abort();
    else setTimeout(abort, GRACE_MS).unref();
  }
}
