import type { Baseline } from '../baselines/baseline.js';
import { sum } from '../common/collections.js';
import type { ListTraits, PagedList } from '../paging/paged-list.js';
import type { Settings } from '../settings/settings.js';
import type {
  DisturbedWalk,
  Experiment,
  HarmTest,
  Play,
  Request,
  ServerEvent,
  SessionEnded,
  Span,
  Walk,
  Write,
} from './operations.js';
import type { Scene } from './scene.js';

/** Everything that was sent to one list and came back. Workloads add to it, and judges only read it. */
export interface History {
  readonly list: ListTraits;
  readonly terms: Terms;
  /** The identity of an item, such as one from a baseline. */
  identify(item: unknown): string | undefined;
  /** Reads a reply once more, for a proof. */
  readonly reader: Partial<Pick<PagedList, 'read' | 'rawCallOf'>>;
  /** Every request, in the order in which they ended. The other arrays only group them. */
  readonly requests: Request[];
  /** The requests that were let go: those of a walk without end, and of variations that showed nothing. */
  forgottenRequests: number;
  readonly walks: Walk[];
  readonly plays: Play[];
  readonly experiments: Experiment[];
  readonly harmTests: HarmTest[];
  readonly disturbedWalks: DisturbedWalk[];
  /** For a client or a gateway: what it did each time that we played the server. */
  readonly scenes: Scene[];
  /** Every call of the write hooks, unless this list is known not to show them. */
  readonly writes: Write[];
  /** For a tool's main query: its variations that were walked. */
  readonly otherQueries: OtherQuery[];
  /** Shared by all the lists of the server. */
  readonly events: ServerEvent[];
}

export interface OtherQuery {
  /** How it differs, as in `state="open"`, and the name of each argument that it adds. One that it replaces has none. */
  change: string;
  added: string[];
  /** It is kept only where a check compares the two queries. */
  history?: History;
}

/** What the server is held to. */
export interface Terms {
  revision: string;
  settings: Settings;
  /** We started the server, so we can start it again. */
  isRestartable: boolean;
  /** A person starts the client, so no scene can be played again. */
  hasOneScene?: boolean;
  /** The server's name in a client configuration. */
  serverName?: string;
  baseline?: Baseline;
  /** How secrets are masked in a saved baseline. */
  mask(text: string): string;
}

export function newHistory(
  { traits: list, identify, read, rawCallOf }: Pick<PagedList, 'traits' | 'identify'> & History['reader'],
  terms: Terms,
  events: ServerEvent[] = [],
): History {
  return {
    list,
    identify,
    reader: { read, rawCallOf },
    terms,
    requests: [],
    forgottenRequests: 0,
    walks: [],
    plays: [],
    experiments: [],
    harmTests: [],
    disturbedWalks: [],
    scenes: [],
    writes: [],
    otherQueries: [],
    events,
  };
}

/** The server said, or may have said, that this list changed. */
export function wasAnnounced({ list, events }: History, { began, ended }: Span): boolean {
  const { topic } = list;
  const concerns = (event: ServerEvent): boolean =>
    event.kind === 'notice' &&
    (event.topic ?? topic?.name) === topic?.name &&
    (event.until ?? event.at) >= began &&
    event.at <= ended;
  return topic !== undefined && events.some(concerns);
}

export function sessionEndsIn({ events }: Pick<History, 'events'>, { began, ended }: Span): SessionEnded[] {
  return events.filter(
    (event): event is SessionEnded => event.kind === 'session end' && event.at >= began && event.at <= ended,
  );
}

/** How many requests crossed the wire for this list. */
export const requestsSentFor = ({ requests, forgottenRequests }: History): number =>
  sum(requests, ({ isReused }) => Number(!isReused)) + forgottenRequests;
