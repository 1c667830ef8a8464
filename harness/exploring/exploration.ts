import { groupsOf, sum } from '../common/collections.js';
import { ServerError } from '../common/errors.js';
import { canonicalJson, valueAt } from '../common/json.js';
import { count, quoteSome } from '../common/text.js';
import { largestWalkIn } from '../history/sizes.js';
import { isSameArgument } from '../inference/guessers/free-arguments.js';
import { sortValuesOf } from '../inference/guessers/orders.js';
import { looksPaged } from '../inference/looks-paged.js';
import type { ToolCoverage } from '../report/report.js';
import { missingArguments } from '../schema/tool.js';
import { OutOfCalls } from '../settings/call-budget.js';
import type { Settings } from '../settings/settings.js';
import { readCatalogue } from '../tools/catalogue.js';
import { flagForMissing, namedTool } from '../tools/open-tools.js';
import type { Driver } from '../workloads/driver.js';
import { CALLS_TO_FORGE } from '../workloads/forge/index.js';
import { collect, isStarved } from './collect.js';
import { type OpenedQuery, openQuery } from './open-query.js';
import { QuerySearch } from './query-search.js';
import { type Coverage, hasUsualPosition, type Listed, rosterOf } from './roster.js';
import { lackOfArguments, shortfallAfter } from './shortfalls.js';
import { coverageOf, OUT_OF_CALLS, type Target } from './target.js';
import { ValuePool } from './values/pool.js';
import { QUERY_CHECKS, VariationTrials } from './variation-trials.js';
import { variationsOf } from './variations.js';
import type { Workbench } from './workbench.js';

const CALLS_A_TOOL = 300;
/** The most of the remaining calls that varying leaves to the checks that come after it. */
const SHARE_TO_FORGE = 0.6;

/** The tools of one run: it chooses them, finds their arguments, opens them as lists, and says how far each got. */
export class Exploration {
  readonly #targets: Target[] = [];
  readonly #searches = new Map<Target, QuerySearch>();
  readonly #settings: Settings;
  readonly #pool: ValuePool;

  constructor(private readonly bench: Workbench) {
    const { settings, secrets } = bench.connection.context;
    this.#settings = settings;
    this.#pool = new ValuePool((text) => secrets.mask(text) !== text);
  }

  async open(): Promise<void> {
    const { connection } = this.bench;
    const { tools = [], explore, toolCalls } = this.#settings;
    if (tools.length === 0 && !valueAt(connection.session.capabilities, 'tools')) return;
    const catalogue = await readCatalogue(connection);
    for (const [n, options] of tools.entries()) {
      const nth = tools.slice(0, n).filter(({ name }) => name === options.name).length;
      try {
        this.#targets.push({ tool: namedTool(catalogue, options, connection), nth });
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        this.bench.errors.push(error);
      }
    }
    const unnamed = rosterOf(catalogue, this.#settings).filter(
      ({ tool }) => !tools.some(({ name }) => name === tool.name),
    );
    this.#targets.push(...unnamed.flatMap((listed) => this.#targetFor(listed) ?? []));
    const open = this.#targets.filter(({ shortfall }) => !shortfall);
    if (explore) toolCalls.grant(CALLS_A_TOOL * open.length);
    if (explore) await this.#findArguments(open, unnamed);

    const opened = new Map<Target, OpenedQuery | undefined>();
    const openOne = async (target: Target): Promise<unknown> => opened.set(target, await this.#openMain(target));
    // Without exploring, one at a time, so that a crash is charged to the right tool.
    if (explore)
      await toolCalls.divide(
        open,
        ({ tool }) => tool.name,
        (batch) => Promise.all(batch.map(openOne)),
      );
    else for (const target of open) await openOne(target);
    for (const target of open) {
      const query = opened.get(target);
      Object.assign(target, query && { list: this.bench.add(query), decision: query.decision });
    }
  }

  /** Tries one more variation of each tool in a round, until none is left or the rest of the budget is spoken for. */
  async vary(): Promise<void> {
    const { toolCalls } = this.#settings;
    for (const target of this.#targets) target.trials = this.#trialsFor(target);
    const all = this.#targets.flatMap(({ trials }) => trials ?? []);
    const needed = sum(this.#targets, ({ list }) => CALLS_TO_FORGE[list?.history.list.position ?? 'none']);
    const reserve = Math.min(toolCalls.left * SHARE_TO_FORGE, needed);
    for (
      let going = all;
      going.length > 0 && toolCalls.left > reserve;
      going = going.filter(({ waiting }) => waiting.length > 0)
    )
      await toolCalls.divide(
        going,
        ({ tool }) => tool.name,
        (batch) => Promise.all(batch.map((trials) => trials.tryNext())),
      );
  }

  /** A list whose first walk the budget did not reach is no list. */
  starve(list: Driver): void {
    const target = this.#targets.find((each) => each.list === list);
    if (!target) return;
    this.bench.remove(list);
    this.#giveUp(target, OUT_OF_CALLS);
  }

  /** A tool that is named twice has the row of the query that got further. */
  get coverage(): ToolCoverage[] {
    const rows = this.#targets.map((target) => {
      const findings = target.list && !target.shortfall ? this.bench.findingsOn(target.list) : undefined;
      return coverageOf(target, [...(findings?.values() ?? [])].includes('fail'));
    });
    return groupsOf(rows, ({ tool }) => tool).map((own) => own.find(({ status }) => status === 'checked') ?? own[0]);
  }

  #targetFor({ tool, ban }: Listed): Target | undefined {
    const { tools = [], explore, allTools } = this.#settings;
    if (!(allTools || (explore && tools.length === 0)) || !looksPaged(tool)) return undefined;
    if (ban || explore) return { tool, shortfall: ban };
    if (missingArguments(tool).length > 0)
      return {
        tool,
        shortfall: { status: 'no-arguments', reason: 'It needs arguments. To have them found, add --explore.' },
      };
    const reason = '--all-tools calls only tools with a cursor, an offset or a page number. Add --explore.';
    return { tool, shortfall: hasUsualPosition(tool) ? undefined : { status: 'not-allowed', reason } };
  }

