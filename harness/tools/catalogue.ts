import { ServerError } from '../common/errors.js';
import { valueAt } from '../common/json.js';
import { leastSafe, type Safety, safetyOf } from '../gate/consent.js';
import { fetchPage, openMethodList } from '../paging/method-list.js';
import { TOOLS_LIST } from '../paging/methods.js';
import type { Failure, OpenedList } from '../paging/paged-list.js';
import type { Connection } from '../wire/protocol/connection.js';

/** The server's tools by name, as far as they could be read. */
export interface Catalogue {
  tools: Map<string, { definition: unknown; safety: Safety }>;
  failure?: Failure;
}

/** The list of tools may itself page badly, and must not keep a tool from being checked. */
const MOST = { pages: 10_000, pagesWithNothingNew: 200 };

export async function readCatalogue(connection: Connection): Promise<Catalogue> {
  if (!valueAt(connection.session.capabilities, 'tools')) throw new ServerError('The server declares no tools.');
  const { list } = (await openMethodList(connection, TOOLS_LIST)) as OpenedList;
  const tools: Catalogue['tools'] = new Map();
  let cursor: unknown;
  for (let pages = 0, stale = 0; pages < MOST.pages && stale < MOST.pagesWithNothingNew; pages++) {
    const page = await fetchPage(connection, list, { cursor });
    if (page.kind !== 'page') return { tools, failure: page };
    stale = page.ids.every((id) => tools.has(id)) ? stale + 1 : 0;
    for (const [n, id] of page.ids.entries())
      tools.set(id, { definition: page.items[n], safety: leastSafe(safetyOf(page.items[n]), tools.get(id)?.safety) });
    cursor = page.next;
    if (cursor === undefined) break;
  }
  return { tools };
}
