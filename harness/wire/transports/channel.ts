import type { JsonObject } from '../../common/json.js';
import type { RunReport } from '../../report/report.js';
import type { Secrets } from '../../secrets/secrets.js';
import type { Settings } from '../../settings/settings.js';
import type { Inbox } from './inbox.js';

/** A server, and the means to open channels to it. A new transport implements this and `Channel`. */
export interface Endpoint {
  /** Each channel is a process of its own, and only one may be open at a time. */
  readonly exclusive: boolean;
  /** We started the server, so we can start it again. */
  readonly restartable: boolean;
  open(): Promise<Channel>;
  /** Changes to an older transport after `reply` refused the handshake. False if there is none. */
  fallBack?(reply: Reply): boolean;
  /** Ends a server that outlives its channels. The next `open` starts it again. */
  stop?(): Promise<void>;
}

/** Carries raw JSON-RPC. It interprets nothing, so that every fault stays visible. */
export interface Channel {
  readonly transport: RunReport['transport'];
  /** Nothing more can be sent: the process ended, or the session expired. */
  readonly ended: boolean;
  /** A notification that the server sent now would reach us. */
  readonly listening: boolean;
  request(message: OutgoingRequest, timeoutMs: number, headers?: Headers): Promise<Reply>;
  notify(method: string): Promise<void>;
  /** Starts to receive notifications, in the modern era by sending `subscription`. */
  listen(subscription?: OutgoingRequest): void;
  close(): Promise<void>;
}

export interface EndpointContext {
  inbox: Inbox;
  secrets: Secrets;
  settings: Settings;
  /** Waits until a new session can be used, for a server that answers its handshake before that. */
  whenReady?(ask: (method: string) => Promise<Reply>): Promise<void>;
}

export type Headers = Record<string, string>;

export interface OutgoingRequest {
  jsonrpc: '2.0';
  id: number;
  method: string;
  params?: JsonObject;
}

export type Reply = ({ kind: 'result'; result: unknown } | RpcError | NoAnswer) & {
  /** The text as received. */
  raw?: string;
  httpStatus?: number;
  retryAfterMs?: number;
};

interface RpcError {
  kind: 'error';
  code?: number;
  message: string;
  data?: unknown;
}

export interface NoAnswer {
  /**
   * `http`: a response without JSON-RPC in it. `expired`: the session is gone. `lost`: the connection
   * broke. `down`: the server's process has ended, or nothing listens at its address.
   */
  kind: 'http' | 'expired' | 'timeout' | 'lost' | 'down' | 'unreadable';
  /** Completes "the server …". */
  message: string;
  detail?: string;
}

let lastId = 0;

export function outgoing(method: string, params?: JsonObject): OutgoingRequest {
  return { jsonrpc: '2.0', id: ++lastId, method, params };
}

export const timedOut = (ms: number): NoAnswer => ({ kind: 'timeout', message: `gave no answer within ${ms} ms` });
