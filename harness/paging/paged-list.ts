import type { JsonObject } from '../common/json.js';
import type { ToolOptions } from '../settings/options.js';
import type { Call, Transmission } from '../wire/protocol/connection.js';
import type { Reply } from '../wire/transports/channel.js';
import type { Effort } from './effort.js';
import type { RawCall } from './raw-call.js';

/** Anything that hands out items a page at a time: a list method, or a tool. It sends nothing itself. */
export interface PagedList {
  readonly traits: ListTraits;
  call(asked: PageRequest): Call;
  read(reply: Reply, asked: PageRequest): PageWithItems | Failure;
  /** The identity of an item, such as one from a baseline. */
  identify(item: unknown): string | undefined;
  /** For a tool: one call as the checker of proofs takes it. */
  rawCallOf?(call: ReadCall): RawCall;
}

/** A call whose reply was kept, with the items that were read from it. */
export type ReadCall = Pick<RawCall, 'args' | 'reply' | 'began' | 'ended'> & { asked: PageRequest; items: unknown[] };

/** A list, with the requests that it took to open it. Its history begins with them. */
export interface OpenedList {
  list: PagedList;
  exchanges: PageExchange[];
}

export interface PageExchange {
  asked: PageRequest;
  transmission: Transmission;
}

/** What one request asks for. */
export interface PageRequest {
  /** Undefined for the first page. */
  cursor?: unknown;
  /** Undefined is the size of an ordinary walk, and null leaves the size to the server. */
  size?: number | null;
  /** One of the list's `openings` or `orders`. */
  variant?: string;
  /** Further arguments of a tool, which narrow its query. */
  values?: [path: string[], value: unknown][];
  /** How many items of the walk come before this page. */
  start?: number;
}

/** All that workloads and judges know of a list. The differences between methods and tools are data here. */
export interface ListTraits {
  kind: 'method' | 'tool';
  method: string;
  /** "tools/list", or "tool search". */
  label: string;
  tool?: ToolTraits;
  /** With `offset` and `page`, the "cursors" are numbers that the caller may choose. */
  position: 'cursor' | 'offset' | 'page' | 'none';
  /** What it is a list of. The "items" of one text in chunks are its characters. */
  unit: 'item' | 'character';
  sizes?: Sizes;
  /** The legal forms of a first request. Each completes "a first request with …". */
  openings: string[];
  /** The other ways through the same items. Each completes "the walk with …". */
  orders: string[];
  /** The items have no id, and the result holds equal ones, so a repeat proves nothing. */
  hasEqualItems: boolean;
  /** Its first page was served before the checks began. */
  hasServed: boolean;
  /** The proper answer to a bad cursor, and how firmly the specification asks for it. */
  refusal: { name: 'error -32602' | 'isError: true'; level: 'MUST' | 'SHOULD' | 'own' };
  /** In 2026-07-28, its pages carry cache hints. */
  isCacheable: boolean;
  /** The SDK clients have a call for it. */
  isCore: boolean;
  /** What `list_changed` calls it, and whether the server has promised to send that. */
  topic?: { name: string; isDeclared: boolean };
  effort: Effort;
}

export interface ToolTraits {
  name: string;
  args?: JsonObject;
  /** How many earlier lists of the run are the same tool. */
  nth: number;
  convention: string;
  options: ToolOptions;
  /** How it differs from the tool's main query, as in `state="open"`. */
  change?: string;
  /** The names of the arguments that the schema requires, or for which we sent its default. */
  impliedArguments: string[];
  /** The change is another value of an enum, or of a required argument. */
  changesChoice?: boolean;
  /** The tool or the resource template as the server lists it. */
  definition: unknown;
  /** It was read, and does not page. */
  isUnpaged?: boolean;
  /** It searches by free text, so its result may be a ranking. */
  isSearch: boolean;
  /** The identities of the rows that every page has. They are no items. */
  extras?: string[];
  hasOutputSchema: boolean;
  /** The first offset or page number, and the last that the schema allows. A key is a value that the caller takes from an item. */
  positions: { first: number; last?: number; areKeys: boolean; types?: string[] };
  /** Its position is described as an id or a time, which a caller may take from an item. */
  takesKey?: boolean;
  /** What the schema says of the size. */
  sizeBounds?: { min?: number; max?: number };
}

