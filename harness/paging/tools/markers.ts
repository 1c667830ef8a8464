import { valueAt } from '../../json.js';
import type { ToolPaging } from '../../options.js';
import type { ToolResult } from './caller.js';
import { type Field, fieldsOf } from './document.js';
import type { Inputs } from './inputs.js';
import { bestNamed, dotted, normalise, undecided, undotted, type Vocabulary, vocabulary } from './names.js';

const NEXT_CURSOR = vocabulary(
  'nextcursor nextpagetoken nexttoken endcursor nextpagecursor continuationtoken nextmarker nextcontinuationtoken',
  'cursor after next pagetoken continuation nextpage',
);
const NEXT_NUMBER = {
  offset: vocabulary('nextoffset nextskip nextstart nextstartindex'),
  page: vocabulary('nextpage nextpagenumber'),
};
const HAS_MORE = vocabulary(
  'hasmore hasnextpage hasnext hasmoreresults hasmorepages moreavailable moreresults islast islastpage',
  'more',
);
const TOTALS = 'total totalcount totalresults totalitems totalsize totalhits totalrecords totalelements totalrows';
const PAGE_COUNT = vocabulary('totalpages pagecount numpages');
/** Elsewhere a "total" may be of anything, such as money. */
const PAGING_SECTION = /meta|pag(e|ing|ination)|info/i;

const MARKERS = ['next', 'hasMore', 'total'] as const;
type Marker = (typeof MARKERS)[number];

export const allFields = ({ data, meta }: ToolResult): Field[] => [...fieldsOf(data), ...fieldsOf(meta, ['_meta'])];

/** Where a tool's results keep their paging fields. They are found by name, since a result may leave some out. */
export class Markers {
  /** The path at which each has been seen. */
  readonly found: Partial<Record<Marker, string[]>> = {};
  readonly #names: Record<Marker, Vocabulary>;

  constructor(
    private readonly tool: string,
    private readonly inputs: Inputs,
    private readonly paging: ToolPaging,
    private readonly itemsPath: string[],
  ) {
    const { style } = inputs;
    const next = style === 'offset' || style === 'page' ? NEXT_NUMBER[style] : NEXT_CURSOR;
    this.#names = { next, hasMore: HAS_MORE, total: vocabulary(`${TOTALS} total${normalise(itemsPath.at(-1) ?? '')}`) };
    for (const marker of MARKERS) if (paging[marker]) this.found[marker] = undotted(paging[marker]);
  }

  /** Looks for the markers not yet found. Two that disagree are for the user to choose between. */
  learn(fields: Field[]): void {
    for (const marker of MARKERS.filter((each) => !this.found[each])) {
      const candidates = bestNamed(
        fields.filter((field) => this.#fits(marker, field)),
        this.#names[marker],
      );
      if (new Set(candidates.map(({ value }) => value)).size > 1) {
        const paths = candidates.map(({ path }) => dotted(path));
        throw undecided(
          this.tool,
          `its result has ${paths.join(' and ')}`,
          paths.map((path) => [marker, path]),
        );
      }
      this.found[marker] = candidates[0]?.path;
    }
  }

  /** The markers that the user named and the result lacks. */
  mistyped(result: ToolResult): Marker[] {
    return MARKERS.filter((marker) => this.paging[marker] && this.#at(marker, result) === undefined);
  }

  /** What the result says, given the position that was `sent` and the one at which the list starts. */
  read(result: ToolResult, sent?: unknown, origin = 0): { next: unknown; hasMore?: boolean; total?: number } {
    const [next, flag, total] = MARKERS.map((marker) => this.#at(marker, result));
    const pageCount = this.inputs.style === 'page' ? bestNamed(allFields(result), PAGE_COUNT)[0]?.value : undefined;
    const byPageCount = typeof pageCount === 'number' ? Number(sent ?? origin) - origin + 1 < pageCount : undefined;
    return {
      next: this.#meansEnd(next, sent, origin) ? undefined : next,
      hasMore: typeof flag === 'boolean' ? flag !== this.#keyOf('hasMore').startsWith('islast') : byPageCount,
      total: typeof total === 'number' ? total : undefined,
    };
  }

  #meansEnd(next: unknown, sent: unknown, origin: number): boolean {
    if (next === null || next === '' || next === false || (typeof next === 'number' && next < origin)) return true;
    const isEcho = next === sent && !this.paging.next && this.#names.next.possible.includes(this.#keyOf('next'));
    // As with Redis's SCAN, a return to the default cursor marks the end.
    return isEcho || (this.inputs.style === 'cursor' && next === this.inputs.position?.schema.default);
  }

  #at(marker: Marker, { data, meta }: ToolResult): unknown {
    const path = this.found[marker];
    const value = path && valueAt(data, ...path);
    return path && value === undefined ? valueAt({ _meta: meta }, ...path) : value;
  }

  #keyOf(marker: Marker): string {
    return normalise(this.found[marker]?.at(-1) ?? '');
  }

  #fits(marker: Marker, { path, value }: Field): boolean {
    const { style } = this.inputs;
    const section = dotted(path.slice(0, -1));
    const isBesideItems = path.length === 1 || section === dotted(this.itemsPath.slice(0, -1));
    if (marker === 'total' && !isBesideItems && !PAGING_SECTION.test(section)) return false;
    if (value === null) return marker !== 'next' || style !== 'none';
    if (marker === 'hasMore') return typeof value === 'boolean';
    if (marker === 'total' || style === 'offset' || style === 'page') return Number.isInteger(value);
    return typeof value === 'number' || (typeof value === 'string' && !/^https?:\/\//.test(value));
  }
}
