import type { PageWithItems } from '../../paging/paged-list.js';
import { readPage } from '../read/page.js';
import type { Sample } from '../result.js';
import type { FirstReading } from './first-reading.js';

/** A first page and those after it, at its size, as the reading reads them. */
export async function pagesFrom(
  { sampler, model }: FirstReading,
  first: Sample,
  most: number,
): Promise<PageWithItems[]> {
  const pages: PageWithItems[] = [];
  let [sample, cursor]: [Sample | undefined, unknown] = [first, undefined];
  while (sample) {
    const page = readPage(model, sample, { cursor, size: first.size });
    if (page.kind !== 'page') break;
    pages.push(page);
    cursor = page.next;
    sample = cursor === undefined || pages.length === most ? undefined : await sampler.page(cursor, first.size);
  }
  return pages;
}
