import { ConsentWithdrawn, NotAllowed } from '../gate/gate.js';
import type { PageCall } from '../inference/paging-values.js';
import type { Answers } from '../inference/referee/sampler.js';
import { Sampler } from '../inference/referee/sampler.js';
import type { ToolResult } from '../inference/result.js';
import { resultIn } from '../inference/result.js';
import type { Failure, PageExchange } from '../paging/paged-list.js';
import { persist } from '../paging/persist.js';
import type { Tool } from '../schema/tool.js';
import { OutOfCalls } from '../settings/call-budget.js';
import type { Transmission } from '../wire/protocol/connection.js';
import type { ToolAccess } from './access.js';

/** How long a server that is not held up takes to list its tools, at the most, as a part of the time-out. */
const SIGN_OF_LIFE = 0.1;

/** Calls a tool that has no history yet, and keeps each exchange for the history that it will get. */
export class ToolCaller {
  readonly exchanges: PageExchange[] = [];
  /** The answers that inference can use without asking again. */
  readonly answers: Answers = new Map();
  calls = 0;
  /** A further call throws `OutOfCalls`. */
  mostCalls = Number.POSITIVE_INFINITY;

  constructor(readonly access: ToolAccess) {}

  /** With `believesRefusal`, the tool's first no is taken for an answer. */
  samplerFor(tool: Tool, { believesRefusal = false } = {}): Sampler {
    return new Sampler(tool, (call) => this.#call(tool, call, believesRefusal), {}, this.answers);
  }

  /** Sends the call again while it fails in a way that may pass. */
  async #call(tool: Tool, { args, values, asked }: PageCall, believesRefusal: boolean): Promise<ToolResult | Failure> {
    const { connection, turns } = this.access;
    const call = this.access.callFor(tool, args, { values, isTrial: true }, asked);
    let latest: ToolResult | Failure | undefined;
    let refusals = 0;
    const send = async (): Promise<Transmission> => {
      if (this.calls >= this.mostCalls) throw new OutOfCalls();
      const transmission = await connection.request(call);
      this.calls++;
      this.exchanges.push({ asked, transmission });
      return transmission;
    };
    const attempt = async (): Promise<Failure | { kind: string }> => {
      const first = await turns.shared(send);
      const isInDoubt = first.reply.kind === 'down' || (first.reply.kind === 'timeout' && (await this.#freeServer()));
      // Another tool may have brought the server down, so only a call with nothing beside it is believed.
      const { reply } = isInDoubt ? await turns.exclusive(() => this.#sendAlone(send)) : first;
      latest = resultIn(reply);
      const isOwnWord = latest.kind === 'refused' && (reply.kind === 'result' || latest.code !== undefined);
      const isFatal =
        isInDoubt && (reply.kind === 'timeout' || (reply.kind === 'down' && connection.endpoint.restartable));
      return isFatal || (isOwnWord && ++refusals > Number(!believesRefusal)) ? { kind: 'believed' } : latest;
    };
    try {
      await persist(attempt, connection.context.settings.signal);
    } catch (error) {
      if (!(error instanceof NotAllowed) || error instanceof ConsentWithdrawn) throw error;
      return { kind: 'blocked', message: `was not asked (${error.message})`, text: '' };
    }
    return latest as ToolResult | Failure;
  }

  async #sendAlone(send: () => Promise<Transmission>): Promise<Transmission> {
    await this.#freeServer();
    const transmission = await send();
    if (transmission.reply.kind === 'timeout') await this.#freeServer();
    return transmission;
  }

  /** A tool that never returns may hold up the whole server. True if it was held up. */
  async #freeServer(): Promise<boolean> {
    const { connection } = this.access;
    const { count } = connection.sessions;
    const timeoutMs = Math.max(500, SIGN_OF_LIFE * connection.context.settings.timeout);
    const { reply } = await connection.request({ method: 'tools/list' }, { timeoutMs });
    if (reply.kind === 'timeout' && connection.endpoint.restartable && count === connection.sessions.count)
      await connection.restart();
    return reply.kind === 'timeout' || count !== connection.sessions.count;
  }
}
