import type { Safety } from '../gate/consent.js';
import { leastSafe, safetyOf } from '../gate/consent.js';
import { fetchPage, openMethodList } from '../paging/method-list.js';
import { declaredMethods } from '../paging/methods.js';
import type { Failure } from '../paging/paged-list.js';
import type { Connection } from '../wire/protocol/connection.js';
import { definitionOfTemplate } from './templates.js';

/** The server's tools by name, and its resource templates that take a position, as far as they could be read. */
export interface Catalogue {
  entries: Map<string, { definition: unknown; safety: Safety; isTemplate?: boolean }>;
  failure?: Failure;
}

/** The list of tools may itself page badly, and must not keep a tool from being checked. */
const MOST = { pages: 10_000, pagesWithNothingNew: 200 };

export async function readCatalogue(connection: Connection): Promise<Catalogue> {
  const { explore, tools = [] } = connection.context.settings;
  const catalogue: Catalogue = { entries: new Map() };
  const { entries } = catalogue;
  catalogue.failure = await readAll(connection, 'tools/list', (name, definition) =>
    entries.set(name, { definition, safety: leastSafe(safetyOf(definition), entries.get(name)?.safety) }),
  );
  if (!explore && tools.every(({ name }) => entries.has(name))) return catalogue;
  await readAll(connection, 'resources/templates/list', (_, item) => {
    const definition = definitionOfTemplate(item);
    const name = String(definition?.name);
    if (definition && !entries.has(name)) entries.set(name, { definition, safety: 'read-only', isTemplate: true });
  });
  return catalogue;
}

/** Gives the failure that ended the reading, if one did. */
async function readAll(
  connection: Connection,
  method: string,
  onItem: (id: string, item: unknown) => void,
): Promise<Failure | undefined> {
  const { capabilities, revision } = connection.session;
  const shape = declaredMethods(capabilities, revision).find((each) => each.method === method);
  const { list } = (shape && (await openMethodList(connection, shape))) ?? {};
  const seen = new Set<string>();
  let cursor: unknown;
  for (let pages = 0, stale = 0; list && pages < MOST.pages && stale < MOST.pagesWithNothingNew; pages++) {
    const page = await fetchPage(connection, list, { cursor });
    if (page.kind !== 'page') return page;
    stale = page.ids.every((id) => seen.has(id)) ? stale + 1 : 0;
    for (const [n, id] of page.ids.entries()) {
      seen.add(id);
      onItem(id, page.items[n]);
    }
    cursor = page.next;
    if (cursor === undefined) break;
  }
  return undefined;
}
