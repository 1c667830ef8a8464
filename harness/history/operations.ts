import type { JsonObject } from '../common/json.js';
import type { Issued } from '../paging/cursors/issued.js';
import type { Failure, Flaw, PageFacts, PageRequest, ServedPage } from '../paging/paged-list.js';
import type { SessionEnd } from '../wire/protocol/sessions.js';
import type { Notice } from '../wire/transports/inbox.js';
import type { ItemLog } from './item-log.js';

// The records that workloads write into a history. A request is the unit, and the others group requests.

/** Times are in milliseconds on one clock. */
export interface Span {
  began: number;
  ended: number;
}

/** Requests that belong together, and may have had the server to themselves. */
export interface RequestGroup extends Span {
  isAlone: boolean;
}

/** What was done to a list between two ordinary walks, which show its effect. */
export interface BetweenWalks {
  before: Walk;
  after: Walk;
}

/** Who sent a request. `main` is the connection that the user described. */
export type Actor = 'main' | 'other caller' | 'replica' | 'second session' | 'client';

/**
 * Why a request was sent. `walk` and `control` are the ordinary ones, which a healthy server always
 * answers; `recovery` is a control sent again while we wait for the server. An `opening` request was sent
 * before the checks, to find out how the list is read, so its failure accuses nobody.
 */
export type Purpose =
  | 'opening'
  | 'walk'
  | 'control'
  | 'recovery'
  | 'first request'
  | 'scenario'
  | 'forgery'
  | 'jump'
  | 'promised'
  | 'beyond'
  | 'aged'
  | 'fresh cursor'
  | 'refused cursor'
  | 'carried'
  | 'borrowed'
  | 'narrower';

/** One request for a page, and what came back. */
export interface Request extends PageRequest, Span {
  actor: Actor;
  purpose: Purpose;
  forgery?: Forgery;
  /** For a tool: all the arguments that were sent. */
  args?: JsonObject;
  /** It was not sent again, since an opening request had been the very same. */
  isReused?: boolean;
  session: number;
  overlapped: boolean;
  answer: ServedPage | Failure;
  /** The items themselves, where a workload needs more than their identities. */
  contents?: unknown[];
  /** The size of the reply. */
  bytes: number;
  httpStatus?: number;
  /** What crossed the wire. Only a bounded few requests keep it. */
  text?: { sent: object; received: string };
}

export type ServedRequest = Request & { answer: ServedPage };
export type FailedRequest = Request & { answer: Failure };

export const isServed = <T extends Request>(request: T): request is T & ServedRequest => request.answer.kind === 'page';

export const isFailed = <T extends Request>(request: T): request is T & FailedRequest => request.answer.kind !== 'page';

/** A cursor that the server did not issue for this list. */
export interface Forgery {
  /** An `unjudged` cursor has no agreed answer. A `neighbour` is a place beside a real one, where a lost item would show. */
  kind: 'garbage' | 'unjudged' | 'wrong-type' | 'edit' | 'neighbour';
  cursor: unknown;
  /** For an edit: completes "the cursor …". */
  how?: string;
  /** What we know of the place that an edit names. */
  names?: 'unknown' | 'nowhere' | 'past-the-end';
  /** The cursor that was edited. */
  original?: Issued;
  /** It differs from a real cursor only in its position, so whatever it gets belongs to the same list. */
  keepsScope?: boolean;
  /** For a neighbour: the index in the walk of the item before the place that it looks at, or -1. */
  after?: number;
}

/**
 * Why a walk was made. `survey` walks show what the list holds. `parallel survey` walks do too, but
 * count only while they agree. The others belong to the workload of that name.
 */
export type WalkPurpose =
  | 'survey'
  | 'parallel survey'
  | 'cursors'
  | 'checkup'
  | 'probe'
  | 'compare'
  | 'capture'
  | 'reconnect'
  | 'largest size'
  | 'resized'
  | 'odd size'
  | 'filtered'
  | 'default size'
  | 'order'
  | 'large order'
  | 'short order'
  | 'caller'
  | 'inventory'
  | 'disturbed';

/** One pass through a list: its first page, and each page that a cursor led to. */
export interface Walk extends RequestGroup {
  purpose: WalkPurpose;
  actor: Actor;
  pages: Page[];
  items: ItemLog;
  ending: Ending;
  /** The sizes that it asked for, page after page and then from the start again. */
  sizes?: (number | null)[];
  /** One of the list's `orders`. */
  variant?: string;
  /** The items themselves, where a workload needs more than their identities. */
  contents?: unknown[];
}

