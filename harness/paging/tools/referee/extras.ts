import { addsExtras } from '../concessions.js';
import { notUnderstood } from '../doubt.js';
import type { Draft } from './draft.js';
import { pagesFrom } from './pages-from.js';

/** With fewer, an item that a fault repeats at the boundary would pass for an extra. */
const PAGES = 3;

/**
 * The rows that a tool says it adds to its pages, such as a thread's parent. Those that every page has are left out.
 * Any others cannot be told from the items, so they leave doubt.
 */
export async function extrasOf(draft: Draft): Promise<string[] | undefined> {
  const { tool, model, samples } = draft;
  const { partial } = samples;
  if (!addsExtras(tool.description) || model.layout.form === 'chunks') return undefined;
  const read = await pagesFrom(draft, partial, PAGES);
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
