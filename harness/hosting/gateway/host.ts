import { ServerError } from '../../common/errors.js';
import { runsLinesInCmd, shellLine } from '../../common/shells.js';
import { sleep } from '../../common/time.js';
import { type History, newHistory } from '../../history/history.js';
import { isFailed } from '../../history/operations.js';
import type { Relayed, Scene, Script } from '../../history/scene.js';
import { ENDLESS_PAGES, isSuspect } from '../../history/scenes.js';
import { methodList } from '../../paging/method-list.js';
import { LIST_METHODS, type ListMethod } from '../../paging/methods.js';
import type { GatewayOptions } from '../../settings/options.js';
import type { Settings } from '../../settings/settings.js';
import { Connection } from '../../wire/protocol/connection.js';
import { sessionsOf } from '../../wire/protocol/eras.js';
import type { EndpointContext } from '../../wire/transports/channel.js';
import { createEndpoint, type Target } from '../../wire/transports/endpoint.js';
import { Inbox } from '../../wire/transports/inbox.js';
import { Archive } from '../../workloads/archive.js';
import { Driver, type ListContext } from '../../workloads/driver.js';
import { TurnTaking } from '../../workloads/turns.js';
import { walk } from '../../workloads/walk.js';
import { scenesAtOnce } from '../client/host.js';
import { Stage } from '../server/stage.js';
import type { Host, Miss } from '../workloads/servings.js';

/** A gateway may answer before it has read its upstreams, so even a hasty scene asks again for a wrong list for so long. */
const HASTY_SETTLING_MS = 300;
const PAUSE_MS = { first: 50, longest: 1000 };

type Outflow = Omit<Relayed, 'upstreams'>;

/** One start of the gateway, and the latest look at each of its lists. */
interface Take {
  script: Script;
  isPatient: boolean;
  stage: Stage;
  scenes: Map<History, Scene>;
}

/** The gateway as a server to reach, with this stage behind it. */
export function gatewayOn(stage: Stage, { url, headers, cwd }: GatewayOptions): Target {
  const { words, env } = stage;
  const [command, ...args] = words;
  return url
    ? { cwd, env, url: stage.fill(url), headers, start: shellLine(words, runsLinesInCmd()) }
    : { cwd, env, command, args };
}

/** Starts a gateway in front of scripted upstreams, and walks its lists in one revision. */
export class GatewayHost implements Host {
  readonly width: number;
  /** The longest that it has taken to get its lists right. */
  #slowestMs = 0;

  constructor(
    private readonly options: GatewayOptions,
    readonly histories: History[],
    private readonly context: Pick<EndpointContext, 'settings' | 'secrets'>,
  ) {
    // Two gateways cannot share a port.
    this.width = options.url && !options.url.includes('{port}') ? 1 : scenesAtOnce(context.settings);
  }

  get settings(): Settings {
    return this.context.settings;
  }

  play(script: Script, isPatient: boolean): Promise<Miss | undefined> {
    const { command, args = [], env } = this.options;
    return Stage.during({ script, words: [command, ...args], env, upstreams: 2 }, async (stage) => {
      const take: Take = { script, isPatient, stage, scenes: new Map() };
      const trouble = await this.#whileConnected(stage, (connection) => this.#walkUntilSettled(connection, take));
      if (!stage.wasAskedForAList) return { detail: trouble };
      for (const history of this.histories)
        history.scenes.push(take.scenes.get(history) ?? sceneOf(take, history, { trouble, delivered: [] }));
      return undefined;
    });
  }

  /** Runs the gateway for the time of `work`. Gives the trouble, if it cannot be reached. */
  async #whileConnected(stage: Stage, work: (connection: Connection) => Promise<void>): Promise<string | undefined> {
    const settings = { ...this.settings, protocol: this.histories[0]?.terms.revision };
    const context = { ...this.context, settings, inbox: new Inbox() };
    const endpoint = await createEndpoint(gatewayOn(stage, this.options), context);
    let connection: Connection | undefined;
    try {
      connection = new Connection(endpoint, (await sessionsOf(endpoint, context).next()).value, context);
      await work(connection);
      return undefined;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      return [error.message, error.detail].filter(Boolean).join('\n');
    } finally {
      await connection?.close();
      await endpoint.stop?.();
    }
  }

  /** Walks each list until it is right, or until the gateway has long had all that it asked its upstreams for. */
  async #walkUntilSettled(connection: Connection, take: Take): Promise<void> {
    const { stage, scenes } = take;
    const began = performance.now();
    let unsettled = this.histories;
    for (let tries = 0; ; tries++) {
      const triedAt = performance.now();
      for (const history of unsettled)
        scenes.set(history, sceneOf(take, history, await walkThrough(connection, history, stage)));
      unsettled = unsettled.filter((history) => isUnsettled(history, scenes.get(history) as Scene));
      if (unsettled.length === 0) {
        this.#slowestMs = Math.max(this.#slowestMs, triedAt - began);
        return;
      }
      const leftMs = Math.max(began, stage.advancedAt) + this.#settlingMs(take) - triedAt;
      if (leftMs < 0) return;
      await sleep(Math.min(PAUSE_MS.first * 2 ** tries, PAUSE_MS.longest, leftMs), this.settings.signal);
    }
  }

  #settlingMs({ stage, isPatient }: Take): number {
    const { timeout } = this.settings;
    if (!stage.wasAskedForAList) return timeout;
    return isPatient ? Math.max(timeout / 2, 2 * this.#slowestMs) : HASTY_SETTLING_MS + this.#slowestMs;
  }
}

function sceneOf({ script, isPatient, stage: { servers } }: Take, { list }: History, outflow: Outflow): Scene {
  const upstreams = servers.map(({ lists }) => lists.get(list.method)?.allTokens ?? []);
  return {
    script,
    isPatient,
    requests: servers[0].requests.get(list.method) ?? [],
    relayed: { ...outflow, upstreams },
  };
}

/** An error that comes before the upstream has failed only says that the gateway is not ready. */
const isUnsettled = (history: History, scene: Scene): boolean =>
  isSuspect(history, scene) || (scene.script.failure !== undefined && !scene.requests.some(isFailed));

/** The walk has a history of its own, since it is not of the list that the server checks have seen. */
async function walkThrough(connection: Connection, { list: traits, terms }: History, stage: Stage): Promise<Outflow> {
  const list = methodList(
    LIST_METHODS.find(({ method }) => method === traits.method) as ListMethod,
    traits,
    'empty params',
  );
  const context: ListContext = {
    list,
    history: newHistory(list, terms),
    archive: new Archive(),
    relatives: [],
    turns: new TurnTaking(),
    visit: () => Promise.reject(),
  };
  const made = await walk(new Driver(context, connection), {
    purpose: 'inventory',
    keepsContents: true,
    neverRetries: true,
    maxPages: ENDLESS_PAGES,
  });
  return {
    walk: made,
    delivered: (made.contents ?? []).flatMap((item) => stage.tokensIn(JSON.stringify(item) ?? '').slice(0, 1)),
  };
}
