import type { Ask, Failure, Served } from '../paging/paged-list.js';
import type { Forgery } from './forgery.js';

/** Who sent a request. `main` is the connection that the user described. */
export type Actor = 'main' | 'other caller' | 'replica' | 'second session' | 'client';

/**
 * Why a request was sent. `walk` and `control` are the ordinary ones, which a healthy server always
 * answers; `recovery` is a control sent again while we wait for the server.
 */
export type Purpose =
  | 'walk'
  | 'control'
  | 'recovery'
  | 'opening'
  | 'scenario'
  | 'forgery'
  | 'jump'
  | 'fresh cursor'
  | 'carried'
  | 'borrowed';

/** One request for a page, and what came back. Times are in milliseconds on one clock. */
export interface Request extends Ask {
  actor: Actor;
  purpose: Purpose;
  forgery?: Forgery;
  session: number;
  began: number;
  ended: number;
  overlapped: boolean;
  answer: Served | Failure;
  /** The items themselves, where a workload needs more than their identities. */
  contents?: unknown[];
  /** The size of the reply. */
  bytes: number;
  httpStatus?: number;
  /** What crossed the wire. Only a bounded few requests keep it. */
  text?: { sent: object; received: string };
}

export type ServedRequest = Request & { answer: Served };
export type FailedRequest = Request & { answer: Failure };

export const isServed = <T extends Request>(request: T): request is T & ServedRequest => request.answer.kind === 'page';

export const isFailed = <T extends Request>(request: T): request is T & FailedRequest => request.answer.kind !== 'page';

/** Something that happened to the whole server. */
export type ServerEvent =
  /** A `list_changed`. Without a topic: a stream was closed, so one may have been missed `until` it was open again. */
  | { kind: 'notice'; at: number; topic: string | undefined; until?: number }
  /** Ordinary requests kept failing for as long as we waited. */
  | { kind: 'outage'; at: number; message: string; detail?: string }
  | {
      kind: 'session end';
      at: number;
      cause: 'asked' | 'expired' | 'died' | 'stuck';
      message?: string;
      detail?: string;
    };

export type SessionEnded = Extract<ServerEvent, { kind: 'session end' }>;
