import { setTimeout as delay } from 'node:timers/promises';
import { stringifyJson, valueAt } from '../../../common/json.js';
import { quote } from '../../../common/text.js';
import { META, requestHeaders } from '../../modern.js';
import {
  type Channel,
  type EndpointContext,
  type Headers,
  type NoAnswer,
  type OutgoingRequest,
  outgoing,
  type Reply,
} from '../channel.js';
import { cancellationOf, parseMessages } from '../messages.js';
import { isTransient, isTransientStatus, retrying } from '../transient.js';
import { readEvents, readText } from './bodies.js';
import { type Deadline, discard, type HttpClient, type HttpResponse, header, isEventStream } from './client.js';
import { withDeadline } from './deadline.js';
import { NotificationStream } from './notification-stream.js';
import { bareStatus, withStatus } from './status.js';

export const POST_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const MOST_ANSWERS_IN_FLIGHT = 32;
const GOODBYE_MS = 1000;

/** Streamable HTTP, in both eras. */
export class StreamableChannel implements Channel {
  readonly transport = 'http';
  ended = false;
  /** The session id and protocol version, once a legacy handshake has given them. */
  #session: Headers = {};
  #notifications: NotificationStream | undefined;
  #answersInFlight = 0;
  readonly #interrupt = (): void => {
    this.#notifications?.stop();
    void this.client.close();
  };

  constructor(
    private readonly url: URL,
    private readonly client: HttpClient,
    private readonly context: EndpointContext,
  ) {
    context.settings.signal.addEventListener('abort', this.#interrupt);
  }

  get listening(): boolean {
    return this.#notifications?.isOpen ?? false;
  }

  async request(message: OutgoingRequest, timeoutMs: number, headers?: Headers): Promise<Reply> {
    const reply = await withDeadline(timeoutMs, (deadline) => this.#exchange(message, headers, deadline));
    // In the modern era the closed connection says this. In the legacy era it must not be taken so.
    if (reply.kind === 'timeout' && !isModern(message)) this.#sendAside(cancellationOf(message));
    return reply;
  }

  async notify(method: string): Promise<void> {
    const wasLost = (outcome: number | NoAnswer): boolean =>
      typeof outcome === 'number' ? outcome === 429 || isTransientStatus(outcome) : isTransient(outcome);
    const send = (): Promise<number | NoAnswer> => this.#tell({ jsonrpc: '2.0', method });
    await retrying(send, (outcome) => !this.ended && wasLost(outcome), this.context.settings.signal);
  }

  listen(subscription?: OutgoingRequest): void {
    if (this.ended || this.context.settings.signal.aborted) return;
    this.#notifications ??= new NotificationStream({
      // A modern stream cannot be resumed, so each one is a new request.
      open: (lastEventId) =>
        subscription
          ? this.#post(outgoing(subscription.method, subscription.params), modernHeaders(subscription))
          : this.#get(lastEventId ? { 'last-event-id': lastEventId } : {}),
      receive: (data) => this.#receive(data),
      onGap: (isOver) => (isOver ? this.context.inbox.endGap() : this.context.inbox.beginGap()),
    });
  }

  async close(): Promise<void> {
    this.ended = true;
    this.#notifications?.stop();
    this.context.settings.signal.removeEventListener('abort', this.#interrupt);
    if (this.#session['mcp-session-id']) {
      await withDeadline(GOODBYE_MS, async (deadline) => discard(await this.#send('DELETE', {}, deadline)));
    }
    await this.client.close();
  }

  async #exchange(message: OutgoingRequest, headers: Headers | undefined, deadline: Deadline): Promise<Reply> {
    const opensSession = message.method === 'initialize';
    if (opensSession) this.#session = {};
    const response = await this.#post(message, { ...modernHeaders(message), ...headers }, deadline);
    // Kept before the reply is read, since resuming its stream needs the id.
    const sessionId = opensSession && header(response, 'mcp-session-id');
    if (sessionId) this.#session['mcp-session-id'] = sessionId;
    const reply = isEventStream(response)
      ? await this.#replyFromEvents(response, message.id, deadline)
      : await this.#replyFromBody(response, message.id);
    if (opensSession) this.#settleSession(reply);
    const unknownMethod = reply.kind === 'error' && reply.code === -32601;
    if (response.statusCode === 404 && this.#session['mcp-session-id'] && !unknownMethod) {
      return withStatus({ kind: 'expired', message: 'ended the session (HTTP 404)', raw: reply.raw }, response);
    }
    return withStatus(reply, response);
  }

  #settleSession(reply: Reply): void {
    if (reply.kind !== 'result') this.#session = {};
    const version = valueAt(reply, 'result', 'protocolVersion');
    if (typeof version === 'string' && /^[\w.-]+$/.test(version)) this.#session['mcp-protocol-version'] = version;
  }

  async #replyFromBody(response: HttpResponse, id: number): Promise<Reply> {
    const text = await readText(response);
    if (typeof text !== 'string') return text;
    const denied = response.statusCode === 401 || response.statusCode === 403;
    return (denied ? undefined : this.#receive(text, id)) ?? bareStatus(response, this.url, text);
  }

  /** A legacy server may close a stream early, and expects the client to resume it from the last event. */
  #replyFromEvents(first: HttpResponse, id: number, deadline: Deadline): Promise<Reply> {
    return new Promise((resolve, reject) => {
      let answered = false;
      let lastEventId: string | undefined;
      let retryMs = 100;
      const follow = async (response: HttpResponse): Promise<void> => {
        const ending = await readEvents(response, {
          onRetry: (ms) => (retryMs = ms),
          onEvent: (event) => {
            lastEventId = event.id ?? lastEventId;
            const reply = this.#receive(event.data, id);
            if (!reply || answered) return;
            answered = true;
            resolve(reply);
            // Most servers end the stream now, and the connection is used again. Others would hold it for ever.
            const timer = setTimeout(() => response.destroy(), GOODBYE_MS).unref();
            response.once('close', () => clearTimeout(timer));
          },
        });
        if (answered || !lastEventId || ending.kind !== 'lost' || deadline.passed) return resolve(ending);
        if (retryMs >= deadline.ms) return resolve(resumesTooLate(retryMs));
        // The deadline's own timer keeps the process alive, and this one must not outlast it.
        await delay(retryMs, undefined, { ref: false, signal: this.context.settings.signal });
        const resumed = await this.#get({ 'last-event-id': lastEventId }, deadline);
        if (isEventStream(resumed)) return follow(resumed);
        discard(resumed);
        resolve(ending);
      };
      follow(first).catch(reject);
    });
  }

  /** Handles the messages in `text`, and gives the reply among them. On this transport it can only be ours. */
  #receive(text: string, id?: number): Reply | undefined {
    let found: Reply | undefined;
    for (const message of parseMessages(text)) {
      if (message.kind === 'call') this.#sendAside(this.context.inbox.receive(message.method, message.id));
      else if (message.reply.kind !== 'result' || String(message.id) === String(id)) found ??= message.reply;
      else found ??= { kind: 'unreadable', message: `replied to the id ${id} with the id ${quote(message.id)}` };
    }
    return found;
  }

  #sendAside(message: object | undefined): void {
    if (!message || this.#answersInFlight >= MOST_ANSWERS_IN_FLIGHT) return;
    this.#answersInFlight++;
    void this.#tell(message).then(() => this.#answersInFlight--);
  }

  /** Posts a message that gets no reply, and gives the HTTP status. */
  #tell(message: object): Promise<number | NoAnswer> {
    return withDeadline(this.context.settings.timeout, async (deadline) => {
      const response = await this.#post(message, {}, deadline);
      discard(response);
      return response.statusCode;
    });
  }

  #post(message: object, headers: Headers, deadline?: Deadline): Promise<HttpResponse> {
    return this.#send(
      'POST',
      { ...POST_HEADERS, ...headers },
      deadline,
      stringifyJson(message),
      String(valueAt(message, 'method')).endsWith('/list'),
    );
  }

  #get(headers: Headers, deadline?: Deadline): Promise<HttpResponse> {
    return this.#send('GET', { accept: 'text/event-stream', ...headers }, deadline);
  }

  #send(
    method: string,
    headers: Headers,
    deadline?: Deadline,
    body?: string,
    isRepeatable?: boolean,
  ): Promise<HttpResponse> {
    return this.client.send({
      method,
      url: this.url,
      headers: { ...this.#session, ...headers },
      body,
      deadline,
      isRepeatable,
    });
  }
}

const isModern = ({ params }: OutgoingRequest): boolean => Boolean(valueAt(params, '_meta', `${META}protocolVersion`));

function modernHeaders(message: OutgoingRequest): Headers {
  const { method, params } = message;
  return isModern(message) ? requestHeaders(method, method === 'resources/read' ? params?.uri : params?.name) : {};
}

function resumesTooLate(retryMs: number): NoAnswer {
  return { kind: 'timeout', message: `put off its reply by ${retryMs} ms (SSE "retry"), which is past the time-out` };
}
