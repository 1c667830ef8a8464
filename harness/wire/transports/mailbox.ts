import type { JsonObject } from '../../common/json.js';
import { quote } from '../../common/text.js';
import { type Channel, type NoAnswer, type OutgoingRequest, type Reply, timedOut } from './channel.js';
import type { Inbox } from './inbox.js';
import { cancellationOf, parseMessages } from './messages.js';

/** Matches replies to requests on transports where all of them share one stream. */
export class Mailbox {
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  /** Ids whose reply may still come, and is of no interest. */
  readonly #abandoned = new Set<number>();
  #answeredUpTo = 0;
  /** Replies whose id names no request, such as the `null` of a server that failed to parse one. */
  #strays: Reply[] = [];
  #held: (() => void)[] = [];
  #end: Reply | undefined;

  constructor(
    private readonly inbox: Inbox,
    readonly send: (message: JsonObject | OutgoingRequest) => void,
  ) {}

  get ended(): boolean {
    return this.#end !== undefined;
  }

  async request(message: OutgoingRequest, timeoutMs: number): Promise<Reply> {
    // A stray belongs to whichever request gets no reply of its own, so let the others drain first.
    if (this.#strays.length > 0) await new Promise<void>((resume) => this.#held.push(resume));
    if (this.#end) return this.#end;
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.#abandoned.add(message.id);
        const cancellation = cancellationOf(message);
        if (cancellation) this.send(cancellation);
        this.settle(message.id, timedOut(timeoutMs));
      }, timeoutMs);
      this.#waiting.set(message.id, (reply) => {
        clearTimeout(timer);
        resolve(reply);
      });
      this.send(message);
    });
  }

  /** Sends a request whose reply nobody waits for. */
  post(message: OutgoingRequest): void {
    this.#abandoned.add(message.id);
    this.send(message);
  }

  /** Takes one message from the server. `flaw` replaces a reply's content. False if it was not JSON-RPC. */
  deliver(text: string, flaw?: NoAnswer): boolean {
    const messages = parseMessages(text);
    for (const message of messages) {
      if (message.kind === 'reply') this.#route(message.id, flaw ?? message.reply);
      else {
        const response = this.inbox.receive(message.method, message.id);
        if (response) this.send(response);
      }
    }
    return messages.length > 0;
  }

  settle(id: number, reply: Reply): void {
    this.#waiting.get(id)?.(reply);
    this.#waiting.delete(id);
    this.#placeStrays();
  }

  end(cause: Reply): void {
    this.#end ??= cause;
    for (const id of this.#waiting.keys()) this.settle(id, this.#end);
  }

  #route(wireId: unknown, reply: Reply): void {
    const id = typeof wireId === 'string' || typeof wireId === 'number' ? Number(wireId) : Number.NaN;
    if (this.#waiting.has(id)) {
      this.#answeredUpTo = Math.max(this.#answeredUpTo, id);
      this.settle(id, reply);
    } else if (this.#abandoned.has(id)) {
      this.#abandoned.delete(id);
    } else if (reply.kind !== 'result') {
      this.#keepStray(reply);
    } else if (id > 0 && id <= this.#answeredUpTo) {
      this.inbox.problem('repeated id', `The server sent a second reply with the id ${id}.`);
    } else if (wireId === null || wireId === undefined) {
      this.inbox.note('no id', 'The server sent a result without an id, which was passed over.');
    } else {
      this.#keepStray({ kind: 'unreadable', message: `replied with the id ${quote(wireId)}, which no request had` });
    }
  }

  #keepStray(reply: Reply): void {
    this.#strays.push(reply);
    this.#placeStrays();
  }

  #placeStrays(): void {
    if (this.#strays.length === 0 || this.#strays.length < this.#waiting.size) return;
    const resolvers = [...this.#waiting.values()];
    this.#waiting.clear();
    for (const [index, reply] of this.#strays.splice(0).entries()) resolvers[index]?.(reply);
    for (const resume of this.#held.splice(0)) resume();
  }
}

type OwnParts = Pick<Channel, 'transport' | 'close'> & Partial<Pick<Channel, 'request' | 'notify'>>;

/** The channel of such a transport, which gives only what it does in its own way. An abort ends the waiting at once. */
export function channelOver(mailbox: Mailbox, signal: AbortSignal, own: OwnParts): Channel {
  const disconnect = (): void => mailbox.end({ kind: 'lost', message: 'was disconnected' });
  signal.addEventListener('abort', disconnect);
  return {
    request: (message, timeoutMs) => mailbox.request(message, timeoutMs),
    notify: async (method) => mailbox.send({ jsonrpc: '2.0', method }),
    listen: (subscription) => subscription && mailbox.post(subscription),
    ...own,
    get listening() {
      return !mailbox.ended;
    },
    get ended() {
      return mailbox.ended;
    },
    close() {
      signal.removeEventListener('abort', disconnect);
      disconnect();
      return own.close();
    },
  };
}
