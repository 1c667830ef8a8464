import type { Baseline } from '../baselines/baseline.js';
import { ServerError } from '../common/errors.js';
import { valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import type { Exploration } from '../exploring/exploration.js';
import type { ListProgress, Workbench } from '../exploring/workbench.js';
import { leastSafe, needsTask, type Safety, safetyOf } from '../gate/consent.js';
import { newHistory } from '../history/history.js';
import type { ServerEvent } from '../history/operations.js';
import { looksPaged } from '../inference/looks-paged.js';
import { toolOf } from '../inference/tool-of.js';
import { openLists } from '../paging/open-lists.js';
import type { OpenedList, PagedList } from '../paging/paged-list.js';
import type { CheckId } from '../report/report.js';
import type { Tool } from '../schema/tool.js';
import { OutOfCalls } from '../settings/call-budget.js';
import type { Connection } from '../wire/protocol/connection.js';
import type { Endpoint, EndpointContext } from '../wire/transports/channel.js';
import type { Notice } from '../wire/transports/inbox.js';
import { Archive } from '../workloads/archive.js';
import { Driver, type ListContext, type Peer } from '../workloads/driver.js';
import { survey } from '../workloads/survey.js';
import { TurnTaking } from '../workloads/turns.js';
import { STAGES, type Workload } from '../workloads/workload.js';
import { type Check, isFinding } from './check.js';
import { isStarvedOf, judgeList, type ListRecord } from './judging.js';
import { visit } from './peers.js';

export interface RunPlan {
  checks: readonly Check[];
  /** What to send beyond what the checks need. */
  extraWorkloads?: Workload[];
  /** The server as reports name it, and its name in a client configuration. */
  label: string;
  name?: string;
  baseline?: Baseline;
  endpointOf?(peer: Peer, context: EndpointContext): Promise<Endpoint>;
}

/** A tool is `checked` once these have a verdict. */
const MAIN_CHECKS: CheckId[] = ['walk/terminates', 'walk/no-duplicates', 'tool/page-size', 'tool/totals'];
/** Enough to see that a tool serves garbage, and does not take it for a key. */
const FEWEST_CALLS_TO_FORGE = 3;
const MOST_PAGED_TOOLS = 20;
/** They are read only for a hint, which must not slow down a huge or endless list. */
const MOST_SCHEMAS = 5000;

/** The work on one server in one era. It records what happens, so that it can be judged however it ends. */
export class Run implements Workbench {
  readonly records = new Map<Driver, ListRecord>();
  readonly events: ServerEvent[] = [];
  readonly errors: ServerError[] = [];
  readonly notes: string[] = [];
  /** The tools that look paged, with the required arguments that each lacks. */
  readonly pagedTools = new Map<string, { safety: Safety; tool: Tool }>();
  #schemasToRead = MOST_SCHEMAS;
  hasUnopenedLists = true;
  /** The tool calls that have left for this run. */
  toolCalls = 0;
  readonly turns = new TurnTaking();
  exploration?: Exploration;
  /** The check that the current work is for. */
  #activity = 'open';

  constructor(
    readonly connection: Connection,
    readonly plan: RunPlan,
  ) {
    connection.sessions.onEnd = ({ cause, how }) =>
      this.events.push({
        kind: 'session end',
        at: performance.now(),
        cause,
        message: how?.message,
        detail: how?.detail,
      });
    connection.context.inbox.listeners.add((notice) => this.#recordNotice(notice));
  }

  async open(): Promise<void> {
    const { tools = [], allTools, explore, dryRun } = this.connection.context.settings;
    const { lists, errors } = dryRun ? { lists: [], errors: [] } : await openLists(this.connection);
    this.errors.push(...errors);
    for (const opened of lists) this.add(opened);
    if (tools.length > 0 || allTools || explore || dryRun) {
      this.exploration = await (await import('../exploring/exploration.js')).Exploration.of(this);
      await this.exploration.open();
    }
    this.hasUnopenedLists = this.errors.length > 0;
  }

  get baseline(): Baseline | undefined {
    return this.plan.baseline;
  }

  isChosen(check: CheckId): boolean {
    return this.plan.checks.some(({ id }) => id === check);
  }

  /** Gives a list its history, which begins with the requests that opened it. */
  add({ list, exchanges }: OpenedList, only?: readonly CheckId[]): Driver {
    const driver = new Driver(this.#contextFor(list), this.connection);
    const checks = only && this.plan.checks.filter(({ id }) => only.includes(id));
    this.records.set(driver, { history: driver.history, finished: new Set(), starved: new Set(), only: checks });
    for (const { asked, transmission } of exchanges.splice(0))
      driver.record({ ...asked, purpose: 'opening' }, transmission);
    return driver;
  }

  remove(list: Driver): void {
    this.records.delete(list);
  }

  /** Runs the workloads of these stages that the checks need, one after another. */
  async runStages(stages: readonly Workload['stage'][]): Promise<void> {
    const { toolCalls, explore, insert, insertCommand, dryRun } = this.connection.context.settings;
    const exploration = explore ? this.exploration : undefined;
    for (const stage of dryRun ? [] : stages) {
      if (stage === 'reach') {
        await exploration?.read();
        // Tools that have turned out to page catch up, and those that ran out of calls get what the others left.
        for (const { starved } of this.records.values()) starved?.clear();
        for (const early of STAGES.slice(0, STAGES.indexOf(stage))) await this.#runStage(early);
        if (this.isChosen('tool/cut')) await exploration?.narrow();
      }
      if (stage === 'change' && (insert ?? insertCommand)) {
        // Our items must be removed whatever that takes.
        toolCalls.lift();
        if (this.plan.checks.length > 0) await this.exploration?.findRelatives();
      }
      const takingCursors = [...this.records.values()].filter(
        ({ history: { list }, only }) => list.tool && list.position === 'cursor' && !only,
      );
      const isBeforeForging =
        STAGES.indexOf(stage) > STAGES.indexOf('reach') && STAGES.indexOf(stage) < STAGES.indexOf('forge');
      await toolCalls.within(
        toolCalls.left - (isBeforeForging ? takingCursors.length * FEWEST_CALLS_TO_FORGE : 0),
        async () => {
          if (stage === 'explore' && this.plan.checks.length > 0) await exploration?.vary();
          await this.#runStage(stage);
        },
      );
    }
  }

  async #runStage(stage: Workload['stage']): Promise<void> {
    const { toolCalls } = this.connection.context.settings;
    for (const workload of workloadsFor(this.plan.checks, this.plan.extraWorkloads).filter(
      (each) => each.stage === stage,
    )) {
      const going = [...this.records].flatMap(([list, { haltedBy, only, finished }]) =>
        haltedBy || only || finished.has(workload) ? [] : [list],
      );
      const share = workload.calls && (toolCalls.left >= workload.calls ? workload.calls : FEWEST_CALLS_TO_FORGE);
      if (going.length > 0)
        await toolCalls.divide(
          going,
          ({ history }) => history.list.tool?.name,
          (batch) => this.#run(workload, batch),
          share,
        );
    }
  }

  async work(list: Driver, workloads?: Workload[]): Promise<boolean> {
    const record = this.records.get(list) as ListRecord;
    for (const workload of workloads ?? workloadsFor(record.only ?? []))
      if (!record.haltedBy && (workloads || !record.finished.has(workload))) await this.#run(workload, [list]);
    return !record.haltedBy && record.starved?.size === 0;
  }

  findingsOn(list: Driver): Map<CheckId, 'fail' | 'warn'> {
    const record = this.records.get(list);
    const outcomes = record ? [...judgeList(record, this.plan.checks)] : [];
    return new Map(outcomes.flatMap(([id, { status }]) => (isFinding(status) ? [[id, status]] : [])));
  }

  progressOn(list: Driver): ListProgress {
    const record = this.records.get(list);
    const outcomes = record
      ? [...judgeList(record, this.plan.checks)].filter(([id]) => id !== 'plan/kept').map(([, outcome]) => outcome)
      : [];
    return {
      isFaulty: outcomes.some(({ status }) => status === 'fail'),
      misread: outcomes.find(({ uncertified }) => uncertified)?.uncertified,
      isStarved: this.plan.checks.some(
        (check) => MAIN_CHECKS.includes(check.id) && record && isStarvedOf(check, record),
      ),
      halt: record?.halt,
    };
  }

  readonly showProgress = (tool: string, check: string, requests: number): void => {
    const { settings, secrets } = this.connection.context;
    settings.onProgress?.({
      server: secrets.mask(this.plan.label),
      list: secrets.mask(`tool ${tool}`),
      check,
      requests,
    });
  };

  async #run(workload: Workload, lists: Driver[]): Promise<void> {
    this.#activity = this.plan.checks.find(({ needs }) => needs.includes(workload))?.id ?? workload.name;
    await workload.run(lists, (list, work) => this.#attempt(workload, list, work));
    for (const record of lists.map((list) => this.records.get(list)))
      if (record && !record.haltedBy && !record.starved?.has(workload)) record.finished.add(workload);
  }

  /** Records why the work on a list stopped. Any other error is a bug of ours, and goes on up. */
  async #attempt(workload: Workload, list: Driver, work: (list: Driver) => Promise<unknown>): Promise<void> {
    const record = this.records.get(list);
    if (!record || record.haltedBy || record.starved?.has(workload)) return;
    try {
      await work(list);
    } catch (error) {
      if (list.settings.signal.aborted) record.haltedBy = 'the run was interrupted.';
      else if (error instanceof OutOfCalls) {
        record.starved?.add(workload);
        if (workload !== survey) return;
        record.haltedBy = 'the calls ran out.';
        this.exploration?.starve(list);
      } else if (error instanceof ServerError) {
        this.errors.push(error);
        Object.assign(record, { haltedBy: error.message, halt: error });
      } else throw error;
    }
  }

  #contextFor(list: PagedList): ListContext {
    const { session, context, endpoint } = this.connection;
    const { settings, secrets } = context;
    const { baseline, name: serverName, label } = this.plan;
    const mask = (text: string): string => secrets.mask(text);
    const terms = {
      revision: session.revision,
      settings,
      isRestartable: endpoint.restartable,
      serverName,
      baseline,
      mask,
    };
    const history = newHistory(list, terms, this.events);
    const { onProgress } = settings;
    const about = { server: mask(label), list: mask(list.traits.label) };
    return {
      list,
      history,
      archive: new Archive(list.traits.tool && LIMITS.keptToolCharacters),
      relatives: [],
      turns: this.turns,
      visit: (peer, work) => visit(this.connection, this.plan, peer, work),
      onRequest:
        onProgress && (() => onProgress({ ...about, check: this.#activity, requests: history.requests.length })),
      onFirstItems: list.traits.method === 'tools/list' ? (items) => this.#notePagedTools(items) : undefined,
    };
  }

  /** A server that floods us with notices must not fill our memory with them. */
  #recordNotice(notice: Notice): void {
    if (this.events.length >= LIMITS.notices) {
      const oldest = this.events.findIndex((event) => event.kind === 'notice' && event.topic === notice.topic);
      this.events.splice(oldest, oldest === -1 ? 0 : 1);
    }
    // The same object, since a gap's end is filled in later.
    this.events.push(Object.assign(notice, { kind: 'notice' as const }));
  }

  #notePagedTools(definitions: unknown[]): void {
    for (const definition of definitions.slice(0, this.#schemasToRead)) {
      this.#schemasToRead--;
      const name = valueAt(definition, 'name');
      if (typeof name !== 'string' || !valueAt(definition, 'inputSchema') || this.pagedTools.size === MOST_PAGED_TOOLS)
        continue;
      const tool = toolOf({ name }, definition, false);
      if (!looksPaged(tool) || needsTask(definition)) continue;
      const safety = leastSafe(safetyOf(definition), this.pagedTools.get(name)?.safety);
      this.pagedTools.set(name, { safety, tool });
    }
  }
}

/** In the order of their stages. */
function workloadsFor(checks: readonly Check[], extra: Workload[] = []): Workload[] {
  const needed = [...new Set([...checks.flatMap(({ needs }) => needs), ...extra])].filter(
    (each) => each.stage !== 'serve',
  );
  const all = new Set(needed.flatMap((workload) => [workload, ...(workload.deepenedBy ?? [])]));
  return STAGES.flatMap((stage) => [...all].filter((each) => each.stage === stage));
}
