/** Lets the lists of one server take turns at a long first walk, so that only one is in memory in full. */
export class LongReads {
  /** A list has used up the whole default budget. Another such walk would only cost as much again. */
  hasMetEndless = false;
  #readers = 0;
  #latest: Promise<void> = Promise.resolve();

  get isTaken(): boolean {
    return this.#readers > 0;
  }

  /** Waits for the earlier readers. Gives the function that ends this one's turn. */
  async take(): Promise<() => void> {
    const earlier = this.#latest;
    let letNextIn = (): void => {};
    this.#latest = new Promise((resume) => (letNextIn = resume));
    this.#readers++;
    await earlier;
    return () => {
      this.#readers--;
      letNextIn();
    };
  }
}
