import type { PagedList } from '../paging/paged-list.js';

/** The unpaginated truth about some lists. */
export interface Baseline {
  /** Where it came from, for messages. */
  source: string;
  lists: BaselineList[];
  /** It is the target itself, with paging supposedly switched off. */
  isTarget?: boolean;
}

export interface BaselineList {
  method: string;
  tool?: string;
  /** The server's name in a client configuration. */
  server?: string;
  protocolVersion?: string;
  /** In how many pages a baseline server delivered it. */
  pages?: number;
  /** Whole items, or strings that are only identities. */
  items: unknown[];
}

/** Prefers the list from the same revision, since servers word their items differently in each. */
export function baselineFor(
  { lists }: Baseline,
  { method, tool }: PagedList,
  server: string | undefined,
  revision: string,
): BaselineList | undefined {
  const matching = lists.filter(
    (list) => list.method === method && list.tool === tool?.name && (!list.server || !server || list.server === server),
  );
  return matching.find(({ protocolVersion }) => protocolVersion === revision) ?? matching[0];
}
