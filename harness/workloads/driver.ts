import { canonicalJson, parseJson, valueAt } from '../common/json.js';
import type { History } from '../history/history.js';
import type { Actor, Forgery, Purpose, Request } from '../history/operations.js';
import { type Survey, surveyOf } from '../history/survey.js';
import type { Effort } from '../paging/effort.js';
import type { PagedList, PageRequest } from '../paging/paged-list.js';
import type { Settings } from '../settings/settings.js';
import type { Connection, Pacing, Transmission } from '../wire/protocol/connection.js';
import type { OutgoingRequest } from '../wire/transports/channel.js';
import { describeReply } from '../wire/transports/messages.js';
import type { Archive } from './archive.js';
import type { TurnTaking } from './turns.js';

export interface PlannedRequest extends PageRequest, Pacing {
  purpose: Purpose;
  forgery?: Forgery;
  keepsContents?: boolean;
  /** The opening requests whose replies may stand for this one's. One that does is taken out. */
  reusable?: Set<Request>;
  /** Sees the items, which the history does not otherwise keep. */
  onItems?(items: unknown[]): void;
}

/** Somebody other than the main connection, who talks to the same server or to another instance of it. */
export type Peer = { actor: 'other caller' | 'second session' } | { actor: 'replica'; url: string };

/** What all the drivers of one list share. */
export interface ListContext {
  list: PagedList;
  history: History;
  archive: Archive;
  turns: TurnTaking;
  /** Connects as a peer for the time of `work`. On stdio, the main process ends first. */
  visit<T>(peer: Peer, work: (connection: Connection) => Promise<T>): Promise<T>;
  /** The other queries of its tool, which writes watch too. */
  relatives: Driver[];
  onRequest?(): void;
  /** Sees the items of the first walk. */
  onFirstItems?(items: unknown[]): void;
}

/** Sends one actor's requests to one list, and records each in the history. */
export class Driver {
  readonly history: History;
  readonly effort: Effort;
  readonly settings: Settings;

  constructor(
    readonly context: ListContext,
    readonly connection: Connection,
    readonly actor: Actor = 'main',
    /** It has the server to itself. */
    readonly isAlone = false,
  ) {
    this.history = context.history;
    this.effort = context.list.traits.effort;
    this.settings = connection.context.settings;
  }

  /** What the walks so far show. Only the survey itself runs before there is one. */
  get survey(): Survey {
    return surveyOf(this.history) as Survey;
  }

  send(planned: PlannedRequest): Promise<Request> {
    return this.isAlone ? this.#send(planned) : this.context.turns.shared(() => this.#send(planned));
  }

  /** Does the work with nothing else in flight. It must send only through the driver that it is given. */
  alone<T>(work: (list: Driver) => Promise<T>): Promise<T> {
    return this.isAlone
      ? work(this)
      : this.context.turns.exclusive(() => work(new Driver(this.context, this.connection, this.actor, true)));
  }

  /** The driver of another list of this server, within this one's turn. */
  beside(other: Driver): Driver {
    return new Driver(other.context, this.connection, this.actor, this.isAlone);
  }

  /** The same list, as another actor sees it. */
  as(actor: Actor, connection: Connection): Driver {
    return new Driver(this.context, connection, actor, this.isAlone);
  }

  /** Resolves when one more request would be sent at once, and not queued. */
  async whenRoom(): Promise<void> {
    const { turns } = this.context;
    const { pacer } = this.connection;
    while (!pacer.hasRoom || (turns.isTaken && !this.isAlone))
      await (pacer.hasRoom ? turns.whenFree() : pacer.nextDeparture());
  }

  async #send(planned: PlannedRequest): Promise<Request> {
    const call = this.context.list.call(planned);
    const earlier =
      planned.reusable && [...planned.reusable].find(({ args }) => canonicalJson(args) === canonicalJson(call.args));
    if (!earlier?.text) return this.record(planned, await this.connection.request(call, planned));
    planned.reusable?.delete(earlier);
    const { sent: message, received: raw } = earlier.text;
    const reply = {
      kind: 'result',
      result: valueAt(parseJson(raw), 'result'),
      raw,
      httpStatus: earlier.httpStatus,
    } as const;
    return Object.assign(this.record(planned, { ...earlier, message: message as OutgoingRequest, reply }), {
      isReused: true,
    });
  }

  /** Reads a reply as the list does, and adds the request to the history. */
  record(planned: PlannedRequest, { message, args, reply, session, began, ended, overlapped }: Transmission): Request {
    const { list, history, archive, onRequest } = this.context;
    const { cursor, size, variant, values, start, purpose, forgery } = planned;
    let answer: Request['answer'];
    const reading = list.read(reply, planned);
    if (reading.kind === 'page') {
      const { items, ids, next, nextIs, flaws, facts } = reading;
      planned.onItems?.(items);
      answer = { kind: 'page', ids: archive.shared(ids), next, nextIs, flaws, facts };
    } else answer = reading;

    const { raw = '', httpStatus } = reply;
    const received = raw || (reply.kind === 'result' ? '' : `(the server ${describeReply(reply)})`);
    const request: Request = {
      actor: this.actor,
      purpose,
      cursor,
      size,
      variant,
      start,
      forgery,
      session,
      began,
      ended,
      overlapped,
      answer,
      httpStatus,
      bytes: Buffer.byteLength(raw),
      text: { sent: message, received },
    };
    if (args) Object.assign(request, { args, values });
    history.requests.push(request);
    if (planned.keepsContents && reading.kind === 'page') request.contents = reading.items;
    archive.add(request);
    onRequest?.();
    return request;
  }
}
