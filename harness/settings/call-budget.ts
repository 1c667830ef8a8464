import { sleep } from '../common/time.js';
import type { SuiteOptions } from './options.js';

/** A tool call was not sent, since the budget or that tool's share of it is spent. */
export class OutOfCalls extends Error {}

/** What the budget grows by for each tool that is allowed. */
export const CALLS_A_TOOL = {
  paging: { quick: 25, full: 300 },
  other: { quick: 3, full: 10 },
};

/** Less than this does no tool any good, so a small budget goes to a few tools at a time. */
const SMALLEST_SHARE = 6;

/** Calls that leave at exactly a server's limit arrive a little bunched. */
const JITTER = 0.02;

/** Counts the tool calls of a run against `--max-calls`, and spaces them by `--call-rate`. */
export class CallBudget {
  spent = 0;
  #limit: number;
  #reserve = 0;
  #shares = new Map<unknown, number>();
  /** What the tools so far would be granted. */
  readonly #wanted = { quick: 0, full: 0 };
  #unreported = 0;
  #notBefore = 0;

  constructor(
    private readonly options: Pick<
      SuiteOptions,
      'maxCalls' | 'quick' | 'explore' | 'callRate' | 'insert' | 'insertCommand'
    >,
  ) {
    this.#limit = options.maxCalls ?? Number.POSITIVE_INFINITY;
  }

  get left(): number {
    return this.#limit - this.spent - this.#reserve;
  }

  leftFor(tool: unknown): number {
    return Math.min(this.left, this.#shares.get(tool) ?? this.left);
  }

  /** Makes room for these tools, where the user has left the limit to us. */
  grant(paging: number, others = 0): void {
    const { maxCalls, quick, explore } = this.options;
    const callsOf = (effort: 'quick' | 'full'): number =>
      paging * CALLS_A_TOOL.paging[effort] + others * CALLS_A_TOOL.other[effort];
    this.#wanted.quick += callsOf('quick');
    this.#wanted.full += callsOf('full');
    if (maxCalls === undefined && (quick || explore))
      this.#limit = (Number.isFinite(this.#limit) ? this.#limit : this.spent) + callsOf(quick ? 'quick' : 'full');
  }

  lift(): void {
    this.#limit = this.options.maxCalls ?? Number.POSITIVE_INFINITY;
  }

  /** How to get the calls for the main checks, or for all of them. */
  adviceFor(checks: 'main' | 'all'): string {
    const { insert, insertCommand, quick } = this.options;
    // Writes take no --max-calls, since their clean-up must not run out.
    if (insert ?? insertCommand) return quick ? 'Leave out --quick.' : 'Check such a tool in a run without writes.';
    const enough = Math.max(2 * this.spent, checks === 'main' ? 2 * this.#wanted.quick : this.#wanted.full);
    return `${this.options.maxCalls === undefined ? 'Give --max-calls' : 'Raise --max-calls to'} ${Math.ceil(enough / 10) * 10}.`;
  }

  spend(tool: unknown): void {
    if (this.leftFor(tool) < 1) throw new OutOfCalls();
    if (this.#shares.has(tool)) this.#shares.set(tool, this.leftFor(tool) - 1);
    this.spent++;
  }

  /** Counts a call that is about to leave, whoever chose it, and waits for its turn under the rate. */
  async depart(signal: AbortSignal): Promise<void> {
    const [now, { callRate }] = [performance.now(), this.options];
    const due = Math.max(now, this.#notBefore);
    if (callRate) this.#notBefore = due + (1000 * (1 + JITTER)) / callRate;
    if (due > now) await sleep(due - now, signal);
    this.#unreported++;
  }

  /** The calls that have left since this was last asked. */
  takeCount(): number {
    const count = this.#unreported;
    this.#unreported = 0;
    return count;
  }

  /** Does the work with at most so many calls. */
  async within<T>(calls: number, work: () => Promise<T>): Promise<T> {
    const before = this.#reserve;
    if (Number.isFinite(this.left)) this.#reserve += Math.max(0, this.left - Math.floor(calls));
    return work().finally(() => (this.#reserve = before));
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
