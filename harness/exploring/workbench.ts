import type { Baseline } from '../baselines/baseline.js';
import type { ServerError } from '../common/errors.js';
import type { OpenedList } from '../paging/paged-list.js';
import type { CheckId } from '../report/report.js';
import type { Connection } from '../wire/protocol/connection.js';
import type { Driver } from '../workloads/driver.js';
import type { TurnTaking } from '../workloads/turns.js';
import type { Workload } from '../workloads/workload.js';

/** What exploring needs of a run. A query is a list like any other, with the run's own workloads and judges. */
export interface Workbench {
  connection: Connection;
  turns: TurnTaking;
  baseline: Baseline | undefined;
  isChosen(check: CheckId): boolean;
  /** What keeps the run from passing, and what is only worth knowing. */
  errors: ServerError[];
  notes: string[];
  /** With `only`, the list gets those of the run's checks alone, and no further work. */
  add(opened: OpenedList, only?: readonly CheckId[]): Driver;
  /** Leaves a list out of the report. */
  remove(list: Driver): void;
  /** Runs these workloads on the list, or else all that its checks need. False if the work did not get to its end. */
  work(list: Driver, workloads?: Workload[]): Promise<boolean>;
  /** The checks that the list fails or gets a warning from so far. */
  findingsOn(list: Driver): Map<CheckId, 'fail' | 'warn'>;
  progressOn(list: Driver): ListProgress;
  showProgress(tool: string, activity: string, calls: number): void;
}

/** How far the checks of one list have got. */
export interface ListProgress {
  isFaulty: boolean;
  /** What a check would have said, had the raw replies borne it out. */
  misread?: string;
  /** The calls ran out before the walk, duplicate, size or total check had a verdict. */
  isStarved: boolean;
  halt?: ServerError;
}
