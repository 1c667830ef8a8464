import type { Turns } from '../workloads/driver.js';

/** Shared work runs side by side. Exclusive work waits for that to end, and holds back whatever comes after it. */
export class TurnTaking implements Turns {
  #sharing = 0;
  #exclusives = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #onDrained: (() => void) | undefined;
  #longReaders = 0;
  #longReads: Promise<void> = Promise.resolve();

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

  get isReadingAtLength(): boolean {
    return this.#longReaders > 0;
  }

  async longRead(): Promise<() => void> {
    const earlier = this.#longReads;
    let letNextIn = (): void => {};
    this.#longReads = new Promise((resume) => (letNextIn = resume));
    this.#longReaders++;
    await earlier;
    return () => {
      this.#longReaders--;
      letNextIn();
    };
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
