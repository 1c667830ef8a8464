import type { Transcript } from '../baselines/baseline.js';
import type { JsonObject } from '../common/json.js';
import type { History } from '../history/history.js';
import type { Request } from '../history/operations.js';
import type { Marks } from '../history/picture.js';
import type { Charge } from '../history/raw-calls.js';
import type { ListTraits } from '../paging/paged-list.js';
import type { CheckId, CheckResult, Rule, RunReport } from '../report/report.js';
import type { SuiteOptions } from '../settings/options.js';
import type { Workload } from '../workloads/workload.js';

export interface Check extends Rule {
  id: CheckId;
  /** When it fails, warns or is inconclusive, for `explain` and the docs. */
  verdicts: string;
  /** Takes the place of `impact` on a tool, whose caller is a model. */
  impactOnTools?: string;
  /** The kinds of list that it runs on. By default, methods and tools. */
  on?: ListTraits['kind'][];
  /** It judges a client or a gateway. A gateway also gets the checks of a server. */
  role?: Role;
  /** The check is skipped in the legacy era. */
  era?: 'modern';
  /** It judges something that the user must give. If that was given and the check is skipped everywhere, the run showed nothing. */
  given?: { name: string; isGiven(options: SuiteOptions): boolean };
  /** What must have been sent before it can pass. */
  needs: Need[];
  /** Its judge can tell by itself what a part of the last of these shows. */
  takesPart?: boolean;
  /** Sends nothing, and changes nothing. */
  judge(history: History): Outcome;
}

/** Requests to send, or scripts to play to a client or a gateway. */
export type Need = Workload | { name: string; stage: 'serve' };

/** A request that proves a finding. */
export interface Exhibit {
  /** "page 3", "the probe". */
  label: string;
  request: Transcript & Partial<Pick<Request, 'cursor' | 'answer'>>;
  /** The item or cursor to point at. */
  focus?: unknown;
  /** What to say of that item, if not its fate. */
  mark?: string;
  /** A field of that item, which must not be cut away either. Without a name, the end of the item. */
  field?: { item: JsonObject; name?: string };
}

export interface Outcome extends Omit<CheckResult, 'id' | 'reproduce' | 'known' | 'exchanges'> {
  proof?: (Exhibit | undefined)[];
  /** If one of these checks has a finding on the same list, this has the same cause and is not reported. */
  explainedBy?: CheckId[];
  /** The checks whose findings on the same list have this as their cause. */
  explains?: CheckId[];
  /** For a failure of a tool: what the checker is asked to certify. One charge that holds is enough. */
  charges?(): Charge[];
  /** What else the judge has to say, if none of them holds. */
  otherwise?(): Outcome;
  /** What a failure would have said, had the checker certified it. */
  uncertified?: string;
  /** The field of the items that the finding turns on. */
  tellingField?: string[];
  /** What the picture of the walk should show. */
  marks?: Marks;
  /** To see it again, the other lists must be walked too. */
  needsOtherLists?: boolean;
}

export type Evidence = Omit<Outcome, 'status' | 'message'>;

export const defineCheck = (check: Check): Check => check;

export type Role = NonNullable<RunReport['role']>;

/** The checks of a server, or else of that role. */
export const checksFor = (all: readonly Check[], role?: Role): Check[] =>
  all.filter((check) => check.role === role || (role === 'gateway' && check.role === undefined));

export const appliesTo = ({ on = ['method', 'tool'] }: Check, kind: ListTraits['kind']): boolean => on.includes(kind);

const ending =
  (status: Outcome['status']) =>
  (message: string, evidence?: Evidence): Outcome => ({ status, message, ...evidence });

export const pass = ending('pass');
export const skip = ending('skip');
export const warn = ending('warn');
export const fail = ending('fail');
export const inconclusive = ending('inconclusive');

export const isFinding = (status: Outcome['status']): status is 'fail' | 'warn' =>
  status === 'fail' || status === 'warn';

/** Thrown by a helper to end a judge that lacks what it needs. */
export class CannotJudge extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.message);
  }
}
