import type { SuiteOptions } from '../settings/options.js';

/** Tools front large, paid APIs. Their figures come to about 300 calls for a long result. */
const USUAL = {
  /** Generated cases a property. Garbage, edits and scenarios are most of a run's requests, so they have their own counts. */
  runs: { method: 100, tool: 10 },
  garbage: { method: 20, tool: 10 },
  edits: { method: 12, tool: 10 },
  scenarios: { method: 44, tool: 10 },
  maxPages: { method: 100_000, tool: 50 },
  maxStall: { method: 200, tool: 20 },
  /** How often a page of old items comes before that is a loop. */
  loopSightings: { method: 12, tool: 5 },
  /** The most walks after the first, while all agree and once they differ. A fault may strike only some. */
  quickWalks: { method: 6, tool: 1 },
  thoroughWalks: { method: 12, tool: 4 },
  /** The most walks in search of a rare version of the list, and the most tries of a cursor that may belong to one. */
  exhaustiveWalks: { method: 60, tool: 16 },
  /** How deep the fixed scenarios walk, and how many pages they replay. */
  depth: { method: 6, tool: 3 },
  replays: { method: 12, tool: 3 },
  /** The most requests in flight: in one step of a scenario, and in all. */
  burst: { method: 12, tool: 4 },
  inFlight: { method: Number.POSITIVE_INFINITY, tool: 4 },
  /** How many issued cursors get the fixed edits. */
  editedCursors: { method: 2, tool: 1 },
  /** The pages that are read to see whether the list is still well. */
  checkupPages: { method: 10, tool: 1 },
  /** The page boundaries to probe for lost items: those that look right, and those that do not. */
  sampledBoundaries: { method: 24, tool: 3 },
  oddBoundaries: { method: 100_000, tool: 12 },
  /** The requests that may go into making one witness smaller. */
  shrinkSteps: { method: 100, tool: 6 },
  /** No generated change is made once the changes have taken so many requests. */
  changeRequests: { method: 10_000, tool: 300 },
};

/** How many requests a list can afford. Workloads are handed this, and never ask what kind of list it is. */
export interface Effort extends Record<keyof typeof USUAL, number> {
  /** Reaching `maxPages` ends a sample, and is no cause for doubt. */
  isSample: boolean;
  /** The budget of calls has lowered `maxPages`. */
  isShortOfCalls?: boolean;
}

export function effortFor(kind: 'method' | 'tool', options: SuiteOptions): Effort {
  const { quick, runs = quick ? 0 : undefined, maxPages, maxStall, concurrency } = options;
  const given: Partial<Effort> = {
    runs,
    garbage: runs,
    edits: runs,
    scenarios: runs,
    maxPages,
    maxStall,
    inFlight: concurrency,
  };
  const figures = Object.entries(USUAL).map(([name, usual]) => [name, given[name as keyof Effort] ?? usual[kind]]);
  return { ...Object.fromEntries(figures), isSample: kind === 'tool' && maxPages === undefined };
}