export interface Page {
  /** Counted from 1. */
  number: number;
  cursor: unknown;
  next: unknown;
  /** The index of its first item in the walk. */
  start: number;
  count: number;
  repeats: number;
  flaws: Flaw[];
  facts: PageFacts;
  request: Request;
}

export type Ending =
  /** `beyond` asked for more where the last page did not rule that out, and got none. At a window, all further positions are refused too. */
  | { kind: 'end'; beyond?: Request; isWindow?: boolean }
  /** The pages after `lastNew` brought nothing new: old items in a loop, none in a stall. */
  | { kind: 'loop' | 'stall'; lastNew: number }
  /** We stopped while items were still new: at a limit, or because a sample was all that we wanted. */
  | { kind: 'budget'; limit: string }
  | { kind: 'sample' }
  /** The experiment shows whether the request is to blame, or nothing was being answered. */
  | { kind: 'broken'; request: FailedRequest; experiment: Experiment };

/** One scenario as it was played: requests of several walks, in turns and at once. */
export interface Play extends RequestGroup {
  /** The turns of one step were sent at once. */
  steps: PlayedMove[][];
}

export interface PlayedMove {
  request: Request;
  /** "page 2 of walk A". */
  name: string;
  /** "fetch page 2 of walk A". */
  action: string;
  /** Its cursor had been sent before. */
  isReplay: boolean;
}

/**
 * What a failure is suspected of following: the very `request`, the `replay` of a cursor, another walk
 * `interleaved` with this one, `overlap` in time, `any cursor` at all, or a cursor `carried` elsewhere.
 */
export type Cause = 'request' | 'replay' | 'interleaved' | 'overlap' | 'any cursor' | 'carried';

/** A failure, tried again in turns with ordinary requests, to tell its cause from noise. */
export interface Experiment {
  cause: Cause;
  /** The failure that raised the suspicion. It was picked for failing, so it is no evidence. */
  original: Request;
  rounds: Round[];
  /** The ordinary requests before the experiment. */
  background: Tally;
  /** How to bring the suspects about, for a person. */
  steps?: string[];
  /** The control that still failed after we had waited for the server. */
  outage?: FailedRequest;
}

export interface Round {
  suspects: Request[];
  controls: Request[];
}

export interface Tally {
  sent: number;
  failed: number;
  /** Crashes and silences with nothing else in flight. */
  grave: number;
}

/** Some requests, with the first pages of the list before and after them. */
export interface HarmTest extends BetweenWalks {
  /**
   * `batch`: forged cursors as they were first sent. `repeat`: some of them again, to a fresh process.
   * `recheck`: a later look, where the damage cannot be undone. `control`: as many ordinary requests.
   */
  role: 'batch' | 'repeat' | 'recheck' | 'control';
  sent: Request[];
}

/** One insert or delete that the run made through the user's hook. */
export interface Write extends Span {
  kind: 'insert' | 'delete';
  token: string;
  /** Only the list can show whether a write was made whose reply is `unsure`, or that was `cut off` by a crash or a hang. */
  outcome: 'done' | 'refused' | 'unsure' | 'cut off';
  /** What crossed the wire, if the hook is a tool. */
  text?: Request['text'];
  /** We then waited until this time for an announcement, and one would have reached us. */
  listenedUntil?: number;
}

/** A walk under some disturbance, between two undisturbed ones. */
export interface DisturbedWalk extends BetweenWalks {
  walk: Walk;
  changes: Change[];
  /** The address of the replica that served every other page. */
  replica?: string;
}

export interface Change {
  kind: Write['kind'];
  /** The page that had just been read. */
  page: number;
  /** The identity of the item in this list. */
  id: string;
  /** Absent where the list made the change itself. */
  write?: Write;
}

/** Something that happened to the whole server. */
export type ServerEvent = ({ kind: 'notice' } & Notice) | Outage | SessionEnded;

/** Ordinary requests kept failing for as long as we waited. */
type Outage = { kind: 'outage'; at: number; message: string; detail?: string };

export type SessionEnded = { kind: 'session end'; at: number; cause: SessionEnd['cause'] } & Partial<
  Pick<Outage, 'message' | 'detail'>
>;