  async #findArguments(open: Target[], unnamed: Listed[]): Promise<void> {
    const { connection, showProgress } = this.bench;
    for (const target of open.filter(({ tool }) => tool.allowsTrials))
      this.#searches.set(target, new QuerySearch(connection, target.tool));
    const others = unnamed
      .filter(({ tool, ban }) => !ban && !open.some((target) => target.tool === tool))
      .map(({ tool }) => new QuerySearch(connection, tool));
    const onCall = ({ tool, tries }: QuerySearch): void => showProgress(tool.name, 'finding arguments', tries);
    const own = [...this.#searches.values()];
    await collect(own, others, this.#pool, this.#settings, onCall);
    for (const target of own.filter(({ best }) => !best)) target.isOutOfCalls = isStarved(target, [...own, ...others]);
    const called = others.filter(({ caller }) => caller.exchanges.length > 0);
    const calls = called.flatMap(({ caller }) => caller.exchanges).length;
    if (calls > 0)
      this.bench.notes.push(
        `To find arguments, ${count(calls, 'call')} went to other read-only tools: ${quoteSome(
          called.map(({ tool }) => tool.name),
          10,
        )}.`,
      );
  }

  async #openMain(target: Target): Promise<OpenedQuery | undefined> {
    const { connection } = this.bench;
    const search = this.#searches.get(target);
    const args = search?.best?.args ?? target.tool.args;
    const tool = { ...target.tool, args };
    target.served = search?.best?.args;
    const flag = flagForMissing(tool);
    try {
      if (flag)
        return this.#giveUp(
          target,
          lackOfArguments(target, search, this.#pool, flag),
          `The tool ${tool.name} needs arguments. Give them with ${flag}.`,
        );
      return await openQuery(connection, tool, { nth: target.nth }, search?.caller);
    } catch (error) {
      if (error instanceof OutOfCalls) return this.#giveUp(target, OUT_OF_CALLS);
      if (!(error instanceof ServerError)) throw error;
      return this.#giveUp(target, shortfallAfter(error, tool.name, args), error);
    }
  }

  /** Doubt is exit 2 for a tool that the user named, and a row of the coverage for any other. */
  #giveUp(
    target: Target,
    shortfall: Coverage,
    cause: ServerError | string = `The tool ${target.tool.name} was not checked. ${shortfall.reason}`,
  ): undefined {
    target.shortfall = shortfall;
    if (target.nth !== undefined) this.bench.errors.push(typeof cause === 'string' ? new ServerError(cause) : cause);
  }

  #trialsFor(target: Target): VariationTrials | undefined {
    const { tool, list, decision, shortfall } = target;
    if (shortfall || !list || !decision?.model.position || !tool.allowsTrials || !list.survey) return undefined;
    // A fault of the main query would only show again in each variation.
    const findings = this.bench.findingsOn(list);
    if (QUERY_CHECKS.some((id) => findings.get(id) === 'fail') || list.survey.state === 'turbulent') return undefined;
    const args = list.history.list.tool?.args ?? {};
    const finds = this.#searches.get(target)?.finds.toSorted((a, b) => b.length - a.length) ?? [];
    const others = finds.map((find) => find.args).filter((other) => canonicalJson(other) !== canonicalJson(args));
    const items = largestWalkIn(list.history)?.contents ?? [];
    const variations = variationsOf({ tool, args, inputs: decision.model, items, others }, this.#pool, this.#settings);
    const sorts = tool.arguments.filter(
      (each) => findings.get('tool/orders') === 'fail' && sortValuesOf(each).length > 0,
    );
    const untried = variations.filter(
      (values) => !values.some(([path]) => sorts.some((sort) => isSameArgument(sort, { path }))),
    );
    return new VariationTrials(this.bench, list, { ...tool, args }, decision, untried);
  }
}
