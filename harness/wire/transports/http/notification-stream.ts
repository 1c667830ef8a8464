import { sleep } from '../../../common/time.js';
import type { Reply } from '../channel.js';
import { isTransientStatus, MOST_TRIES } from '../transient.js';
import { readEvents } from './bodies.js';
import { discard, type HttpResponse, isEventStream } from './client.js';

const MOST_OPENINGS = 1000;
const PAUSE_MS = { shortest: 10, longest: 1000 };
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** The token has expired, the server still holds our last stream, or we are too quick. */
const NOT_YET = [401, 409, 429];

export interface StreamSource {
  open(lastEventId: string | undefined): Promise<HttpResponse>;
  /** Handles an event's data, and gives the reply in it, if any. */
  receive(data: string): Reply | undefined;
  /** The stream has closed; or that gap `isOver`, as the stream is open again or will never be. */
  onGap(isOver: boolean): void;
}

/** Keeps a stream of notifications open: a server may close it at any time. */
export class NotificationStream {
  isOpen = false;
  readonly #stopped = new AbortController();
  #lastEventId: string | undefined;
  #retryMs = 0;
  #pauseMs = PAUSE_MS.shortest;

  constructor(private readonly source: StreamSource) {
    // Notifications are a help, not a need: changes also show as walks that differ.
    this.#keepOpen()
      .catch(() => {})
      .then(() => source.onGap(true));
  }

  /** Opens it no more. Closing the client ends the stream that is open. */
  stop(): void {
    this.isOpen = false;
    this.#stopped.abort();
  }

  async #keepOpen(): Promise<void> {
    for (let openings = 0, failures = 0; openings < MOST_OPENINGS; openings++) {
      const ending = await this.#listenOnce();
      failures = ending === 'failed' ? failures + 1 : 0;
      if (ending === 'refused' || failures === MOST_TRIES) return;
      await sleep(Math.min(Math.max(this.#retryMs, this.#pauseMs), LONGEST_TIMER_MS), this.#stopped.signal);
      this.#pauseMs = Math.min(2 * this.#pauseMs, PAUSE_MS.longest);
    }
  }

  async #listenOnce(): Promise<'closed' | 'failed' | 'refused'> {
    const response = await this.source.open(this.#lastEventId).catch(() => undefined);
    if (!response) return 'failed';
    if (response.statusCode < 300 && isEventStream(response)) return this.#read(response);
    discard(response);
    if (isTransientStatus(response.statusCode) || NOT_YET.includes(response.statusCode)) return 'failed';
    // A server that cannot resume may still open a new stream.
    const wasResuming = this.#lastEventId !== undefined;
    this.#lastEventId = undefined;
    return wasResuming ? 'failed' : 'refused';
  }

  async #read(response: HttpResponse): Promise<'closed' | 'refused'> {
    const { signal } = this.#stopped;
    const began = performance.now();
    let refused = false;
    this.isOpen = !signal.aborted;
    this.source.onGap(true);
    await readEvents(response, {
      onRetry: (ms) => (this.#retryMs = ms),
      onEvent: ({ id, data }) => {
        this.#lastEventId = id ?? this.#lastEventId;
        if (data.includes('list_changed')) this.#pauseMs = PAUSE_MS.shortest;
        if (this.source.receive(data)?.kind !== 'error') return;
        refused = true;
        response.destroy();
      },
    });
    this.isOpen = false;
    if (!signal.aborted) this.source.onGap(false);
    // Only a server that closes each stream at once, with nothing to tell, is asked ever more slowly.
    if (performance.now() - began > this.#pauseMs) this.#pauseMs = PAUSE_MS.shortest;
    return refused ? 'refused' : 'closed';
  }
}
