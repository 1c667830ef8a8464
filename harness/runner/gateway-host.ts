import { ServerError } from '../errors.js';
import type { History } from '../history/history.js';
import { newHistory } from '../history/history.js';
import { isFailed } from '../history/operations.js';
import type { Relayed, Scene, Script } from '../history/scenes.js';
import { ENDLESS_PAGES, isSuspect } from '../history/scenes.js';
import { HOSTED } from '../hosting/scripted-list.js';
import { Stage } from '../hosting/stage.js';
import type { GatewayOptions } from '../options.js';
import { methodList } from '../paging/method-list.js';
import type { ListMethod } from '../paging/methods.js';
import { LIST_METHODS } from '../paging/methods.js';
import type { Settings } from '../settings.js';
import { shellLine } from '../text.js';
import { sleep } from '../time.js';
import { Connection } from '../wire/protocol/connection.js';
import { sessionsOf } from '../wire/protocol/eras.js';
import type { EndpointContext } from '../wire/transports/channel.js';
import type { Target } from '../wire/transports/endpoint.js';
import { createEndpoint } from '../wire/transports/endpoint.js';
import { Inbox } from '../wire/transports/inbox.js';
import { Archive } from '../workloads/archive.js';
import type { Rig } from '../workloads/driver.js';
import { Driver } from '../workloads/driver.js';
import type { Host } from '../workloads/serve/workloads.js';
import { waitFor } from '../workloads/wait-for.js';
import { walk } from '../workloads/walk.js';
import { scenesAtOnce } from './client-host.js';
import { TurnTaking } from './turns.js';

/** A gateway may answer before it has read its upstreams. A wrong list is asked for again for so long. */
const SETTLING_MS = { usual: 300, patient: 2000 };

/** The gateway as a server to reach, with this stage behind it. */
export function gatewayOn(stage: Stage, { url, headers, cwd }: GatewayOptions): Target {
  const [command, ...args] = stage.words;
  const shared = {
    cwd,
    env: stage.env,
  };
  return url
    ? { ...shared, url: stage.fill(url), headers, start: shellLine(stage.words) }
    : { ...shared, command, args };
}

/** An open port does not mean that a gateway is ready. It is, once it has reached every upstream and lists an item of ours. */
export function readinessOf(stage: Stage, settings: Settings): EndpointContext['whenReady'] {
  let hasListed = false;
  return async (ask) => {
    const listsOurs = async (): Promise<boolean> => {
      for (const method of Object.keys(HOSTED))
        if (stage.tokensIn((await ask(method)).raw ?? '').length > 0) return true;
      return false;
    };
    const isReady = (await waitFor(settings, listsOurs)) !== undefined;
    if (!isReady && !hasListed)
      throw new ServerError(`Within ${settings.timeout / 2} ms, the gateway listed no item of the server behind it.`);
    hasListed = true;
    const isConnected = (): boolean => stage.servers.every(({ heardAt }) => heardAt !== undefined);
    if (!isConnected()) await waitFor(settings, isConnected, SETTLING_MS.patient).then(() => sleep(SETTLING_MS.usual));
  };
}

/** Starts a gateway in front of scripted upstreams, and walks its lists in one revision. */
export class GatewayHost implements Host {
  readonly width: number;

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

  play(script: Script, isPatient: boolean): Promise<void> {
    const { command, args = [], env } = this.options;
    return Stage.during({ script, words: [command, ...args], env, upstreams: 2 }, async (stage) => {
      const settings = { ...this.settings, protocol: this.histories[0]?.terms.revision };
      const context = { ...this.context, settings, inbox: new Inbox() };
      const endpoint = await createEndpoint(gatewayOn(stage, this.options), context);
      const scenes = new Map<History, Scene>();
      const sceneOf = ({ list: { method } }: History, relayed: Omit<Relayed, 'expected'>): Scene => {
        const expected = stage.servers.flatMap(({ lists }) => lists.get(method)?.allTokens ?? []);
        return {
          script,
          isPatient,
          requests: stage.servers[0].requests.get(method) ?? [],
          relayed: { ...relayed, expected },
        };
      };
      let connection: Connection | undefined;
      try {
        connection = new Connection(endpoint, (await sessionsOf(endpoint, context).next()).value, context);
        const open = connection;
        const isSettled = async (): Promise<boolean> => {
          const unsettled = this.histories.filter(
            (history) => !scenes.has(history) || isUnsettled(history, scenes.get(history) as Scene),
          );
          for (const history of unsettled)
            scenes.set(history, sceneOf(history, await walkThrough(open, history, stage)));
          return unsettled.every((history) => !isUnsettled(history, scenes.get(history) as Scene));
        };
        await waitFor(settings, isSettled, isPatient ? SETTLING_MS.patient : SETTLING_MS.usual, 2);
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        const trouble = [error.message, error.detail].filter(Boolean).join('\n');
        for (const history of this.histories)
          if (!scenes.has(history)) scenes.set(history, sceneOf(history, { trouble, delivered: [] }));
      } finally {
        await connection?.close();
        await endpoint.stop?.();
      }
      for (const [history, scene] of scenes) history.scenes.push(scene);
    });
  }
}

/** Once an upstream has failed, the gateway has shown what it does about that. */
const isUnsettled = (history: History, scene: Scene): boolean =>
  scene.script.failure ? !scene.requests.some(isFailed) : isSuspect(history, scene);

/** The walk has a history of its own, since it is not of the list that the server checks have seen. */
async function walkThrough(
  connection: Connection,
  { list: traits, terms }: History,
  stage: Stage,
): Promise<Omit<Relayed, 'expected'>> {
  const list = methodList(
    LIST_METHODS.find(({ method }) => method === traits.method) as ListMethod,
    traits,
    'empty params',
  );
  const rig: Rig = {
    list,
    history: newHistory(list, terms),
    archive: new Archive(),
    turns: new TurnTaking(),
    visit: () => Promise.reject(),
  };
  const made = await walk(new Driver(rig, connection), {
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
