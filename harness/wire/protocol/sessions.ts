import { ServerError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { requestIn } from '../modern.js';
import { MODERN } from '../revisions.js';
import type { Endpoint, EndpointContext, NoAnswer } from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';
import { onNewChannel } from './eras.js';
import { handshake, isSession, type Session } from './handshake.js';
import { setUp } from './setup.js';
import { isBlocked, subscribe } from './subscription.js';

/** A session has ended. `asked`: we wanted a new one. `stuck`: the server answered nothing more. */
export interface SessionEnd {
  cause: 'asked' | 'expired' | 'died' | 'stuck';
  how?: NoAnswer;
}

/** A server that has just answered a handshake answers the next request within this, or is blocked. */
const BLOCKED_AFTER_MS = 2000;
/** Replaced HTTP sessions stay open for a while, so that the requests still on them get their own answers. */
const MOST_DRAINING = 2;

/** The sessions of one conversation, each opened when the one before has ended. */
export class Sessions {
  /** Counts the sessions so far. Cursors and lists need not survive from one to the next. */
  count = 0;
  onEnd?: (end: SessionEnd) => void;
  #current: Promise<Session>;
  #latest: Session;
  #hasEnded = false;
  #subscribes = true;
  readonly #draining: Session[] = [];

  constructor(
    private readonly endpoint: Endpoint,
    first: Session,
    private readonly context: EndpointContext,
  ) {
    this.#latest = first;
    this.#current = this.#begin(first);
    this.#current.catch(() => {});
  }

  get isListening(): boolean {
    return this.#subscribes && this.#latest.channel.listening;
  }

  live(): Promise<Session> {
    if (this.#hasEnded) this.#renew();
    return this.#current;
  }

  /** Notes that a session is of no more use. The next request opens another. */
  end(session: Promise<Session>, end: SessionEnd): void {
    if (session !== this.#current || this.#hasEnded) return;
    this.#hasEnded = true;
    this.onEnd?.(end);
  }

  /** Ends the session now, and with `stopServer` an HTTP server that we started too. */
  async leave(cause: SessionEnd['cause'], stopServer: boolean): Promise<void> {
    this.end(this.#current, { cause });
    await this.#current;
    if (this.endpoint.exclusive || stopServer) await this.#latest.channel.close();
    if (stopServer) await this.endpoint.stop?.();
  }

  async close(): Promise<void> {
    await this.#current.catch(() => {});
    this.#hasEnded = false;
    this.#current = Promise.reject(new ServerError('The connection is closed.'));
    this.#current.catch(() => {});
    await Promise.all([this.#latest, ...this.#draining.splice(0)].map(({ channel }) => channel.close()));
  }

  #renew(): void {
    this.#hasEnded = false;
    this.count++;
    this.#current = this.#current.then((old) => this.#replace(old));
  }

  async #replace(old: Session): Promise<Session> {
    const { endpoint, context } = this;
    const { startTimeout, timeout, signal } = context.settings;
    if (endpoint.exclusive) await old.channel.close();
    if (endpoint.exclusive && this.count > LIMITS.restarts) {
      throw new ServerError(`Gave up after starting the server ${LIMITS.restarts} times.`);
    }
    const patience = endpoint.restartable ? startTimeout : timeout;
    const session = await onNewChannel(endpoint, (channel) => handshake(channel, old.revision, patience, signal));
    if (isSession(session)) {
      this.#latest = session;
      if (!endpoint.exclusive && this.#draining.push(old) > MOST_DRAINING)
        await this.#draining.shift()?.channel.close();
      return this.#begin(session);
    }
    signal.throwIfAborted();
    if (endpoint.restartable) {
      const detail = session.kind === 'error' ? undefined : session.detail;
      throw new ServerError(`Started again, the server ${describeReply(session)}.`, detail);
    }
    // Somebody else's server may come back. Until then, requests on the old session show how it fails.
    return old;
  }

  async #begin(session: Session): Promise<Session> {
    const { inbox, settings } = this.context;
    if (session.revision !== MODERN) await session.channel.notify('notifications/initialized');
    const mayBlock = this.#subscribes && subscribe(session) && this.endpoint.exclusive && this.count === 0;
    if (mayBlock && (await isBlocked(session, Math.min(settings.timeout, BLOCKED_AFTER_MS)))) {
      this.#subscribes = false;
      inbox.note(
        'listen',
        'The server answers nothing after subscriptions/listen, so the run went on without listening for changes.',
      );
      return this.#replace(session);
    }
    await setUp(session, settings);
    await this.context.whenReady?.((method) =>
      session.channel.request(requestIn(session.revision, method, {}), settings.timeout),
    );
    return session;
  }
}
