import { ServerError } from '../common/errors.js';
import { canonicalJson, valueAt } from '../common/json.js';
import { quote } from '../common/text.js';
import { hiddenBy } from '../history/hidden-cap.js';
import type { OtherQuery } from '../history/history.js';
import { requestsSentFor } from '../history/history.js';
import { isServed } from '../history/operations.js';
import { departureOf, largestWalkIn, oversizePageIn } from '../history/sizes.js';
import { idsOn } from '../history/walk.js';
import type { Decision } from '../inference/referee/decide.js';
import type { CheckId } from '../report/report.js';
import { dotted } from '../schema/names.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import { argumentAt, withValues } from '../schema/tool.js';
import { OutOfCalls } from '../settings/call-budget.js';
import type { ToolAccess } from '../tools/access.js';
import { ToolCaller } from '../tools/caller.js';
import type { Driver } from '../workloads/driver.js';
import { largestSize } from '../workloads/resize.js';
import { survey, walkAlone } from '../workloads/survey.js';
import { type OpenedQuery, openLike, reopenQuery } from './open-query.js';
import type { Workbench } from './workbench.js';

/** The checks whose verdict can differ from one query of a tool to another. */
export const QUERY_CHECKS: readonly CheckId[] = [
  'walk/terminates',
  'walk/no-duplicates',
  'walk/cursor-accepted',
  'walk/page-shape',
  'walk/no-gaps',
  'stable/order',
  'tool/page-size',
  'tool/totals',
  'tool/filters',
];

/** A result that changes makes many queries look odd, and a close look costs as much as ten others. */
const MOST_FALSE_LEADS = 3;

/** Tries the variations of one tool's main query, one at a time. */
export class VariationTrials {
  /** The arguments that gave items in some variation. */
  readonly tried = new Set<string>();
  /** The variations that have items which the main query lacks. */
  readonly withOtherItems: { opened: OpenedQuery; ids: string[] }[] = [];
  readonly #passed = new Set<string>();
  readonly #blamed = new Set<string>();
  readonly #borrowedWith = new Set<string>();
  #falseLeads = 0;

  constructor(
    private readonly bench: Workbench,
    private readonly access: ToolAccess,
    private readonly main: Driver,
    /** With the arguments of the main query. */
    readonly tool: Tool,
    private readonly decision: Decision,
    readonly waiting: ArgumentValues[],
  ) {}

