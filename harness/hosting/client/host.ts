import { availableParallelism } from 'node:os';
import { type History, newHistory } from '../../history/history.js';
import { isFailed } from '../../history/operations.js';
import type { Scene, Script } from '../../history/scene.js';
import { methodTraits } from '../../paging/method-list.js';
import { LIST_METHODS, type ListMethod } from '../../paging/methods.js';
import type { Settings } from '../../settings/settings.js';
import { LATEST_LEGACY } from '../../wire/revisions.js';
import type { EndpointContext } from '../../wire/transports/channel.js';
import type { ScriptedServer } from '../server/scripted-server.js';
import { Stage, type StagePlan } from '../server/stage.js';
import { PLAIN } from '../workloads/scripts.js';
import type { Host, Miss } from '../workloads/servings.js';
import { endOfScene, type Patience, type SceneEnd } from './patience.js';
import type { RunningClient } from './running-client.js';

/** A client that never exits seems to have stopped after so long. In an endless list that is a pass, with no second look. */
const HASTY_QUIET_MS = { usual: 250, endless: 1000 };
/** A long list may take so many times --timeout. */
const TIMEOUTS_TO_FINISH = 6;
const FOR_EVER = Number.POSITIVE_INFINITY;

export const scenesAtOnce = ({ concurrency }: Settings): number =>
  concurrency ?? Math.min(8, availableParallelism() + 1);

export interface ClientUnderTest extends Pick<StagePlan, 'words' | 'env'> {
  start(stage: Stage): RunningClient;
  /** A person starts it, and only once. */
  hasOneScene: boolean;
}

/** The only revision to speak, and how long the client may take to show that it speaks it. */
export interface Era {
  only?: string;
  toStartMs?: number;
}

/** One start of the client, once it is over. */
interface Played extends SceneEnd {
  script: Script;
  server: ScriptedServer;
  client: RunningClient;
  isPatient: boolean;
}

/** Plays the server to one client, in one era. */
export class ClientHost implements Host {
  readonly histories: History[] = [];
  readonly width: number;
  readonly takesRows = true;
  /** Our server in the first scene, how that scene ended, and how long the client took to ask for a list. */
  first?: { server: ScriptedServer; ending?: string; output?: string; startMs: number };
  #longestPauseMs = 0;

  constructor(
    private readonly program: ClientUnderTest,
    private readonly context: Pick<EndpointContext, 'settings' | 'secrets'>,
    private readonly era: Era,
  ) {
    this.width = scenesAtOnce(context.settings);
  }

  get settings(): Settings {
    return this.context.settings;
  }

  play(script: Script, isPatient: boolean): Promise<Miss | undefined> {
    const { words, env, start } = this.program;
    return Stage.during({ script, words, env, upstreams: 1, only: this.era.only }, async (stage) => {
      const began = performance.now();
      const [server] = stage.servers;
      const client = start(stage);
      const patience = this.#patience(script, isPatient);
      const end = await endOfScene(server.pace, client, patience, this.settings.signal).finally(client.stop);
      const played = { ...end, script, server, client, isPatient };
      this.#record(played);
      this.#learnFrom(played, began);
      return stage.wasAskedForAList ? undefined : { detail: client.output() };
    });
  }

  #record(played: Played): void {
    // Each list is judged from the first script on, so one that turns up later is left out.
    const mayOpen = !this.first || played.script === PLAIN;
    for (const [method, requests] of played.server.requests) {
      const known = this.histories.find(({ list }) => list.method === method);
      const history = known ?? (mayOpen ? this.#open(method, played.server) : undefined);
      history?.scenes.push(sceneOf(played, method));
      for (const request of requests) history?.requests.push(request);
    }
  }

  #learnFrom({ server, client, ending }: Played, began: number): void {
    const { lists, listedAt = began, longestPauseMs } = server.pace;
    this.first ??= { server, ending, output: client.output(), startMs: (lists[0]?.beganAt ?? began) - began };
    const toPrintMs = (client.names.latestAt ?? listedAt) - listedAt;
    this.#longestPauseMs = Math.max(this.#longestPauseMs, longestPauseMs, toPrintMs);
  }

  #patience({ sequel }: Script, isPatient: boolean): Patience {
    const { timeout, startTimeout } = this.settings;
    const { first, era, program } = this;
    if (program.hasOneScene)
      return { toStartMs: FOR_EVER, toListMs: FOR_EVER, quietMs: timeout / 2, toFinishMs: FOR_EVER };
    const toStartMs = Math.min(startTimeout, first ? timeout + 5 * first.startMs : (era.toStartMs ?? FOR_EVER));
    // Waiting long costs nothing with a client that ends by itself.
    const waitsLong = isPatient || first?.ending !== undefined;
    const quietMs = waitsLong ? timeout / 2 : HASTY_QUIET_MS[sequel ? 'endless' : 'usual'];
    return {
      toStartMs,
      toListMs: Math.min(timeout, toStartMs),
      quietMs: Math.max(quietMs, 3 * this.#longestPauseMs),
      toFinishMs: TIMEOUTS_TO_FINISH * timeout,
    };
  }

  #open(method: string, { revision = LATEST_LEGACY }: ScriptedServer): History | undefined {
    const { settings, secrets } = this.context;
    if (settings.lists?.length && !settings.lists.includes(method)) return undefined;
    const mask = (text: string): string => secrets.mask(text);
    const traits = methodTraits(LIST_METHODS.find((shape) => shape.method === method) as ListMethod, {}, settings);
    const history = newHistory(
      { traits, identify: () => undefined },
      { revision, settings, mask, isRestartable: true, hasOneScene: this.program.hasOneScene },
    );
    this.histories.push(history);
    return history;
  }
}

function sceneOf({ script, server, client, isPatient, ending, isTooSlow }: Played, method: string): Scene {
  const requests = server.requests.get(method) ?? [];
  const tokens = server.lists.get(method)?.allTokens ?? [];
  // A client that reads its lists side by side may drop them all when one fails.
  const failedElsewhere = !requests.some(isFailed) && [...server.requests.values()].flat().some(isFailed);
  return {
    script,
    requests,
    named: new Set(tokens.flatMap((token, n) => (client.names.tokens.has(token) ? [n] : []))),
    ending,
    output: client.output(),
    isPatient: isPatient || ending !== undefined,
    isCutShort: isTooSlow || (failedElsewhere && !script.sequel),
  };
}
