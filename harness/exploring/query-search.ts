import { smallest } from '../common/collections.js';
import { canonicalJson, isObject, type JsonObject, valueAt } from '../common/json.js';
import { namedSizes } from '../inference/guessers/size.js';
import { pagingValues } from '../inference/paging-values.js';
import { countIn } from '../inference/read/signs.js';
import { allFields, type ToolResult } from '../inference/result.js';
import { nearestSize, sizeRange } from '../inference/sizes.js';
import { totalsIn } from '../inference/text/counts.js';
import { hasWords } from '../inference/text/lines.js';
import { TOTAL_NAMES } from '../inference/vocabularies.js';
import type { Failure } from '../paging/paged-list.js';
import { named } from '../schema/names.js';
import { argumentsWith, type Tool } from '../schema/tool.js';
import { ToolCaller } from '../tools/caller.js';
import type { Connection } from '../wire/protocol/connection.js';

/** A query that was served, and about how many items it has. */
export interface Find {
  args: JsonObject;
  length: number;
}

/** Where the schema states no maximum, nearly every tool takes this size. */
const MODEST_SIZE = 20;
const LARGEST_SIZE = 100;
const CHARACTERS_A_LINE = 200;

/** Tries queries on one tool, to find the one with the most pages or to collect its values. */
export class QuerySearch {
  readonly caller: ToolCaller;
  readonly finds: Find[] = [];
  /** The latest call that was not served. */
  failure?: Failure;
  isOutOfCalls = false;
  readonly #tried = new Set<string>();

  constructor(
    connection: Connection,
    readonly tool: Tool,
  ) {
    this.caller = new ToolCaller(connection, tool);
  }

  get tries(): number {
    return this.#tried.size;
  }

  get best(): Find | undefined {
    return smallest(this.finds, ({ length }) => -length);
  }

  /** A time-out or a crash is not met again with other values. */
  get isBroken(): boolean {
    return this.failure !== undefined && this.failure.kind !== 'refused';
  }

  hasTried(args: JsonObject): boolean {
    return this.#tried.has(canonicalJson(args));
  }

  async try(args: JsonObject): Promise<ToolResult | undefined> {
    const tool = { ...this.tool, args };
    const size = namedSizes(tool).find(({ basis }) => basis !== 'likely')?.value;
    const range = sizeRange(size, args);
    const wanted = nearestSize(range, size?.max ? LARGEST_SIZE : Math.max(MODEST_SIZE, range.byDefault ?? 0));
    // A tool that has served nothing yet may be refusing the size.
    const sends = this.finds.length === 0 && this.tries < 2 && size?.max === undefined ? undefined : wanted;
    const answer = await this.caller.call(
      argumentsWith(tool, pagingValues({ size }, undefined, range.asked ?? sends)),
      { believesRefusal: this.tries > 0 },
    );
    this.#tried.add(canonicalJson(args));
    if (answer.kind === 'result') this.finds.push({ args, length: lengthOf(answer) });
    else this.failure = answer;
    return answer.kind === 'result' ? answer : undefined;
  }
}

/** The total that a result states, or else its longest array or its lines. A result that names a next page counts double. */
function lengthOf(result: ToolResult): number {
  const { data, prose, text } = result;
  const fields = allFields(result);
  const held = fields.map(({ value }) =>
    Array.isArray(value) ? value.length : typeof value === 'string' ? value.length / CHARACTERS_A_LINE : 0,
  );
  const keyed = Object.values(isObject(data) ? data : {}).map((value) =>
    isObject(value) && Object.values(value).every(isObject) ? Object.keys(value).length : 0,
  );
  const lines = Math.max(prose.split('\n').filter(hasWords).length - 1, prose.length / CHARACTERS_A_LINE);
  const shown = Math.max(lines, ...held.slice(0, 1000), ...keyed.slice(0, 1000));
  const totals = [...named(fields, TOTAL_NAMES.sure).map(({ value }) => countIn(value)), ...totalsIn(prose)];
  const goesOn =
    fields.some(({ path, value }) => /next|more/i.test(path.join()) && Boolean(value)) ||
    /\b(cursor|offset|page)\W{1,3}\w/i.test(data === undefined ? text.slice(-200) : '') ||
    valueAt(result.whole, 'nextCursor');
  return Math.max(shown * (goesOn ? 2 : 1), ...totals.map((total) => total ?? 0));
}
