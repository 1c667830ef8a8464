import type { JsonObject } from '../../common/json.js';

const MOST_REMARKS = 10;

/** A list of this topic has changed. Without a topic: a stream was closed, so notices may be missed `until` it is open again. */
export interface Notice {
  at: number;
  topic: string | undefined;
  until?: number;
}

/** What a server says besides its replies. It outlives channels, so a restart loses nothing. */
export class Inbox {
  readonly listeners = new Set<(notice: Notice) => void>();
  #gap: Notice | undefined;
  readonly #notes = new Map<string, string>();
  readonly #problems = new Map<string, string>();

  /** Takes a notification or request from the server, and gives the response that it is owed, if any. */
  receive(method: string, id: unknown): JsonObject | undefined {
    const topic = /^notifications\/(\w{1,40})\/list_changed$/.exec(method)?.[1];
    if (topic) this.#tell({ at: performance.now(), topic });
    if (typeof id !== 'string' && typeof id !== 'number') return undefined;
    if (method === 'ping') return { jsonrpc: '2.0', id, result: {} };
    return { jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } };
  }

  beginGap(): void {
    if (this.#gap) return;
    this.#gap = { at: performance.now(), topic: undefined, until: Number.POSITIVE_INFINITY };
    this.#tell(this.#gap);
  }

  endGap(): void {
    if (this.#gap) this.#gap.until = performance.now();
    this.#gap = undefined;
  }

  #tell(notice: Notice): void {
    for (const listener of this.listeners) listener(notice);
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
