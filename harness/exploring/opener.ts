import { ServerError } from '../common/errors.js';
import { canonicalJson } from '../common/json.js';
import { Doubt, unlessDoubt } from '../inference/doubt.js';
import { decide } from '../inference/referee/decide.js';
import { decideUnpaged, signOfPaging } from '../inference/referee/unpaged.js';
import type { CheckId } from '../report/report.js';
import type { Tool } from '../schema/tool.js';
import { missingArguments } from '../schema/tool.js';
import { CALLS_A_TOOL, OutOfCalls } from '../settings/call-budget.js';
import type { Settings } from '../settings/settings.js';
import type { ToolAccess } from '../tools/access.js';
import type { ToolCaller } from '../tools/caller.js';
import type { Roster } from '../tools/roster.js';
import type { OpenedQuery } from './open-query.js';
import { opened } from './open-query.js';
import { withNextTool } from './pairs.js';
import { queriesFor } from './queries.js';
import { QuerySearch } from './query-search.js';
import { afterGraveFailure, lackOfArguments, outOfCalls, shortfallAfter } from './shortfalls.js';
import type { Target } from './target.js';
import { FIT } from './values/matching.js';
import type { ValuePool } from './values/pool.js';
import type { Workbench } from './workbench.js';

/** What a tool that does not page is checked for. */
const UNPAGED_CHECKS: CheckId[] = [
  'walk/page-bytes',
  'tool/totals',
  'tool/cut',
  'host/both-forms',
  'host/fits',
  'plan/kept',
];

const OTHER_PARENTS = 4;

/** Opens the main query of each target as a list, or says why it has none. */
export class Opener {
  readonly #settings: Settings;
  readonly #opened = new Map<Target, OpenedQuery>();

  constructor(
    private readonly bench: Workbench,
    private readonly access: ToolAccess,
    private readonly roster: Roster,
    private readonly pool: ValuePool,
  ) {
    this.#settings = bench.connection.context.settings;
  }

  /** Of tools that page. What one of them leaves of its share goes to those that ran out, whose answers are kept. */
  async open(targets: Target[]): Promise<void> {
    const openOne = (target: Target): Promise<void> =>
      this.#attempt(target, (caller, tool) => this.#openOne(target, caller, tool));
    await this.#inShares(targets, openOne);
    await this.#inShares(
      targets.filter(({ shortfall }) => shortfall?.status === 'out-of-calls'),
      openOne,
    );
    this.#addLists(targets);
  }

  /** Of tools that do not look paged. One whose behaviour says that it pages is left for `open`. */
  async read(targets: Target[]): Promise<void> {
    await this.#inShares(
      targets,
      (target) => this.#attempt(target, (caller, tool) => this.#readOne(target, caller, tool)),
      CALLS_A_TOOL.other.quick,
    );
    this.#addLists(targets);
  }

  /** One parent may give no list that moves, as a folder does where a file is meant, so a few others get their turn. */
  async #openOne({ tool: plain, nth }: Target, caller: ToolCaller, first: Tool): Promise<OpenedQuery> {
    const tool = await withNextTool(caller, first, this.roster, this.#settings);
    const decided = decide(caller.samplerFor(tool));
    const isPoor = await decided.then(
      ({ isIdle }) => isIdle,
      (error) => error instanceof Doubt && !error.failure,
    );
    const others = isPoor && this.#settings.explore ? queriesFor(plain, this.pool, FIT.likely) : [];
    for (const args of others
      .filter((each) => canonicalJson(each) !== canonicalJson(tool.args))
      .slice(0, OTHER_PARENTS)) {
      const other = await decide(caller.samplerFor({ ...tool, args })).catch(unlessDoubt);
      if (other?.model.position && !other.isIdle && !other.isEmpty)
        return opened(caller, { ...tool, args }, other, { nth });
    }
    return opened(caller, tool, await decided, { nth });
  }

  async #readOne(target: Target, caller: ToolCaller, tool: Tool): Promise<OpenedQuery | undefined> {
    const sampler = caller.samplerFor(tool, { believesRefusal: true });
    const decision = await decideUnpaged(sampler);
    // From here on, an error is about a tool that has handed out a cursor.
    target.pages = true;
    caller.mostCalls = CALLS_A_TOOL.other.full;
    try {
      const isPair = (await withNextTool(caller, tool, this.roster, this.#settings)) !== tool;
      const sign = isPair ? 'sure' : await signOfPaging(sampler, decision);
      target.pages =
        sign === 'sure' ||
        (sign === 'possible' && (await decide(sampler).catch(unlessDoubt))?.model.position !== undefined);
    } catch (error) {
      if (!(error instanceof OutOfCalls)) throw error;
      target.pages = false;
    } finally {
      caller.mostCalls = Number.POSITIVE_INFINITY;
    }
    return target.pages ? undefined : opened(caller, tool, decision, { nth: target.nth, isUnpaged: true });
  }

  #inShares(targets: Target[], work: (target: Target) => Promise<void>, smallestShare?: number): Promise<void> {
    const all = (batch: Target[]): Promise<unknown> => Promise.all(batch.map(work));
    return this.#settings.toolCalls.divide(targets, ({ tool }) => tool.name, all, smallestShare);
  }

  async #attempt(
    target: Target,
    open: (caller: ToolCaller, tool: Tool) => Promise<OpenedQuery | undefined>,
  ): Promise<void> {
    target.search ??= new QuerySearch(this.access, target.tool);
    const { caller, best, failure, planned, tries } = target.search;
    const tool = { ...target.search.tool, args: best?.args ?? ((tries === 0 && planned) || target.tool.args) };
    target.shortfall = failure && !best ? afterGraveFailure(tool.name, failure) : undefined;
    if (missingArguments(tool).length > 0) target.shortfall ??= lackOfArguments(target, this.pool, this.#settings);
    try {
      const query = target.shortfall ? undefined : await open(caller, tool);
      if (query) this.#opened.set(target, query);
    } catch (error) {
      if (!(error instanceof OutOfCalls || error instanceof ServerError)) throw error;
      target.shortfall = error instanceof OutOfCalls ? outOfCalls(this.#settings) : shortfallAfter(error, tool);
      target.error = error instanceof ServerError ? error : undefined;
    }
  }

  /** In the order of the tools, and not of their answers. */
  #addLists(targets: Target[]): void {
    for (const target of targets) {
      const query = this.#opened.get(target);
      if (query) target.main = { ...query, driver: this.bench.add(query, target.pages ? undefined : UNPAGED_CHECKS) };
      this.#opened.delete(target);
    }
  }
}