  /** An argument that has brought a fault is left out from then on, so that one cause is one finding. */
  async tryNext(): Promise<void> {
    const values = this.waiting.shift();
    if (!values || values.some(([path]) => this.#blamed.has(dotted(path)))) return;
    try {
      const faulty = await this.#examine(values);
      if (faulty) await this.#shrink(faulty, values);
    } catch (error) {
      if (error instanceof OutOfCalls) this.waiting.length = 0;
      // A form that is not understood accuses nobody.
      else if (!(error instanceof ServerError)) throw error;
    }
  }

  /** Keeps the query with the fewest arguments that still has a finding. */
  async #shrink(faulty: Driver, values: ArgumentValues): Promise<void> {
    const isRequired = ([path]: ArgumentValues[number]): boolean => valueAt(this.tool.args, ...path) !== undefined;
    const fewer = values.length > 1 ? values.map((value) => values.filter((other) => other !== value)) : [];
    for (const smaller of fewer.filter((each) => !this.#passed.has(canonicalJson(each)) && !values.every(isRequired))) {
      const plainer = await this.#examine(smaller);
      if (!plainer) continue;
      this.#drop(faulty);
      return this.#shrink(plainer, smaller);
    }
    for (const [path] of values) this.#blamed.add(dotted(path));
  }

  /** Gives the list if it has a finding. A brief look comes first, and only an odd result gets the whole checks. */
  async #examine(values: ArgumentValues): Promise<Driver | undefined> {
    const { bench, main, decision } = this;
    const tool = { ...this.tool, args: withValues(this.tool.args, values) };
    const change = values
      .map(([path, value]) => (value === undefined ? `no ${dotted(path)}` : `${dotted(path)}=${quote(value)}`))
      .join(' and ');
    const opened = await openLike(new ToolCaller(this.access), tool, change, decision);
    if (!opened) return undefined;

    const brief = bench.add(opened, QUERY_CHECKS);
    try {
      if (!(await bench.work(brief, [survey, largestSize]))) return undefined;
      // A value that matches nothing has shown nothing about the pages behind its argument.
      if (brief.survey.walk.items.length > 0) for (const [path] of values) this.tried.add(dotted(path));
      const ids = brief.survey.walk.items.slice().filter((id) => !main.survey.walk.items.has(id));
      if (ids.length > 0) this.withOtherItems.push({ opened, ids });
      const added = values.flatMap(([path]) =>
        valueAt(this.tool.args, ...path) === undefined ? path.slice(-1) : [''],
      );
      const isOdd = this.#isOdd(brief);
      main.history.otherQueries.push(isOdd ? { change, added } : await this.#relate(brief, { change, added }, values));
      if (!isOdd) return void this.#passed.add(canonicalJson(values));
    } finally {
      this.#drop(brief);
    }
    if (this.#falseLeads >= MOST_FALSE_LEADS) return undefined;

    // The argument may have changed how the tool pages, so that is worked out anew. The fault may need the same size.
    const { size } = decision.model;
    const atBriefSize =
      size?.endShift === undefined && size
        ? [{ ...tool, args: withValues(tool.args, [[size.path, opened.decision.walkSize]]) }]
        : [];
    const changesChoice = values.some(([path]) => argumentAt(tool, path)?.choices ?? argumentAt(tool, path)?.isNeeded);
    for (const each of [tool, ...atBriefSize]) {
      const faulty = await this.#checkWholly(
        await reopenQuery(new ToolCaller(this.access), each, { change, changesChoice }, decision),
      );
      if (faulty) return faulty;
    }
    this.#falseLeads++;
    return undefined;
  }

  async #checkWholly(opened: OpenedQuery): Promise<Driver | undefined> {
    const list = this.bench.add(opened, QUERY_CHECKS);
    await this.bench.work(list);
    if (this.#hasOwnFinding(list)) return list;
    this.#drop(list);
    return undefined;
  }

  #hasOwnFinding(list: Driver): boolean {
    const known = this.bench.findingsOn(this.main);
    return [...this.bench.findingsOn(list)].some(
      ([id, status]) => known.get(id) !== status && known.get(id) !== 'fail',
    );
  }

  #isOdd(list: Driver): boolean {
    const { walk } = list.survey;
    const reference = largestWalkIn(list.history);
    const differs = reference && (departureOf(walk, reference) !== -1 || oversizePageIn(reference) !== undefined);
    const isOversize = walk.pages.some(
      ({ count, facts }) => count - (facts.countMargin ?? 0) > (reference?.sizes?.[0] ?? count),
    );
    return differs === true || isOversize || this.#hasOwnFinding(list);
  }

  /** Sends what the checks between two queries need. The query's history is kept only if they have a use for it. */
  async #relate(list: Driver, query: OtherQuery, values: ArgumentValues): Promise<OtherQuery> {
    const { main } = this;
    const whole = { ...query, history: list.history };
    const hidesItems =
      hiddenBy(main.history, whole) !== undefined &&
      main.history.otherQueries.every((other) => !hiddenBy(main.history, other));
    if (hidesItems) await walkAlone(main);
    const { walk } = list.survey;
    const isLacking = (id: string): boolean => !walk.items.has(id);
    const target = main.survey.walk.pages.slice(1).find((page) => idsOn(main.survey.walk, page).some(isLacking));
    const isNew = values.some(([path]) => !this.#borrowedWith.has(dotted(path)));
    // The second tool of a pair takes no query that could differ.
    if (
      main.history.list.position !== 'cursor' ||
      this.tool.nextTool ||
      walk.ending.kind !== 'end' ||
      !target ||
      !isNew
    )
      return hidesItems ? whole : query;

    for (const [path] of values) this.#borrowedWith.add(dotted(path));
    const request = await list.send({ purpose: 'borrowed', cursor: target.cursor, size: this.decision.sizes?.largest });
    if (isServed(request) && request.answer.ids.some(isLacking)) await walkAlone(list);
    return whole;
  }

  #drop(list: Driver): void {
    this.main.history.forgottenRequests += requestsSentFor(list.history);
    this.bench.remove(list);
  }
}
