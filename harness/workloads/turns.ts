import { Slots } from '../wire/protocol/slots.js';

/** Shared work runs side by side. Exclusive work waits for that to end, and holds back whatever comes after it. */
export class TurnTaking {
  #sharing = 0;
  #exclusives = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #onDrained: (() => void) | undefined;
  /** The lists take turns at a long first walk, so that only one is in memory in full. */
  readonly longReads = new Slots(1);
  /** A list has used up the whole default budget. Another such walk would only cost as much again. */
  hasMetEndless = false;

  /** A request would have to wait for its turn. */
  get isTaken(): boolean {
    return this.#exclusives > 0;
  }

  async whenFree(): Promise<void> {
    while (this.isTaken) await this.#queue;
  }

  async shared<T>(work: () => Promise<T>): Promise<T> {
    while (this.isTaken) await this.#queue;
    this.#sharing++;
    try {
      return await work();
    } finally {
      if (--this.#sharing === 0) this.#onDrained?.();
    }
  }

  exclusive<T>(work: () => Promise<T>): Promise<T> {
    this.#exclusives++;
    const done = this.#queue
      .then(() => (this.#sharing > 0 ? new Promise<void>((resume) => (this.#onDrained = resume)) : undefined))
      .then(work)
      .finally(() => this.#exclusives--);
    this.#queue = done.catch(() => {});
    return done;
  }
}
