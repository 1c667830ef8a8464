import { canonicalJson } from '../common/json.js';
import type { ListTraits } from '../paging/paged-list.js';

/** The unpaginated truth about some lists. */
export interface Baseline {
  /** Where it came from, for messages. */
  source: string;
  lists: BaselineList[];
  /** It is the target itself, with paging supposedly switched off. */
  isTarget?: boolean;
}

/** What a report needs of an exchange. Without `sent`, the text did not cross the wire. */
export interface Transcript {
  began: number;
  ended: number;
  httpStatus?: number;
  text?: { sent?: object; received: string };
}

export interface BaselineList {
  method: string;
  tool?: string;
  /** The tool's arguments. A baseline that lacks them has its entries for one tool in the order of the run. */
  args?: Record<string, unknown>;
  /** Its secrets were masked when it was saved. */
  isMasked?: boolean;
  /** The server's name in a client configuration. */
  server?: string;
  protocolVersion?: string;
  /** In how many pages a baseline server delivered it. */
  pages?: number;
  /** Those of its pages whose text was kept, each with the place of its items. */
  replies?: { start: number; count: number; request: Transcript }[];
  /** Whole items, or strings that are only identities. */
  items: unknown[];
}

/** Prefers the list from the same revision, since servers word their items differently in each. */
export function baselineFor(
  {
    baseline,
    serverName,
    revision,
    mask,
  }: { baseline?: Baseline; serverName?: string; revision: string; mask(text: string): string },
  { method, tool }: ListTraits,
): BaselineList | undefined {
  const matching = (baseline?.lists ?? []).filter(
    (list) =>
      list.method === method && list.tool === tool?.name && (!list.server || !serverName || list.server === serverName),
  );
  const version = matching.some(({ protocolVersion }) => protocolVersion === revision)
    ? revision
    : matching[0]?.protocolVersion;
  const inEra = matching.filter(({ protocolVersion }) => protocolVersion === version);
  if (inEra.every(({ args }) => args === undefined)) return inEra[tool?.nth ?? 0];
  return inEra.find(({ args = {} }) => mask(canonicalJson(args)) === mask(canonicalJson(tool?.args ?? {})));
}
