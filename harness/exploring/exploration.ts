import { sum } from '../common/collections.js';
import { ServerError } from '../common/errors.js';
import { quoteSome } from '../common/text.js';
import { largestWalkIn } from '../history/sizes.js';
import { isSameArgument } from '../inference/guessers/free-arguments.js';
import { sortValuesOf } from '../inference/guessers/orders.js';
import type { DryRun, ToolCoverage, UnpagedTool } from '../report/report.js';
import type { Tool } from '../schema/tool.js';
import { CALLS_A_TOOL } from '../settings/call-budget.js';
import type { Settings } from '../settings/settings.js';
import { ToolAccess } from '../tools/access.js';
import type { Roster } from '../tools/roster.js';
import { requireAllMatched, strikeOffMatches } from '../tools/roster.js';
import type { Driver } from '../workloads/driver.js';
import { CALLS_TO_FORGE } from '../workloads/forge/index.js';
import { survey } from '../workloads/survey.js';
import type { Attempt } from '../workloads/workload.js';
import { atOnce } from '../workloads/workload.js';
import { chooseTargets, dryRunOf, providersBeside } from './choose.js';
import { collect, isStarved } from './collect.js';
import { coverageOf, coverageOfTarget, unpagedAmong } from './coverage.js';
import { narrow } from './narrow.js';
import { Opener } from './opener.js';
import { listOfGoneTool, plannedFor, plannedToPage } from './planned.js';
import { queriesFor } from './queries.js';
import { QuerySearch } from './query-search.js';
import { relativesOf } from './relatives.js';
import { outOfCalls } from './shortfalls.js';
import type { Target } from './target.js';
import { FIT } from './values/matching.js';
import { ValuePool } from './values/pool.js';
import { QUERY_CHECKS, VariationTrials } from './variation-trials.js';
import { variationsOf } from './variations.js';
import type { Workbench } from './workbench.js';

/** The part of the budget that may go into finding arguments. */
const SHARE_TO_HUNT = 1 / 3;
/** The most of the remaining calls that varying leaves to the checks that come after it. */
const SHARE_TO_FORGE = 0.6;

const HUGE_BYTES = 100_000;

/** The tools of one run: it chooses them, finds their arguments, opens them as lists, and says how far each got. */
export class Exploration {
  readonly #targets: Target[];
  readonly #settings: Settings;
  readonly #pool: ValuePool;
  readonly #opener: Opener;
  #searches: QuerySearch[] = [];

  static async of(bench: Workbench): Promise<Exploration> {
    const access = new ToolAccess(bench.connection, bench.turns);
    return new Exploration(bench, access, await access.gate.roster);
  }

  private constructor(
    private readonly bench: Workbench,
    private readonly access: ToolAccess,
    readonly roster: Roster,
  ) {
    const { settings, secrets } = bench.connection.context;
    this.#settings = settings;
    this.#pool = new ValuePool(access.gate, (text) => secrets.mask(text) !== text, settings.seed);
    this.#opener = new Opener(bench, access, roster, this.#pool);
    this.#targets = chooseTargets(roster, access, settings, bench.errors);
    strikeOffMatches(roster, settings);
  }

