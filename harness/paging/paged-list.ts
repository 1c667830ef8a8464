import type { Exchange } from '../report.js';

/** Anything that hands out items a page at a time: a list method, or a tool. Checks see only this. */
export interface PagedList {
  readonly method: string;
  readonly tool?: ToolTraits;
  /** The other legal ways to ask for the first page. */
  readonly openings: Opening[];
  /** The first page if `cursor` is undefined. Only tools take a `size`, and null leaves it out. */
  fetch(cursor?: unknown, size?: number | null): Promise<Answer>;
  identify(item: unknown): string | undefined;
}

export interface Opening {
  /** Completes "a first request with …". */
  form: string;
  fetch(): Promise<Answer>;
}

export interface ToolTraits {
  name: string;
  convention: string;
  /** With `offset` and `page`, the "cursors" are numbers that we work out ourselves. */
  style: 'cursor' | 'offset' | 'page' | 'none';
  sizes?: { smallest: number; largest: number; usual: number; optional: boolean };
  /** The items have no id, and the result holds equal ones, so a repeat proves nothing. */
  hasTwins: boolean;
  /** The calls that it took to work the convention out. */
  callsToOpen: number;
}

export type Answer = PageAnswer | Failure;

export interface PageAnswer {
  kind: 'page';
  items: unknown[];
  ids: string[];
  /** Undefined on the last page. */
  next: unknown;
  /** `misplaced`: found under a wrong key. `assumed`: a tool's next offset, with no word that there is more. */
  nextIs?: 'misplaced' | 'assumed';
  flaws: Flaw[];
  facts: PageFacts;
  exchange: Exchange;
}

export interface Failure {
  /** `blocked` is no verdict on the request: 401, 403, a bare 5xx, a session that keeps expiring. */
  kind: 'refused' | 'blocked' | 'timeout' | 'lost' | 'unreadable';
  /** Completes "the server …". */
  message: string;
  /** The JSON-RPC error code. */
  code?: number;
  /** All the text of the error. */
  text: string;
  detail?: string;
  exchange: Exchange;
}

export interface Flaw {
  kind: 'no-array' | 'no-identity' | 'null-cursor' | 'cursor-type' | 'misplaced-cursor';
  expected: string;
  actual: string;
  /** It is a flaw only if following the cursor brings new items: a plain `cursor` may be an echo. */
  tentative?: boolean;
}

/** What a page says about itself. */
export interface PageFacts {
  cache?: { resultType: unknown; ttlMs: unknown; cacheScope: unknown };
  total?: number;
  hasMore?: boolean;
  /** The position after a tool's page, even where the page claims to be the last. */
  beyond?: unknown;
}

export const nameOf = ({ method, tool }: { method: string; tool?: { name: string } }): string =>
  tool ? `tool ${tool.name}` : method;
