import { ServerError } from '../../errors.js';
import type { JsonObject } from '../../json.js';
import { LIMITS } from '../../limits.js';
import type { Exchange } from '../../report.js';
import { clip } from '../../text.js';
import { withEnvelope } from '../modern.js';
import { MODERN } from '../revisions.js';
import {
  type Endpoint,
  type EndpointContext,
  type Headers,
  type NoAnswer,
  type OutgoingRequest,
  outgoing,
  type Reply,
} from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';
import { onNewChannel } from './eras.js';
import { Gate } from './gate.js';
import { begin, handshake, isSession, type Session } from './handshake.js';
import { patiently } from './throttling.js';

const DEFAULT_CONCURRENCY = { stdio: 128, http: 16 };
const RECENT_REQUESTS = 5;

/** A conversation with one server in one era, which goes on across crashes and expired sessions. */
export class Connection {
  readonly gate: Gate;
  /** Counts the sessions so far. Cursors and lists need not survive from one to the next. */
  generation = 0;
  /** How the server's process last ended of its own accord. */
  lastDeath: NoAnswer | undefined;
  /** A request has timed out since the server was last started, so it may be stuck. */
  stalled = false;
  /** The server has stopped answering, and cannot be brought back. */
  isGone = false;
  #current: Promise<Session>;
  /** Sessions that have ended, to be replaced at the next request. */
  readonly #spent = new WeakSet<Promise<Session>>();
  /** Replaced HTTP sessions, left open so that the requests still on them get their own answers. */
  readonly #draining: Session[] = [];
  #restarts = 0;
  readonly #recent: OutgoingRequest[] = [];

  constructor(
    private readonly endpoint: Endpoint,
    /** The first session, which says what the server offers. */
    readonly session: Session,
    readonly context: EndpointContext,
  ) {
    const widest = context.settings.concurrency ?? DEFAULT_CONCURRENCY[endpoint.exclusive ? 'stdio' : 'http'];
    this.gate = new Gate(widest, context.settings);
    this.#current = begin(session).then(() => session);
  }

  get restartable(): boolean {
    return this.endpoint.restartable;
  }

  async request(method: string, params?: JsonObject, headers?: Headers): Promise<{ reply: Reply; exchange: Exchange }> {
    const { signal, timeout } = this.context.settings;
    const message = outgoing(method, this.session.revision === MODERN ? withEnvelope(params) : params);
    let ms = 0;
    let attempts = 0;
    const send = async (): Promise<Reply> => {
      // An id may be used only once in a session.
      if (attempts++ > 0) message.id = outgoing(method).id;
      await this.gate.enter();
      try {
        signal.throwIfAborted();
        const used = this.#live();
        const { channel } = await used;
        if (this.#recent.push(message) > RECENT_REQUESTS) this.#recent.shift();
        const began = performance.now();
        const reply = await channel.request(message, timeout, headers);
        ms = performance.now() - began;
        signal.throwIfAborted();
        if (reply.kind === 'down' && channel.ended && used === this.#current) this.lastDeath = reply;
        if (reply.kind === 'timeout') this.stalled = true;
        if (reply.kind === 'expired' || reply.kind === 'lost' || reply.kind === 'down' || channel.ended)
          this.#spent.add(used);
        return reply;
      } finally {
        this.gate.leave(ms);
      }
    };
    const inLiveSession = async (): Promise<Reply> => {
      let reply = await send();
      for (let tries = 0; reply.kind === 'expired' && tries < 3; tries++) reply = await send();
      return reply;
    };
    const reply = await patiently(inLiveSession, signal, (wait) => this.gate.hold(wait));
    return { reply, exchange: evidence(message, reply, ms) };
  }

  /** Replaces the session now if it has ended, so that this does not happen in the middle of a walk. */
  async ready(): Promise<void> {
    await this.#live();
  }

  /** Goes on in a new session: on stdio, a new process. */
  async reconnect(): Promise<void> {
    await this.#renew(false);
  }

  /** Like `reconnect`, but an HTTP server that we started is started afresh too. */
  async restart(): Promise<void> {
    this.stalled = false;
    await this.#renew(true);
  }

  async close(): Promise<void> {
    const session = await this.#current.catch(() => undefined);
    this.#current = Promise.reject(new ServerError('The connection is closed.'));
    this.#current.catch(() => {});
    await Promise.all([session?.channel.close(), ...this.#draining.splice(0).map((old) => old.channel.close())]);
  }

  #live(): Promise<Session> {
    return this.#spent.has(this.#current) ? this.#renew(false) : this.#current;
  }

  #renew(stopServer: boolean): Promise<Session> {
    this.generation++;
    this.#current = this.#current.then(async (old) => {
      if (this.endpoint.exclusive || stopServer) await old.channel.close();
      else if (this.#draining.push(old) > 2) await this.#draining.shift()?.channel.close();
      if (stopServer) await this.endpoint.stop?.();
      if (this.endpoint.exclusive && ++this.#restarts > LIMITS.restarts) {
        throw new ServerError(`Gave up after starting the server ${LIMITS.restarts} times.`, this.lastDeath?.detail);
      }
      const { startTimeout, timeout, signal } = this.context.settings;
      const patience = this.restartable ? startTimeout : timeout;
      const session = await onNewChannel(this.endpoint, (channel) =>
        handshake(channel, old.revision, patience, signal),
      );
      signal.throwIfAborted();
      if (!isSession(session)) throw this.#gone(describeReply(session));
      await begin(session);
      return session;
    });
    return this.#current;
  }

  #gone(cause: string): ServerError {
    this.isGone = true;
    const sent = this.#recent.map(({ method, params = {} }) => {
      const { _meta, ...own } = params;
      return `${method} ${clip(JSON.stringify(own), 120)}`;
    });
    return new ServerError(`The server went away, and then ${cause}.`, ['The last requests sent:', ...sent].join('\n'));
  }
}

function evidence(message: OutgoingRequest, reply: Reply, ms: number): Exchange {
  const response = reply.raw || (reply.kind === 'result' ? '' : `(the server ${describeReply(reply)})`);
  return {
    request: clip(JSON.stringify(message), LIMITS.evidenceCharacters),
    response: clip(response, LIMITS.evidenceCharacters),
    ms: Math.round(ms * 10) / 10,
    httpStatus: reply.httpStatus,
  };
}
