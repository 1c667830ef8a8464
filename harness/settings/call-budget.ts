/** A tool call was not sent, since the budget or that tool's share of it is spent. */
export class OutOfCalls extends Error {}

/** Less than this does no tool any good, so a small budget goes to a few tools at a time. */
const SMALLEST_SHARE = 40;

/** Counts the tool calls of a run against `--max-calls`. */
export class CallBudget {
  spent = 0;
  #limit: number;
  #shares = new Map<unknown, number>();

  constructor(private readonly given: number | undefined) {
    this.#limit = given ?? Number.POSITIVE_INFINITY;
  }

  get left(): number {
    return this.#limit - this.spent;
  }

  /** Raises a limit that the user has left to us. */
  grant(calls: number): void {
    if (this.given === undefined) this.#limit = (Number.isFinite(this.#limit) ? this.#limit : this.spent) + calls;
  }

  spend(tool: unknown): void {
    const share = this.#shares.get(tool) ?? this.left;
    if (share < 1 || this.left < 1) throw new OutOfCalls();
    if (this.#shares.has(tool)) this.#shares.set(tool, share - 1);
    this.spent++;
  }

  /**
   * Does the work on all of `users`, with an equal share for each one's tool, so that none starves another and the
   * calls do not depend on who is answered first. What a batch leaves is there for the next.
   */
  async divide<T>(
    users: T[],
    toolOf: (user: T) => string | undefined,
    work: (batch: T[]) => Promise<unknown>,
    smallestShare = SMALLEST_SHARE,
  ): Promise<void> {
    let waiting = users;
    do {
      const tools = [...new Set(waiting.flatMap((user) => toolOf(user) ?? []))];
      const served = tools.slice(0, Math.max(1, Math.floor(this.left / smallestShare)));
      const shares = new Map(served.map((tool) => [tool, Math.floor(this.left / served.length)]));
      const isServed = (user: T): boolean => toolOf(user) === undefined || shares.has(toolOf(user) as string);
      this.#shares = shares;
      await work(waiting.filter(isServed)).finally(() => (this.#shares = new Map()));
      waiting = waiting.filter((user) => !isServed(user));
    } while (waiting.length > 0);
  }
}
