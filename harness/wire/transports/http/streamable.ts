import { valueAt } from '../../../json.js';
import { quote } from '../../../text.js';
import { sleep } from '../../../time.js';
import { META, requestHeaders } from '../../modern.js';
import type { Channel, EndpointContext, Headers, OutgoingRequest, Reply } from '../channel.js';
import { parseMessages } from '../messages.js';
import { readEvents, readText } from './bodies.js';
import { type Deadline, discard, type HttpClient, type HttpResponse, header, isEventStream } from './client.js';
import { withDeadline } from './deadline.js';
import { bareStatus, withStatus } from './status.js';

const POST_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const MOST_ANSWERS_IN_FLIGHT = 32;
const GOODBYE_MS = 1000;

/** Streamable HTTP, in both eras. */
export class StreamableChannel implements Channel {
  readonly transport = 'http';
  ended = false;
  listening = false;
  /** The session id and protocol version, once a legacy handshake has given them. */
  readonly #session: Headers = {};
  #answersInFlight = 0;
  readonly #interrupt = (): void => void this.client.close();

  constructor(
    private readonly url: URL,
    private readonly client: HttpClient,
    private readonly context: EndpointContext,
  ) {
    context.settings.signal.addEventListener('abort', this.#interrupt);
  }

  request(message: OutgoingRequest, timeoutMs: number, headers?: Headers): Promise<Reply> {
    return withDeadline(timeoutMs, async (deadline) => {
      const response = await this.#post(message, { ...modernHeaders(message), ...headers }, deadline);
      const reply = isEventStream(response)
        ? await this.#replyFromEvents(response, message.id, deadline)
        : await this.#replyFromBody(response, message.id);
      if (message.method === 'initialize') this.#keepSession(response, reply);
      const unknownMethod = reply.kind === 'error' && reply.code === -32601;
      if (response.statusCode === 404 && this.#session['mcp-session-id'] && !unknownMethod) {
        return withStatus({ kind: 'expired', message: 'ended the session (HTTP 404)', raw: reply.raw }, response);
      }
      return withStatus(reply, response);
    });
  }

  notify(method: string): Promise<void> {
    return this.#tell({ jsonrpc: '2.0', method });
  }

  listen(subscription?: OutgoingRequest): void {
    const opened = subscription ? this.#post(subscription, modernHeaders(subscription)) : this.#get({});
    opened
      .then(async (response) => {
        if (!isEventStream(response)) return discard(response);
        this.listening = true;
        await readEvents(response, { onEvent: ({ data }) => this.#receive(data) });
        this.listening = false;
      })
      // Notifications are a help, not a need: changes also show as walks that differ.
      .catch(() => {});
  }

  async close(): Promise<void> {
    this.ended = true;
    this.context.settings.signal.removeEventListener('abort', this.#interrupt);
    if (this.#session['mcp-session-id']) {
      await withDeadline(GOODBYE_MS, async (deadline) => discard(await this.#send('DELETE', {}, deadline)));
    }
    await this.client.close();
  }

  #keepSession(response: HttpResponse, reply: Reply): void {
    if (reply.kind !== 'result') return;
    const id = header(response, 'mcp-session-id');
    const version = valueAt(reply.result, 'protocolVersion');
    if (id) this.#session['mcp-session-id'] = id;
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
        await sleep(Math.min(retryMs, this.context.settings.timeout / 2), this.context.settings.signal);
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
      if (message.kind === 'call') this.#answer(this.context.inbox.receive(message.method, message.id));
      else if (message.reply.kind !== 'result' || String(message.id) === String(id)) found ??= message.reply;
      else found ??= { kind: 'unreadable', message: `replied to the id ${id} with the id ${quote(message.id)}` };
    }
    return found;
  }

  #answer(response: object | undefined): void {
    if (!response || this.#answersInFlight >= MOST_ANSWERS_IN_FLIGHT) return;
    this.#answersInFlight++;
    void this.#tell(response).then(() => this.#answersInFlight--);
  }

  async #tell(message: object): Promise<void> {
    const { timeout } = this.context.settings;
    await withDeadline(timeout, async (deadline) => discard(await this.#post(message, {}, deadline)));
  }

  #post(message: object, headers: Headers, deadline?: Deadline): Promise<HttpResponse> {
    return this.#send('POST', { ...POST_HEADERS, ...headers }, deadline, JSON.stringify(message));
  }

  #get(headers: Headers, deadline?: Deadline): Promise<HttpResponse> {
    return this.#send('GET', { accept: 'text/event-stream', ...headers }, deadline);
  }

  #send(method: string, headers: Headers, deadline?: Deadline, body?: string): Promise<HttpResponse> {
    return this.client.send({ method, url: this.url, headers: { ...this.#session, ...headers }, body, deadline });
  }
}

function modernHeaders({ method, params }: OutgoingRequest): Headers {
  return valueAt(params, '_meta', `${META}protocolVersion`) ? requestHeaders(method, params?.name) : {};
}
