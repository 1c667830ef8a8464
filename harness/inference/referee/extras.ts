import { groupsOf } from '../../common/collections.js';
import { type Field, fieldsOf } from '../../schema/document.js';
import { nameAt } from '../../schema/names.js';
import { addsExtras } from '../concessions.js';
import { notUnderstood } from '../doubt.js';
import { contentOf } from '../model.js';
import type { FirstReading } from './first-reading.js';
import { pagesFrom } from './pages-from.js';

/** With fewer, an item that a fault repeats at the boundary would pass for an extra. */
const PAGES = 3;

/**
 * The rows that a tool says it adds to its pages, such as a thread's parent. Those that every page has are left out.
 * Any others cannot be told from the items, so they leave doubt.
 */
export async function extrasOf(reading: FirstReading): Promise<string[] | undefined> {
  const { tool, model, samples } = reading;
  const { partial } = samples;
  if (!(addsExtras(tool.description) || hasNamedSurplus(reading)) || model.layout.unit === 'character')
    return undefined;
  const read = await pagesFrom(reading, partial, PAGES);
  const pages = read.map(({ ids }) => ids).filter(({ length }) => length > 0);
  const [shown = []] = pages;
  const shared = shown.filter((id) => pages.every((ids) => ids.includes(id)));
  // A single page shares all of its items, and so do those of a position that is ignored.
  const extras = shared.length < shown.length ? shared : [];
  if (pages.some(({ length }) => length - extras.length > (partial.size ?? length)))
    throw notUnderstood(
      tool.name,
      'it says that it adds rows to a page, and nothing tells those from its items',
      partial,
    );
  return extras.length > 0 ? extras : undefined;
}

/** A page has too many rows, and just its size without those of one sort, which the description speaks of. */
function hasNamedSurplus({ tool, model, samples: { partial } }: FirstReading): boolean {
  const { items } = contentOf(model, partial);
  const surplus = items.length - (partial.size ?? items.length);
  if (surplus <= 0) return false;
  const sorts = items.flatMap((item) => [...new Set(fieldsOf(item).flatMap(sortNamedBy))]);
  const words = tool.description.toLowerCase().match(/\w+/g) ?? [];
  return groupsOf(sorts, String).some(
    (same) => same.length === surplus && same.length < items.length && words.some((word) => word.startsWith(same[0])),
  );
}

/** `sponsored: true` and `mode: "include"` each name a sort of row. */
function sortNamedBy(field: Field): string[] {
  if (String(field.value) === 'true') return [nameAt(field)];
  const isSort = /^(type|kind|mode|role)$/.test(nameAt(field)) && /^[a-z]{4,}$/i.test(String(field.value));
  return isSort ? [String(field.value).toLowerCase()] : [];
}
