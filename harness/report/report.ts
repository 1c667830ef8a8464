/** The result of a whole check. This is also the JSON report, described in docs/api.md. */
export interface Report {
  schemaVersion: 1;
  /** The version of mcp-pagecheck that wrote the report. */
  version: string;
  seed: number;
  verdict: 'pass' | 'fail' | 'inconclusive';
  startedAt: string;
  durationMs: number;
  /** Whether warnings fail the run. */
  strict: boolean;
  interrupted: boolean;
  /** What kept a server from being checked, wholly or in part. */
  errors: RunError[];
  /** Known-failures entries that match no finding. Each one fails the run. */
  staleKnownFailures: string[];
  /** The ids of the checks that `--only` and `--skip` left out. */
  leftOut?: string[];
  /** What each check requires, by id. */
  rules: Record<string, Rule>;
  runs: RunReport[];
}

export interface RunError {
  server?: string;
  /** The revision in which it happened, if a connection had been made. */
  protocolVersion?: string;
  message: string;
  detail?: string;
}

export interface Rule {
  requirement: string;
  basis: { level: 'MUST' | 'SHOULD' | 'schema' | 'own'; text: string; url: string };
  /** What clients suffer when the rule is broken. */
  impact: string;
  advice: string;
}

/** One server in one protocol era. */
export interface RunReport {
  /** What was checked, as the user named it. */
  server: string;
  /** Set where that is not a server. For a client, the lists are the ones that we served to it. */
  role?: 'client' | 'gateway';
  serverInfo?: { name: string; version: string };
  /** The option `connect` gives one stream of messages, and counts as `stdio`. */
  transport: 'stdio' | 'http' | 'sse';
  protocolVersion: string;
  notes: string[];
  /**
   * Tools that look paged, and were not checked. In a command, "…" marks a value that only the user has. The command is
   * empty for a tool that says it writes, and with the option `connect`.
   */
  pagedTools: { name: string; command: string }[];
  /** A command with `--explore`, if that would check any of them. */
  allToolsCommand?: string;
  /** Under `--explore` and `--all-tools`: how far each tool that looks paged was checked. */
  coverage?: ToolCoverage[];
  /** The tools that were read, and do not page. Their checks stand in `lists`. */
  unpaged?: UnpagedTool[];
  /** Every call of a tool in this run, also those that only looked for values, and every read of a resource template. */
  toolCalls?: number;
  /** How many of those no entry of `lists` counts among its `requests`. */
  unlistedCalls?: number;
  /** The lists that the server offers, and that `--list` or `--tool` left out. */
  leftOutLists?: string[];
  /** Set by `--dry-run`, which checks nothing. */
  dryRun?: DryRun;
  lists: ListReport[];
}

export interface UnpagedTool {
  tool: string;
  /** The items of its reply, or 0 if that is no list. */
  items: number;
  characters: number;
}

export interface DryRun {
  /** Every tool of the server. `reason` is a sentence or two. */
  tools: { tool: string; isCalled: boolean; reason: string }[];
  /** The most tool calls that the run could make. Absent if nothing bounds them. */
  mostCalls?: number;
}

export interface ToolCoverage {
  tool: string;
  /** A tool that is `skipped` does not count among the paging tools. */
  status:
    | 'checked'
    | 'one-page'
    | 'no-arguments'
    | 'not-understood'
    | 'not-allowed'
    | 'out-of-calls'
    | 'crashed'
    | 'no-answer'
    | 'skipped';
  /** A sentence or two. For a tool that was not checked, they include the flag that would reach it. */
  reason: string;
  /** The names of the tool's arguments that were sent. */
  tried: string[];
  /** The names of those that never were. */
  untried: string[];
  /** No query that was found has more items than a page of the default size. */
  isDataSmall?: boolean;
}

export interface ListReport {
  method: string;
  tool?: string;
  /** Set where the list is a resource template. `tool` then holds the template too. */
  template?: string;
  /** The arguments of the tool, as the user gave them or as `--explore` chose them. */
  args?: Record<string, unknown>;
  /** How the tool pages, as inferred or configured. */
  convention?: string;
  cursorFormat?: string;
  pages: number;
  /** Distinct items. */
  items: number;
  /** Set where the result is one text in chunks, so that `items` counts its characters. */
  unit?: 'character';
  requests: number;
  /** The size of the largest page of the default size, or else of the size that the list was walked at. */
  largestPageBytes?: number;
  /** The items on that page. Set only where it is not of the default size. */
  largestPageItems?: number;
  walk?: WalkPicture;
  clients?: ClientView[];
  checks: CheckResult[];
}

export type Status = 'pass' | 'warn' | 'fail' | 'skip' | 'inconclusive';

interface Families {
  walk: 'terminates' | 'no-duplicates' | 'cursor-accepted' | 'page-shape' | 'first-page' | 'no-gaps' | 'page-bytes';
  baseline: 'agrees';
  forged: 'rejected' | 'error-code' | 'survives' | 'tampered' | 'wrong-type' | 'no-leak';
  stable: 'replay' | 'concurrent' | 'order' | 'reconnect' | 'replicas' | 'aged';
  change: 'exactly-once' | 'announced';
  scope: 'other-caller';
  cache: 'hints' | 'same-scope' | 'private-data';
  clients: 'compatible';
  tool: 'page-size' | 'totals' | 'orders' | 'filters' | 'other-query' | 'size-bounds' | 'cut';
  host: 'both-forms' | 'fits';
  plan: 'kept';
  client: 'follows' | 'opaque' | 'empty-cursor' | 'keeps' | 'long-list' | 'ends' | 'recovers';
  gateway: 'complete' | 'errors';
}