  get dryRun(): DryRun {
    return dryRunOf(this.#targets, this.roster, this.#settings);
  }

  get coverage(): ToolCoverage[] {
    return coverageOf(this.#targets, this.bench);
  }

  get unpaged(): UnpagedTool[] {
    return unpagedAmong(this.#targets);
  }

  /** Opens the tools that look paged. */
  async open(): Promise<void> {
    const { explore, toolCalls, unmatched, dryRun } = this.#settings;
    if (!unmatched.isDeferred)
      requireAllMatched(
        this.#settings,
        [...this.roster.values()].map(({ tool }) => tool),
      );
    if (dryRun) return;
    const open = this.#targets.filter(({ shortfall }) => !shortfall);
    const paging = open.filter(({ pages }) => pages);
    if (open.length > 0) toolCalls.grant(paging.length, open.length - paging.length);
    for (const target of open) target.search = this.#searchFor(target.tool);
    const providers = explore ? providersBeside(this.#targets, this.roster).map((tool) => this.#searchFor(tool)) : [];
    this.#searches = [...open.flatMap(({ search }) => (search?.tool.allowsTrials ? [search] : [])), ...providers];
    if (explore) await this.#findArguments(paging, toolCalls.left * SHARE_TO_HUNT);
    await this.#opener.open(paging);
  }

  /** Reads the other tools, and opens those that turn out to page. */
  async read(): Promise<void> {
    const { toolCalls, quick } = this.#settings;
    const others = this.#targets.filter(({ pages }) => !pages);
    const each = CALLS_A_TOOL.other[quick ? 'quick' : 'full'];
    await toolCalls.within(others.length * each, async () => {
      await this.#findArguments(others, toolCalls.left * SHARE_TO_HUNT);
      await this.#opener.read(others);
    });
    const paging = others.filter(({ pages, shortfall }) => pages && !shortfall);
    if (paging.length > 0) toolCalls.grant(paging.length, -paging.length);
    await this.#opener.open(paging);
    for (const { pages, main } of others)
      if (main && !pages && (await this.bench.work(main.driver, [survey]))) await this.bench.work(main.driver);
  }

  /** Looks for items that a default reply lacks, where nothing else can show them. */
  async narrow(): Promise<void> {
    const { toolCalls } = this.#settings;
    const narrowOne = async (target: Target): Promise<unknown> => {
      const calls = CALLS_A_TOOL.other.full - (target.pages ? 0 : (target.search?.caller.calls ?? 0));
      const run = (lists: Driver[], attempt: Attempt): Promise<unknown> =>
        atOnce(lists, attempt, () => narrow(target, this.#pool, calls));
      return target.main && this.bench.work(target.main.driver, [{ name: 'narrow', stage: 'reach', run }]);
    };
    await toolCalls.divide(
      this.#targets.filter(({ main, shortfall }) => main && !shortfall),
      ({ tool }) => tool.name,
      (batch) => Promise.all(batch.map(narrowOne)),
      2,
    );
  }

  /** Tries one more variation of each tool in a round, until none is left or the rest of the budget is spoken for. */
  async vary(): Promise<void> {
    const { toolCalls } = this.#settings;
    const needed = sum(this.#targets, ({ main }) => CALLS_TO_FORGE[main?.driver.history.list.position ?? 'none']);
    const reserve = Math.min(toolCalls.left * SHARE_TO_FORGE, needed);
    if (toolCalls.left > reserve) for (const target of this.#targets) target.trials = this.#trialsFor(target);
    let going = this.#targets.flatMap(({ trials }) => trials ?? []);
    while (going.length > 0 && toolCalls.left > reserve) {
      await toolCalls.divide(
        going,
        ({ tool }) => tool.name,
        (batch) => Promise.all(batch.map((trials) => trials.tryNext())),
      );
      going = going.filter(({ waiting }) => waiting.length > 0);
    }
  }

  /** Gives each list the other queries of its tool, so that writes watch those too. */
  async findRelatives(): Promise<void> {
    for (const target of this.#targets.filter(({ pages, shortfall }) => pages && !shortfall))
      target.main?.driver.context.relatives.push(...(await relativesOf(target, this.bench, this.access, this.#pool)));
  }

  /** A list whose first walk the budget did not reach is no list. */
  starve(list: Driver): void {
    const target = this.#targets.find(({ main }) => main?.driver === list);
    if (!target) return;
    this.bench.remove(list);
    target.shortfall = outOfCalls(this.#settings);
  }

  /** Doubt is exit 2 for a tool that the user named or planned, and for a crash. For any other tool it is a row or a note. */
  conclude(): void {
    const { errors, notes } = this.bench;
    const rows = this.coverage;
    for (const target of this.#targets) {
      const { status, reason } = coverageOfTarget(target, this.bench);
      const isMissed =
        target.nth !== undefined && (target.shortfall !== undefined || (target.pages && status === 'out-of-calls'));
      if (isMissed || target.shortfall?.status === 'crashed')
        errors.push(target.error ?? new ServerError(`The tool ${target.tool.name} was not checked. ${reason}`));
    }
    for (const name of this.bench.isChosen('plan/kept') ? plannedToPage(this.#settings) : []) {
      const { status, reason = this.roster.get(name)?.consent.reason } = rows.find(({ tool }) => tool === name) ?? {};
      const hasList = this.#targets.some(({ tool, main, shortfall }) => tool.name === name && main && !shortfall);
      if (!this.roster.has(name) && !this.access.catalogueFailure)
        this.bench.add(listOfGoneTool(name, this.access), ['plan/kept']);
      else if (status !== 'checked' && (status !== undefined || !hasList) && !(status === 'one-page' && hasList))
        errors.push(
          new ServerError(`The plan says that ${name} pages, and it could not be checked. ${reason ?? ''}`.trim()),
        );
    }
    const unread = this.#targets.filter(({ pages, shortfall }) => !pages && shortfall).map(({ tool }) => tool.name);
    if (unread.length > 0)
      notes.push(
        `For lack of arguments or calls, these tools were not read: ${quoteSome(unread, 6)}. --arg gives them values.`,
      );
  }

  #searchFor(tool: Tool): QuerySearch {
    const planned = plannedFor(tool, this.#settings.explore ? this.bench.baseline : undefined, this.#settings);
    return new QuerySearch(this.access, planned ? { ...tool, usersArgs: [...tool.usersArgs, planned] } : tool, planned);
  }

  async #findArguments(open: Target[], calls: number): Promise<void> {
    const all = this.#searches;
    const targets = open.flatMap(({ search }) => (search && all.includes(search) ? [search] : []));
    const onCall = ({ tool, tries }: QuerySearch): void =>
      this.bench.showProgress(tool.name, 'finding arguments', tries);
    await collect({ targets, all, pool: this.#pool, toolCalls: this.#settings.toolCalls, calls, onCall });
    for (const target of targets.filter(({ best }) => !best)) target.isOutOfCalls = isStarved(target, all);
  }

  #trialsFor({ tool: plain, main, search, shortfall }: Target): VariationTrials | undefined {
    if (shortfall || !main?.decision.model.position || !plain.allowsTrials || !main.driver.survey) return undefined;
    const { tool, driver: list, decision } = main;
    // A fault of the main query would only show again in each variation.
    const findings = this.bench.findingsOn(list);
    if (QUERY_CHECKS.some((id) => findings.get(id) === 'fail') || list.survey.state === 'turbulent') return undefined;
    // One huge reply would only come again and again.
    if (list.survey.walk.pages.length < 2 && (list.survey.walk.pages[0]?.request.bytes ?? 0) > HUGE_BYTES)
      return undefined;
    const found = (search?.finds ?? []).toSorted((a, b) => b.length - a.length).map(({ args }) => args);
    const others = [...found, ...(found.length < 2 ? queriesFor(plain, this.#pool, FIT.likely).slice(0, 2) : [])];
    const items = largestWalkIn(list.history)?.contents ?? [];
    const variations = variationsOf(
      { tool: plain, args: tool.args, inputs: decision.model, items },
      others,
      this.#pool,
      this.#settings,
    );
    const sorts =
      findings.get('tool/orders') === 'fail' ? tool.arguments.filter((each) => sortValuesOf(each).length > 0) : [];
    const untried = variations.filter(
      (values) => !values.some(([path]) => sorts.some((sort) => isSameArgument(sort, { path }))),
    );
    return new VariationTrials(this.bench, this.access, list, tool, decision, untried);
  }
}
