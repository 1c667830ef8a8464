import type { Baseline, BaselineList } from '../baselines/baseline.js';
import { captureList } from '../baselines/capture.js';
import { ServerError } from '../errors.js';
import type { History } from '../history/history.js';
import { valueAt } from '../json.js';
import { openLists } from '../paging/open-lists.js';
import { nameOf } from '../paging/paged-list.js';
import { looksPaged } from '../paging/tools/inputs.js';
import type { Connection } from '../wire/protocol/connection.js';
import { eraOf, MODERN } from '../wire/revisions.js';
import { CannotJudge, type Check, type Outcome, type Stage, skip } from './check.js';
import { Subject } from './subject.js';
import { takeTurns } from './turns.js';

export interface ListRecord {
  list: Subject;
  history?: History;
  outcomes: Map<string, Outcome>;
}

export interface RunPlan {
  checks: readonly Check[];
  /** The server as reports name it, and its name in a client configuration. */
  label: string;
  name?: string;
  baseline?: Baseline;
}

const MOST_PAGED_TOOLS = 20;

/** The checks on one server in one era. It records what happens, so that it can be reported however it ends. */
export class Run {
  readonly records: ListRecord[] = [];
  readonly errors: ServerError[] = [];
  readonly notes: string[] = [];
  readonly pagedTools: string[] = [];

  constructor(
    readonly connection: Connection,
    readonly plan: RunPlan,
  ) {}

  async open(): Promise<void> {
    const { lists, errors } = await openLists(this.connection);
    this.errors.push(...errors);
    const subjects = lists.map((list) => new Subject(list, this.connection));
    for (const list of subjects) {
      list.siblings = subjects;
      list.baseline = this.plan.baseline;
      list.serverName = this.plan.name;
      if (list.method === 'tools/list') list.onFirstWalkPage = ({ items }) => this.#notePagedTools(items);
      this.records.push({ list, outcomes: new Map() });
    }
    if (errors.length === 0) this.#noteAbsentLists();
  }

  async runStage(stage: Stage): Promise<void> {
    await takeTurns(this.records, async (record, alone) => {
      const { list } = record;
      list.waitForTurn = alone;
      const checks = checksFor(list, this.plan.checks).filter((check) => (check.stage ?? 'read') === stage);
      for (const check of checks) {
        list.onRequest = () => this.#showProgress(list, check);
        record.outcomes.set(check.id, await this.#outcomeOf(check, list));
      }
      record.history = await list.history().catch((error) => void this.#excuse(error));
    });
  }

  /** Undefined, with the cause among the errors, if any list is unfit to be a baseline. */
  async capture(): Promise<BaselineList[] | undefined> {
    const captured: BaselineList[] = [];
    try {
      for (const { list } of this.records) {
        list.waitForTurn = async () => {};
        captured.push(await captureList(list));
      }
      return captured;
    } catch (error) {
      this.#excuse(error);
      return undefined;
    }
  }

  async #outcomeOf(check: Check, list: Subject): Promise<Outcome> {
    if (check.era && check.era !== eraOf(list.revision)) return skip(`Applies only to ${MODERN}.`);
    try {
      return await check.run(list);
    } catch (error) {
      return error instanceof CannotJudge ? error.outcome : skip(`Not run: ${this.#excuse(error)}`);
    }
  }

  /** Records why work stopped. Any other error is a bug of ours, and goes on up. */
  #excuse(error: unknown): string {
    if (this.connection.context.settings.signal.aborted) return 'the run was interrupted.';
    if (!(error instanceof ServerError)) throw error;
    this.errors.push(error);
    return error.message;
  }

  #showProgress(list: Subject, check: Check): void {
    list.settings.onProgress?.({
      server: list.mask(this.plan.label),
      list: nameOf(list),
      check: check.id,
      requests: list.requests,
    });
  }

  #noteAbsentLists(): void {
    const { lists: chosen, tools } = this.connection.context.settings;
    if (chosen?.length || tools?.length) return;
    const { baseline, name } = this.plan;
    const expected = (baseline?.lists ?? []).filter(
      ({ tool, server = name, items }) => !tool && server === name && items.length > 0,
    );
    for (const method of new Set(expected.map((list) => list.method))) {
      if (this.records.some(({ list }) => list.method === method)) continue;
      this.notes.push(`The baseline has items in ${method}, which this server does not offer.`);
    }
  }

  #notePagedTools(tools: unknown[]): void {
    for (const tool of tools) {
      if (this.pagedTools.length === MOST_PAGED_TOOLS) return;
      const name = valueAt(tool, 'name');
      if (typeof name === 'string' && looksPaged(valueAt(tool, 'inputSchema')) && !this.pagedTools.includes(name)) {
        this.pagedTools.push(name);
      }
    }
  }
}

export function checksFor({ tool }: Subject, checks: readonly Check[]): Check[] {
  return checks.filter(({ only }) => !only || only === (tool ? 'tools' : 'methods'));
}