/** The id of a check of this release. */
export type CheckId = { [Family in keyof Families]: `${Family}/${Families[Family]}` }[keyof Families];

export interface CheckResult {
  /** A report of another release may hold other ids than those of this one. */
  id: CheckId | (string & {});
  status: Status;
  message: string;
  expected?: string;
  actual?: string;
  /** What to do, in order, to see the fault. */
  steps?: string[];
  exchanges?: Exchange[];
  difference?: Difference;
  /** All the items that the finding is about, where `difference` does not name them. */
  items?: ItemGroup[];
  /** What a reader must know to make sense of the evidence. */
  note?: string;
  /** The walk that shows the finding, where that is not the ordinary walk of the list. */
  walk?: WalkPicture;
  /** The walk that it is held against. */
  reference?: WalkPicture;
  /** These three take the place of the rule's own, where the cause or the list calls for others. */
  advice?: string;
  impact?: string;
  basis?: Rule['basis'];
  /** A few lines of code that do it right. */
  example?: string;
  /** What a pass or a skip does not rule out, and the flag that would. */
  uncovered?: string;
  /** The finding hurts nobody yet, so one line is enough for it. */
  minor?: boolean;
  /** A shell command that shows this finding again. */
  reproduce?: string;
  /** The line of a known-failures file that accepts this finding. */
  acceptWith?: string;
  /** The finding is in the known-failures file, so it does not fail the run. */
  known?: boolean;
}

/** A request and its answer as they crossed the wire. Long ones are cut around the `focus`. */
export interface Exchange {
  /** Its part in the finding: "page 3", "the probe". */
  label?: string;
  /** The text, within the request or the response, that the finding is about. */
  focus?: string;
  /** Empty where the response did not cross the wire, such as an item of a baseline file. */
  request: string;
  response: string;
  ms: number;
  httpStatus?: number;
  /** For a tool: the same exchange, taken apart for a reader. */
  call?: ShownCall;
}

/** A call of a tool: its arguments, the items that came, and the way on. */
export interface ShownCall {
  tool: string;
  args: Record<string, unknown>;
  /** In the order of the reply. Runs of items that tell nothing are left out, and counted in their place. */
  rows: (ShownItem | { omitted: number })[];
  /** What came in place of items, such as a refusal, or the telling part of a chunk of text. */
  text?: string;
  /** How the reply says that the list goes on, such as `next cursor "abc"; total 47`. */
  wayOn?: string;
}

export interface ShownItem {
  name: string;
  /** A few short fields. A marked one is what the finding turns on. */
  fields: { name: string; value: string; isMarked?: boolean }[];
  /** What the finding says of this item, such as "lost". */
  mark?: string;
}

/** How a walk differs from its baseline. Each array holds the first of `counts`. */
export interface Difference {
  counts: { missing: number; extra: number; changed: number };
  missing: { id: string; where: string }[];
  extra: { id: string; page: number }[];
  changed: { id: string; page: number; field: string; expected: string; actual: string }[];
}

/** Items with one fate, such as "lost". `ids` holds the first of `count`. */
export interface ItemGroup {
  what: string;
  count: number;
  /** There may be more than `count`. */
  isLowerBound?: boolean;
  ids: string[];
}

export interface WalkPicture {
  /** What tells it from the walk beside it: "With size 3". */
  label?: string;
  /** `cut`: more pages were on offer, and whoever walked did not ask for them. */
  ending: 'end' | 'loop' | 'stall' | 'broken' | 'cut';
  /** The pages in order. Long runs of them are merged into one block. */
  blocks: PageBlock[];
  /** More items may be lost than the blocks count. */
  isLowerBound?: boolean;
  /** The page that the last block leads back to. */
  loopsTo?: number;
  /** Mean time of a request, for at most 60 spans of pages. */
  latency: { page: number; ms: number }[];
}

export interface PageBlock {
  firstPage: number;
  lastPage: number;
  items: number;
  repeats: number;
  /** For a single short page: the places of its repeated items. */
  repeatsAt?: number[];
  /** The page that first held the first of the repeats. */
  repeatsPage?: number;
  /** Items that differ from the baseline. */
  changed?: number;
  /** What is wrong with the cursor of its last page, in a few words. */
  cursorFlaw?: string;
  /** What changed in the list between this block and the next, such as "1 deleted". */
  changeAfter?: string;
  /** Boundaries in or after the block at which nobody looked for a loss, in a list that has some. */
  unprobed?: number;
  /** Items known to be lost before, inside and after the block. */
  lostBefore: number;
  lostInside: number;
  lostAfter: number;
}

/** What one client ends up with: "all 47", "10 of 47", "throws", "loops". */
export interface ClientView {
  client: string;
  outcome: string;
  complete: boolean;
  reason?: string;
}
