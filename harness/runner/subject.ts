import type { Baseline } from '../baselines/baseline.js';
import type { History } from '../history/history.js';
import { recordWalk, type WalkPlan } from '../history/record.js';
import { survey, surveyAlone } from '../history/survey.js';
import type { Walk } from '../history/walk.js';
import type { Answer, Opening, PagedList, ToolTraits } from '../paging/paged-list.js';
import type { Settings } from '../settings.js';
import type { Connection } from '../wire/protocol/connection.js';

/** A list under test, and all that a check may do with it. */
export class Subject implements PagedList {
  readonly method: string;
  readonly tool?: ToolTraits;
  readonly openings: Opening[];
  readonly settings: Settings;
  readonly revision: string;
  requests = 0;

  /** These are set by the runner. */
  serverName?: string;
  baseline?: Baseline;
  siblings: Subject[] = [];
  waitForTurn: () => Promise<void> = async () => {};
  onRequest?: () => void;
  /** Sees the items of the first walk. */
  onFirstWalkPage?: WalkPlan['onPage'];

  /** The very first walk, which may predate a change to the list. */
  firstWalk?: Walk;
  #history?: Promise<History>;
  #historyGeneration = 0;

  constructor(
    private readonly list: PagedList,
    private readonly connection: Connection,
  ) {
    this.method = list.method;
    this.tool = list.tool;
    this.openings = list.openings;
    this.settings = connection.context.settings;
    this.revision = connection.session.revision;
  }

  fetch(cursor?: unknown, size?: number | null): Promise<Answer> {
    this.requests++;
    this.onRequest?.();
    return this.list.fetch(cursor, size);
  }

  identify(item: unknown): string | undefined {
    return this.list.identify(item);
  }

  /** A new walk. Most checks want `history`, which is shared and tells faults from changes. */
  walk(plan: Partial<WalkPlan> & { size?: () => number | null } = {}): Promise<Walk> {
    const { maxPages, maxStall, sampled } = this.settings;
    return recordWalk((cursor) => this.fetch(cursor, plan.size?.()), { maxPages, maxStall, sampled, ...plan });
  }

  history(): Promise<History> {
    const keep = (walk: Walk): void => {
      this.firstWalk = walk;
    };
    this.#history ??= this.walk({ onPage: this.onFirstWalkPage, onCutOff: keep }).then((first) => {
      keep(first);
      return this.#stamped(survey(this, first));
    });
    return this.#history;
  }

  /** Replaces the history, after something has shown that it no longer holds. */
  async surveyAgain(): Promise<History> {
    const history = await this.#stamped(surveyAlone(this, (await this.history()).walk));
    this.#history = Promise.resolve(history);
    return history;
  }

  async #stamped(surveying: Promise<History>): Promise<History> {
    const history = await surveying;
    this.#historyGeneration = this.generation;
    return history;
  }

  /** Waits until no other list is sending, and the server is not stuck. A finding counts only after this. */
  async alone(): Promise<void> {
    await this.waitForTurn();
    if (this.connection.stalled && this.restartable) await this.restart();
    await this.connection.ready();
  }

  /** Starts the server afresh if we started it. Call `alone` first. */
  async restart(): Promise<void> {
    if (this.restartable) await this.connection.restart();
  }

  /** Goes on over a new connection. Call `alone` first. */
  reconnect(): Promise<void> {
    return this.connection.reconnect();
  }

  cursorsOfOtherLists(): { method: string; cursor: string }[] {
    return this.siblings.flatMap((other) => {
      const cursor = other.firstWalk?.pages[0]?.next;
      return other !== this && typeof cursor === 'string' ? [{ method: other.tool?.name ?? other.method, cursor }] : [];
    });
  }

  readonly mask = (text: string): string => this.connection.context.secrets.mask(text);

  /** Resolves when the server is ready for one more request beside those in flight. */
  readonly hasRoom = (): Promise<void> => this.connection.gate.hasRoom();

  get restartable(): boolean {
    return this.connection.restartable;
  }

  /** The server has stopped answering, and cannot be brought back. */
  get isGone(): boolean {
    return this.connection.isGone;
  }

  /** Grows with every new process or session. */
  get generation(): number {
    return this.connection.generation;
  }

  /** We are still in the process or session that the history was made in. */
  get isHistoryCurrent(): boolean {
    return this.#historyGeneration === this.generation;
  }

  get announcedChanges(): number {
    return this.tool ? 0 : this.connection.context.inbox.changesTo(this.method.split('/')[0] as string);
  }
}

/** An investigation that several checks share: it runs once for each list. */
export function perList<T>(investigate: (list: Subject) => Promise<T>): (list: Subject) => Promise<T> {
  const results = new WeakMap<Subject, Promise<T>>();
  return (list) => {
    if (!results.has(list)) results.set(list, investigate(list));
    return results.get(list) as Promise<T>;
  };
}
