import type { ServerError } from '../common/errors.js';
import type { ToolCoverage } from '../report/report.js';
import type { Tool } from '../schema/tool.js';
import type { Driver } from '../workloads/driver.js';
import type { OpenedQuery } from './open-query.js';
import type { QuerySearch } from './query-search.js';
import type { VariationTrials } from './variation-trials.js';

/** How far a tool got, and why no further. */
export type Coverage = Pick<ToolCoverage, 'status' | 'reason' | 'isDataSmall'>;

/** A tool that the run sets out to check or to read, and how far it has got. */
export interface Target {
  /** With only the user's arguments. */
  tool: Tool;
  /** For a tool that the user named: how many earlier ones have the same name. */
  nth?: number;
  /** By its schema, or by what it has done. Only such a tool has a row in the coverage. */
  pages: boolean;
  /** Why it has no list. */
  shortfall?: Coverage;
  error?: ServerError;
  search?: QuerySearch;
  main?: OpenedQuery & { driver: Driver };
  trials?: VariationTrials;
}
