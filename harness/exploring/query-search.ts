import { smallest } from '../common/collections.js';
import type { JsonObject } from '../common/json.js';
import { canonicalJson, isObject, valueAt } from '../common/json.js';
import { unlessDoubt } from '../inference/doubt.js';
import { namedSizes } from '../inference/guessers/size.js';
import { readPage } from '../inference/read/page.js';
import { countIn } from '../inference/read/signs.js';
import { decide } from '../inference/referee/decide.js';
import type { ToolResult } from '../inference/result.js';
import { allFields } from '../inference/result.js';
import { sizeRange } from '../inference/sizes.js';
import { totalsIn } from '../inference/text/counts.js';
import { hasWords } from '../inference/text/lines.js';
import { TOTAL_NAMES } from '../inference/vocabularies.js';
import type { Failure } from '../paging/paged-list.js';
import { named } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import type { ToolAccess } from '../tools/access.js';
import { ToolCaller } from '../tools/caller.js';

/** A query that was served, and about how many items it has. */
export interface Find {
  args: JsonObject;
  length: number;
  /** It has more than a page of the default size holds. */
  overfills: boolean;
}

const CHARACTERS_A_LINE = 200;
/** So many of the largest pages are read to find the last values of a list. */
const PAGES_HARVESTED = 10;

/** Tries queries on one tool, to find the one with the most pages or to collect its values. */
export class QuerySearch {
  readonly caller: ToolCaller;
  readonly finds: Find[] = [];
  /** The latest call that was not served. */
  failure?: Failure;
  isOutOfCalls = false;
  isHarvested = false;
  readonly #tried = new Set<string>();

  constructor(
    access: ToolAccess,
    readonly tool: Tool,
    /** The query of a plan or a baseline. */
    readonly planned?: JsonObject,
  ) {
    this.caller = new ToolCaller(access);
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

  /** Asks for the default page, which inference wants first too. */
  async try(args: JsonObject): Promise<ToolResult | undefined> {
    const answer = await this.caller.samplerFor({ ...this.tool, args }, { believesRefusal: this.tries > 0 }).answer();
    this.#tried.add(canonicalJson(args));
    if (answer.kind !== 'result') {
      this.failure = answer;
      return undefined;
    }
    const { shown, length } = lengthOf(answer);
    const { byDefault } = sizeRange(namedSizes(this.tool)[0]?.value, args);
    const isFull = byDefault === undefined ? shown >= 10 && shown % 5 === 0 : shown >= byDefault;
    this.finds.push({ args, length, overfills: shown >= 1 && (length > shown || isFull) });
    return answer;
  }

  /** The pages of its best query, since the largest parents are often the last of their list. */
  async harvest(): Promise<ToolResult[]> {
    this.isHarvested = true;
    const plain = this.caller.samplerFor({ ...this.tool, args: this.best?.args ?? {} });
    const { model, sizes } = (await decide(plain).catch(unlessDoubt)) ?? {};
    const results: ToolResult[] = [];
    for (let cursor: unknown; model && results.length < PAGES_HARVESTED; ) {
      const result = await plain.with(model).page(cursor, sizes?.largest);
      const page = result && readPage(model, result, { cursor, size: sizes?.largest });
      if (result) results.push(result);
      cursor = page?.kind === 'page' ? page.next : undefined;
      if (cursor === undefined) break;
    }
    return results;
  }
}

/** The total that a result states, or else what it has shown: its longest array or its lines. That counts double if it names a next page. */
function lengthOf(result: ToolResult): { shown: number; length: number } {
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
  return { shown, length: Math.max(shown * (goesOn ? 2 : 1), ...totals.map((total) => total ?? 0)) };
}
