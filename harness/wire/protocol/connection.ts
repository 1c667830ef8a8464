import { type JsonObject, valueAt } from '../../common/json.js';
import { sleep } from '../../common/time.js';
import { requestIn } from '../modern.js';
import type { Endpoint, EndpointContext, Headers, OutgoingRequest, Reply } from '../transports/channel.js';
import type { Session } from './handshake.js';
import { Pacer } from './pacer.js';
import { Sessions } from './sessions.js';
import { Slots } from './slots.js';
import { patiently } from './throttling.js';

export interface Call {
  method: string;
  params?: JsonObject;
  headers?: Headers;
  /** For a call that the suite chose: the tool whose share of the budget pays for it. */
  billedTo?: string;
  /** Its arguments, wherever in the request they stand. */
  args?: JsonObject;
  /** Whoever made the call decides whether it leaves, and what its reply means for later ones. */
  via?(send: (call: Call) => Promise<Transmission>): Promise<Transmission>;
}

export interface Pacing {
  timeoutMs?: number;
  /** The time-out if, by the time the request leaves, another has waited out a whole one. */
  afterSilenceMs?: number;
  /** The request must overlap those sent with it. */
  inBurst?: boolean;
}

/** One request and its reply, as they crossed the wire. */
export interface Transmission {
  message: OutgoingRequest;
  args?: JsonObject;
  reply: Reply;
  began: number;
  ended: number;
  session: number;
  /** Another request was in flight at some time between `began` and `ended`. */
  overlapped: boolean;
}

const DEFAULT_CONCURRENCY = { stdio: 128, http: 16, tools: 4 };
/** How often a request is sent again because the server did not act on it: a new session, or a request state. */
const MOST_RESENDS = 8;
/** A server that sends only its state is still at work, and the TypeScript SDK 2 client gives it so long. */
const RESUME_MS = 250;

/** A conversation with one server in one era, which goes on across crashes and expired sessions. */
export class Connection {
  readonly pacer: Pacer;
  readonly sessions: Sessions;
  /** Tools front other people's APIs, so all of a server's tools share a limit of their own. */
  readonly #toolSlots: Slots;
  #inFlight = 0;
  #sent = 0;

  constructor(
    readonly endpoint: Endpoint,
    /** The first session, which says what the server offers. */
    readonly session: Session,
    readonly context: EndpointContext,
  ) {
    const widest = context.settings.concurrency ?? DEFAULT_CONCURRENCY[endpoint.exclusive ? 'stdio' : 'http'];
    this.pacer = new Pacer(widest, context.settings);
    this.#toolSlots = new Slots(context.settings.concurrency ?? DEFAULT_CONCURRENCY.tools);
    this.sessions = new Sessions(endpoint, session, context);
  }

  request(call: Call, pacing: Pacing = {}): Promise<Transmission> {
    const send = (each: Call): Promise<Transmission> => this.#send(each, pacing);
    return call.via ? call.via(send) : send(call);
  }

  /** Sends the request again only where the server says that it did not act on it, so a write is safe here. */
  async #send(call: Call, pacing: Pacing): Promise<Transmission> {
    const { toolCalls, signal } = this.context.settings;
    const payer = call.billedTo ?? (call.method === 'tools/call' ? call.params?.name : undefined);
    let latest: Transmission | undefined;
    let { params } = call;
    const send = async (): Promise<Reply> => {
      const transmit = (): Promise<Transmission> => this.#transmit({ ...call, params }, pacing);
      if (payer !== undefined) toolCalls.spend(payer);
      const transmission = await (payer === undefined
        ? transmit()
        : this.#toolSlots.hold(() => toolCalls.depart(signal).then(transmit)));
      latest = transmission;
      return transmission.reply;
    };
    for (let resends = 0; resends <= MOST_RESENDS; resends++) {
      const reply = await patiently(send, this.context.settings.signal, (ms) => this.pacer.hold(ms));
      const requestState = stateToResume(reply);
      if (requestState !== undefined) params = { ...params, requestState };
      else if (reply.kind !== 'expired') break;
      if (requestState !== undefined && resends < MOST_RESENDS) await sleep(RESUME_MS, this.context.settings.signal);
    }
    return latest as Transmission;
  }

  /** The next request goes out in a new session: on stdio, to a new process. */
  reconnect(): Promise<void> {
    return this.sessions.leave('asked', false);
  }

  /** Like `reconnect`, but an HTTP server that we started is started afresh too. */
  restart(cause: 'asked' | 'stuck' = 'asked'): Promise<void> {
    return this.sessions.leave(cause, true);
  }

  close(): Promise<void> {
    return this.sessions.close();
  }

  async #transmit({ method, params, headers, args }: Call, pacing: Pacing): Promise<Transmission> {
    const { signal, timeout } = this.context.settings;
    let ms = 0;
    let reply: Reply | undefined;
    await this.pacer.enter(pacing.inBurst);
    const timeoutMs = (this.pacer.hasMetSilence && pacing.afterSilenceMs) || (pacing.timeoutMs ?? timeout);
    try {
      signal.throwIfAborted();
      const live = this.sessions.live();
      const session = this.sessions.count;
      const { channel, revision } = await live;
      const message = requestIn(revision, method, params);

      const [hadCompany, sentBefore] = [this.#inFlight++ > 0, ++this.#sent];
      const began = performance.now();
      reply = await channel.request(message, timeoutMs, headers).finally(() => this.#inFlight--);
      ms = performance.now() - began;
      signal.throwIfAborted();

      // After an answer, the next request will show how the channel has ended.
      const isSpent = channel.ended && reply.kind !== 'result' && reply.kind !== 'error';
      if (reply.kind === 'down' && this.endpoint.restartable) this.sessions.end(live, { cause: 'died', how: reply });
      else if (reply.kind === 'expired' || isSpent) this.sessions.end(live, { cause: 'expired' });
      const overlapped = hadCompany || this.#sent > sentBefore;
      return { message, args, reply, began, ended: began + ms, session, overlapped };
    } finally {
      this.pacer.leave(ms, reply?.kind === 'result');
    }
  }
}

/** `input_required` with no request for input only asks us to come again with its state. */
function stateToResume(reply: Reply): string | undefined {
  if (reply.kind !== 'result' || valueAt(reply.result, 'resultType') !== 'input_required') return undefined;
  const state = valueAt(reply.result, 'requestState');
  const asksForInput = Object.keys(valueAt(reply.result, 'inputRequests') ?? {}).length > 0;
  return typeof state === 'string' && !asksForInput ? state : undefined;
}
