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
  /** What each check requires, by id. */
  rules: Record<string, Rule>;
  runs: RunReport[];
}

export interface RunError {
  server?: string;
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
  server: string;
  serverInfo?: { name: string; version: string };
  transport: 'stdio' | 'http' | 'sse';
  protocolVersion: string;
  notes: string[];
  /** Tools whose input looks paged. They were not called. */
  pagedTools: { name: string; command: string }[];
  lists: ListReport[];
}

export interface ListReport {
  method: string;
  tool?: string;
  /** How the tool pages, as inferred or configured. */
  convention?: string;
  cursorFormat?: string;
  pages: number;
  /** Distinct items. */
  items: number;
  requests: number;
  walk?: WalkPicture;
  clients?: ClientView[];
  checks: CheckResult[];
}

export type Status = 'pass' | 'warn' | 'fail' | 'skip' | 'inconclusive';

export interface CheckResult {
  id: string;
  status: Status;
  message: string;
  expected?: string;
  actual?: string;
  /** What to do, in order, to see the fault. */
  steps?: string[];
  exchanges?: Exchange[];
  difference?: Difference;
  /** A shell command that shows this finding again. */
  reproduce?: string;
  /** The finding is in the known-failures file, so it does not fail the run. */
  known?: boolean;
}

/** A request and its answer as they crossed the wire. Long ones lose their middle. */
export interface Exchange {
  request: string;
  response: string;
  ms: number;
  httpStatus?: number;
}

/** How a walk differs from its baseline. Each array holds the first of `counts`. */
export interface Difference {
  counts: { missing: number; extra: number; changed: number };
  missing: { id: string; where: string }[];
  extra: { id: string; page: number }[];
  changed: { id: string; page: number; field: string; expected: string; actual: string }[];
}

export interface WalkPicture {
  ending: 'end' | 'loop' | 'stall' | 'broken' | 'cut';
  /** The pages in order. Long runs of them are merged into one block. */
  blocks: PageBlock[];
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
