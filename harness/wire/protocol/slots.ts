/** Lets so many pieces of work run at once, and the others in the order in which they came. */
export class Slots {
  readonly #waiting: (() => void)[] = [];

  constructor(private free: number) {}

  get isFull(): boolean {
    return this.free === 0;
  }

  /** For work that is no single function. Waits for a slot, and gives the function that frees it. */
  take(): Promise<() => void> {
    return new Promise((grant) => this.hold(() => new Promise<void>((release) => grant(release))));
  }

  async hold<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((admit) => this.#waiting.push(admit));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.free++;
    }
  }
}
