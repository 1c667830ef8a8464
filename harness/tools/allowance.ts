import { sleep } from '../common/time.js';
import type { Call, Transmission } from '../wire/protocol/connection.js';
import type { EndpointContext, Reply } from '../wire/transports/channel.js';

/** One call, with what a limiter needs to know of it. */
export interface MeteredCall extends Call {
  billedTo: string;
  /** What tells it from other calls. */
  key: string;
  isFirstPage: boolean;
  isForged: boolean;
}

type Send = (call: Call) => Promise<Transmission>;

const FIRST_PAUSE_MS = 250;
/** The longest wait, in time-outs. After a forged position the refusals may be its harm, which no wait undoes. */
const PATIENCE = { usual: 3, afterForgery: 0.5 };
const MOST_REMEMBERED = 50_000;

/**
 * Notices that a server has stopped serving for a while, whatever it says: a call that has worked is refused, and so is
 * the first page. All calls then wait, as they do for HTTP's 429.
 */
export class Allowance {
  readonly #served = new Set<string>();
  readonly #firstPages = new Map<string, MeteredCall>();
  /** What the server said the last time, less its numbers, and how long that lasted. */
  #latest: { words: string; ms: number } | undefined;
  #waiting: Promise<boolean> | undefined;
  #hasForged = false;
  #hasWaitedInVain = false;

  constructor(
    private readonly context: EndpointContext,
    private readonly refusalIn: (reply: Reply) => string | undefined,
  ) {}

  async send(call: MeteredCall, send: Send): Promise<Transmission> {
    this.#hasForged ||= call.isForged;
    for (;;) {
      await this.#waiting;
      const transmission = await send(call);
      const words = this.#wordsOf(transmission);
      if (words === undefined && transmission.reply.kind === 'result') this.#remember(call);
      const firstPage = this.#firstPages.get(call.billedTo);
      const isSuspect = words !== undefined && (this.#served.has(call.key) || words === this.#latest?.words);
      if (!isSuspect || !firstPage || this.#hasWaitedInVain) return transmission;
      this.#waiting ??= this.#outwait(firstPage, send).finally(() => (this.#waiting = undefined));
      if (!(await this.#waiting)) return transmission;
    }
  }

  #wordsOf({ reply }: Transmission): string | undefined {
    return this.refusalIn(reply)?.replace(/\d+/g, '#');
  }

  #remember(call: MeteredCall): void {
    if (this.#served.size < MOST_REMEMBERED) this.#served.add(call.key);
    if (call.isFirstPage && !this.#firstPages.has(call.billedTo)) this.#firstPages.set(call.billedTo, call);
  }

  /** True if the first page was refused, and has been served again. */
  async #outwait(firstPage: MeteredCall, send: Send): Promise<boolean> {
    const { settings, inbox } = this.context;
    const refusal = (): Promise<string | undefined> => send(firstPage).then((sent) => this.#wordsOf(sent));
    const words = await refusal();
    if (words === undefined) return false;
    const isKnown = words === this.#latest?.words;
    const most = settings.timeout * (this.#hasForged && !isKnown ? PATIENCE.afterForgery : PATIENCE.usual);
    let pause = isKnown ? (this.#latest?.ms ?? 0) * 0.6 : FIRST_PAUSE_MS;
    for (let waited = 0; waited < most; pause = Math.max(FIRST_PAUSE_MS, waited * 0.7)) {
      await sleep(Math.min(pause, most - waited), settings.signal);
      waited += pause;
      if ((await refusal()) !== undefined) continue;
      this.#latest = { words, ms: waited };
      inbox.note('allowance', 'The server turned all calls away at times, so we waited. --call-rate spaces them out.');
      return true;
    }
    this.#hasWaitedInVain = true;
    return false;
  }
}
