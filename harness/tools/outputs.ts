import { canonicalJson, isObject, valueAt } from '../json.js';
import type { ToolPaging } from '../options.js';
import { type Field, fieldsOf } from './document.js';
import { bestNamed, dotted, normalise, undecided, undotted, type Vocabulary, vocabulary } from './names.js';

const ITEMS = vocabulary('items results data nodes entries records rows hits values list result', 'edges');
const NOT_ITEMS = /^(errors|warnings|notes|facets|filters|fields|columns|links|tags|hints|suggestions)$/;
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
const IDS = ['id', 'uuid', 'guid', 'sha', 'hash', 'oid', 'uri', 'key', 'number'];

type Marker = 'next' | 'hasMore' | 'total';

/** Where a tool's results keep their paging fields. They are found by name, since a result may leave some out. */
export class Markers {
  /** The path at which each has been seen. */
  readonly found: Partial<Record<Marker, string[]>> = {};
  readonly #names: Record<Marker, Vocabulary>;

  constructor(
    private readonly tool: string,
    private readonly style: string,
    private readonly paging: ToolPaging,
    itemsPath: string[],
  ) {
    const next = style === 'offset' || style === 'page' ? NEXT_NUMBER[style] : NEXT_CURSOR;
    this.#names = { next, hasMore: HAS_MORE, total: vocabulary(`${TOTALS} total${normalise(itemsPath.at(-1) ?? '')}`) };
    for (const marker of ['next', 'hasMore', 'total'] as const) {
      if (paging[marker]) this.found[marker] = undotted(paging[marker]);
    }
  }

  /** Looks for the markers not yet found. Two that disagree are for the user to choose between. */
  learn(fields: Field[]): void {
    for (const marker of ['next', 'hasMore', 'total'] as const) {
      if (this.found[marker]) continue;
      const candidates = bestNamed(
        fields.filter(({ value }) => this.#fits(marker, value)),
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

  read(data: unknown, meta: unknown, sent: unknown): { next: unknown; hasMore?: boolean; total?: number } {
    const at = (marker: Marker): unknown => {
      const path = this.found[marker];
      return path && (valueAt(data, ...path) ?? valueAt({ _meta: meta }, ...path));
    };
    const [next, flag, total] = [at('next'), at('hasMore'), at('total')];
    const lastKey = (marker: Marker): string => normalise(this.found[marker]?.at(-1) ?? '');
    const isEcho = next === sent && !this.paging.next && this.#names.next.possible.includes(lastKey('next'));
    return {
      next: next === null || next === '' || next === false || isEcho ? undefined : next,
      hasMore: typeof flag === 'boolean' ? flag !== lastKey('hasMore').startsWith('islast') : undefined,
      total: typeof total === 'number' ? total : undefined,
    };
  }

  #fits(marker: Marker, value: unknown): boolean {
    if (value === null) return marker !== 'next' || this.style !== 'none';
    if (marker === 'hasMore') return typeof value === 'boolean';
    if (marker === 'total' || this.style === 'offset' || this.style === 'page') return typeof value === 'number';
    return typeof value === 'number' || (typeof value === 'string' && !/^https?:\/\//.test(value));
  }
}

export function inferItemsPath(tool: string, fields: Field[]): string[] {
  const arrays = fields.filter(
    ({ path, value }) => Array.isArray(value) && !NOT_ITEMS.test(normalise(path.at(-1) ?? '')),
  );
  const everyArray = fields.filter(({ value }) => Array.isArray(value));
  const holding = (test: (first: unknown) => boolean): Field[] =>
    arrays.filter(({ value }) => test((value as unknown[])[0]));
  const pool =
    [holding(isObject), holding((first) => first !== undefined), arrays, everyArray].find((some) => some.length > 0) ??
    [];
  const candidates = pool.length > 1 && bestNamed(pool, ITEMS).length > 0 ? bestNamed(pool, ITEMS) : pool;
  const [only] = candidates;
  if (only && candidates.length === 1) return only.path;
  const paths = candidates.map(({ path }) => dotted(path));
  if (!only) throw undecided(tool, 'its result holds no JSON array', [['items', 'PATH']]);
  throw undecided(
    tool,
    `its result has the arrays ${paths.join(' and ')}`,
    paths.map((path) => ['items', path]),
  );
}

/** An id-like field that every item has, and that different items do not share. Undefined: use the whole item. */
export function inferIdPath(items: unknown[], itemsPath: string[]): string[] | undefined {
  const singular = normalise(itemsPath.at(-1) ?? '')
    .replace(/ies$/, 'y')
    .replace(/s$/, '');
  const fields = fieldsOf(items[0]).filter(
    ({ path }) => path.length === 1 || (path.length === 2 && path[0] === 'node'),
  );
  const distinctItems = new Set(items.map(canonicalJson)).size;
  const identifies = ({ path }: Field): boolean => {
    const values = items.map((item) => valueAt(item, ...path));
    return (
      values.every((value) => typeof value === 'string' || typeof value === 'number') &&
      new Set(values).size === distinctItems
    );
  };
  const named = ['id', `${singular}id`, ...IDS].flatMap((name) => bestNamed(fields, vocabulary(name)));
  return named.find(identifies)?.path;
}
