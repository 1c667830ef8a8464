import type { JsonObject } from '../../json.js';

/** What a transport reports when a stream of notifications has ended, so that one may have been missed. */
export const STREAM_GAP = 'pagecheck/stream-gap';

const MOST_REMARKS = 10;

/** A list of this topic has changed. Without a topic: notices may have been missed, as a stream was closed. */
export type NoticeListener = (topic: string | undefined) => void;

/** What a server says besides its replies. It outlives channels, so a restart loses nothing. */
export class Inbox {
  readonly listeners = new Set<NoticeListener>();
  readonly #notes = new Map<string, string>();
  readonly #problems = new Map<string, string>();

  /** Takes a notification or request from the server, and gives the response that it is owed, if any. */
  receive(method: string, id: unknown): JsonObject | undefined {
    const topic = /^notifications\/(\w{1,40})\/list_changed$/.exec(method)?.[1];
    if (topic || method === STREAM_GAP) for (const listener of this.listeners) listener(topic);
    if (typeof id !== 'string' && typeof id !== 'number') return undefined;
    if (method === 'ping') return { jsonrpc: '2.0', id, result: {} };
    return { jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } };
  }

  /** Something worth knowing that does not affect the verdict. Only the first of each kind is kept. */
  note(kind: string, text: string): void {
    if (!this.#notes.has(kind) && this.#notes.size < MOST_REMARKS) this.#notes.set(kind, text);
  }

  /** A breach of JSON-RPC that leaves the run in doubt. */
  problem(kind: string, text: string): void {
    if (!this.#problems.has(kind)) this.#problems.set(kind, text);
  }

  takeRemarks(): { notes: string[]; problems: string[] } {
    const remarks = { notes: [...this.#notes.values()], problems: [...this.#problems.values()] };
    this.#notes.clear();
    this.#problems.clear();
    return remarks;
  }
}
