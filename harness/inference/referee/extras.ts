import type { FirstReading } from './first-reading.js';
import { pagesFrom } from './pages-from.js';

/** With fewer, an item that a fault repeats at the boundary would pass for an extra. */
const PAGES = 3;
/** Where more rows stay, it is the page that does not move. */
const MOST_EXTRAS = 5;

/** The rows that stand at one place on every page while the others move, as a thread's opening post does. */
export async function extrasOf(reading: FirstReading): Promise<string[] | undefined> {
  const sharedBy = async (most: number): Promise<string[]> => {
    const read = await pagesFrom(reading, reading.samples.partial, most);
    const pages = read.map(({ ids }) => ids).filter(({ length }) => length > 0);
    const [first = [], second = []] = pages;
    const isFixed = (id: string, n: number): boolean =>
      [n, n - first.length].some((at) => pages.every((ids) => ids.at(at) === id));
    const hasMoved = pages.length === most && second.some((id) => !first.includes(id));
    const fixed = first.filter(isFixed);
    return hasMoved && fixed.length <= MOST_EXTRAS ? fixed : [];
  };
  const { position, layout } = reading.model;
  if (!position || layout.isOneString || layout.hasEqualItems || (await sharedBy(2)).length === 0) return undefined;
  const extras = await sharedBy(PAGES);
  return extras.length > 0 ? extras : undefined;
}