export interface Sizes {
  smallest: number;
  largest: number;
  usual: number;
  /** The only sizes that the schema allows, if it lists them or sets a step. */
  allowed?: number[];
  optional: boolean;
  /** An ordinary walk has the tool's own size, or the user's, and not one that we chose. */
  isWalkedAtDefault: boolean;
}

/** A page as the history keeps it. */
export interface ServedPage {
  kind: 'page';
  ids: string[];
  /** Undefined on the last page. */
  next: unknown;
  /** `misplaced`: found under a wrong key. `assumed`: a tool's next offset, with no word that there is more. */
  nextIs?: 'misplaced' | 'assumed';
  flaws: Flaw[];
  facts: PageFacts;
}

/** A page with its items. */
export interface PageWithItems extends ServedPage {
  items: unknown[];
}

export interface Failure {
  /** `blocked` is no verdict on the request: 401, 403, a gateway's 502, a session that keeps expiring, a capability that we lack. */
  kind: 'refused' | 'blocked' | 'timeout' | 'lost' | 'down' | 'unreadable';
  /** Completes "the server …". */
  message: string;
  /** The JSON-RPC error code. */
  code?: number;
  /** It is a refusal in the form that a bad cursor should get. */
  isProper?: boolean;
  /** All the text of the error. */
  text: string;
  detail?: string;
}

export interface Flaw {
  /** The last three break no rule: a `format` is only a note, and the others say why a page was not fully validated. */
  kind:
    | 'no-array'
    | 'no-identity'
    | 'null-cursor'
    | 'cursor-type'
    | 'misplaced-cursor'
    | 'output-schema'
    | 'format'
    | 'broken-schema'
    | 'unvalidated';
  expected: string;
  actual: string;
  /** The text in the reply that shows it. */
  focus?: string;
  /** It is a flaw only if following the cursor brings new items: a plain `cursor` may be an echo. */
  tentative?: boolean;
}

export const breaksRule = ({ kind }: Flaw): boolean => !['format', 'broken-schema', 'unvalidated'].includes(kind);

/** What a page says about itself. */
export interface PageFacts {
  resultType?: unknown;
  ttlMs?: unknown;
  cacheScope?: unknown;
  total?: number;
  hasMore?: boolean;
  /** The position after a tool's page, even where the page claims to be the last. */
  beyond?: unknown;
  hint?: Hint;
  /** "Rows 1-10 of 47". */
  range?: { text: string; from: number; to: number };
  /** By how much its length depends on how characters are counted. */
  countMargin?: number;
  /** Its cursor had to go without the size. */
  isUnsized?: boolean;
  /** It was asked for with no size, and has so many characters in each form that a host may show. */
  shown?: { content: number; structuredContent?: number };
  /** What came in place of the JSON that the other pages have. */
  notice?: string;
  /** The tool named the next position itself, maybe in a link. */
  isNextStated?: boolean;
  link?: string;
  /** The schema allows no position beyond it. */
  isAtWindow?: boolean;
  /** Its items stand in several arrays, in groups or under keys, so their order tells nothing. */
  isUnordered?: boolean;
}

/** A sentence that tells a model how to go on. */
export interface Hint {
  text: string;
  /** The position that it names, if it is in the terms of the tool's own argument. */
  value?: unknown;
  /** The offset or page number that follows from the page itself. */
  due?: number;
  /** The argument that it names, if the tool has none such. */
  lacking?: string;
}

/** An offset or a page number, which the caller may choose. */
export const isNumbered = ({ position }: Pick<ListTraits, 'position'>): boolean =>
  position === 'offset' || position === 'page';
