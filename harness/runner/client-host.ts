import { availableParallelism } from 'node:os';
import type { History } from '../history/history.js';
import { newHistory } from '../history/history.js';
import type { Script } from '../history/scenes.js';
import type { Patience, RunningClient } from '../hosting/running-client.js';
import { endOfScene } from '../hosting/running-client.js';
import type { ScriptedList } from '../hosting/scripted-list.js';
import type { ScriptedServer } from '../hosting/scripted-server.js';
import type { StagePlan } from '../hosting/stage.js';
import { Stage } from '../hosting/stage.js';
import { methodTraits } from '../paging/method-list.js';
import type { ListMethod } from '../paging/methods.js';
import { LIST_METHODS } from '../paging/methods.js';
import type { Settings } from '../settings.js';
import { LATEST_LEGACY } from '../wire/revisions.js';
import type { EndpointContext } from '../wire/transports/channel.js';
import { PLAIN } from '../workloads/serve/scripts.js';
import type { Host } from '../workloads/serve/workloads.js';

/** A client that never exits has stopped after so long: in its first scene, and in the later ones. */
const QUIET_MS = { first: 1000, later: 250 };

export const scenesAtOnce = ({ concurrency }: Settings): number =>
  concurrency ?? Math.min(8, availableParallelism() + 1);

/** Plays the server to one client, in one era. */
export class ClientHost implements Host {
  readonly histories: History[] = [];
  readonly width: number;
  /** Our server in the first scene, and how that scene ended. */
  first?: { server: ScriptedServer; ending?: string; output?: string; ms: number };
  #longestPauseMs = 0;

  constructor(
    private readonly start: (stage: Stage) => RunningClient,
    private readonly program: Pick<StagePlan, 'words' | 'env'>,
    private readonly context: Pick<EndpointContext, 'settings' | 'secrets'>,
    /** The only revision to speak, and how long the client may take to show that it speaks it. */
    private readonly terms: { only?: string; toStartMs?: number; hasOneScene?: boolean } = {},
  ) {
    this.width = scenesAtOnce(context.settings);
  }

  get settings(): Settings {
    return this.context.settings;
  }

  play(script: Script, isPatient: boolean): Promise<void> {
    const began = performance.now();
    return Stage.during({ script, ...this.program, upstreams: 1, only: this.terms.only }, async (stage) => {
      const [server] = stage.servers;
      const client = this.start(stage);
      const ending = await endOfScene(server, client.ended, this.#patience(isPatient), this.settings.signal).finally(
        client.stop,
      );
      const isFirst = !this.first;
      this.first ??= { server, ending, output: client.output(), ms: performance.now() - began };
      this.#longestPauseMs = Math.max(this.#longestPauseMs, server.longestPauseMs);

      for (const [method, requests] of server.requests) {
        const list = server.lists.get(method) as ScriptedList;
        const named = new Set(list.allTokens.flatMap((token, n) => (client.tokens.has(token) ? [n] : [])));
        // A list that the first scene did not show has had no plain script.
        const history =
          this.histories.find((each) => each.list.method === method) ??
          (isFirst || script === PLAIN ? this.#open(method, server) : undefined);
        history?.scenes.push({
          script,
          requests,
          named,
          ending,
          output: client.output(),
          isPatient: isPatient || ending !== undefined,
        });
        for (const request of requests) history?.requests.push(request);
      }
    });
  }

  #patience(isPatient: boolean): Patience {
    const { timeout, startTimeout } = this.settings;
    const { first, terms } = this;
    if (terms.hasOneScene)
      return { toStartMs: Number.POSITIVE_INFINITY, toListMs: Number.POSITIVE_INFINITY, quietMs: timeout / 2 };
    // Waiting long costs nothing with a client that ends by itself.
    const usual = !first ? QUIET_MS.first : first.ending === undefined ? QUIET_MS.later : timeout / 2;
    const toStartMs = terms.toStartMs ?? (first ? Math.min(startTimeout, timeout + 5 * first.ms) : startTimeout);
    return {
      toStartMs,
      toListMs: Math.min(timeout, toStartMs),
      quietMs: Math.max(isPatient ? timeout / 2 : usual, 3 * this.#longestPauseMs),
    };
  }

  #open(method: string, { revision = LATEST_LEGACY }: ScriptedServer): History | undefined {
    const { settings, secrets } = this.context;
    if (settings.lists?.length && !settings.lists.includes(method)) return undefined;
    const mask = (text: string): string => secrets.mask(text);
    const traits = methodTraits(LIST_METHODS.find((shape) => shape.method === method) as ListMethod, {}, settings);
    const history = newHistory(
      { traits, identify: () => undefined },
      { revision, settings, mask, isRestartable: true, hasOneScene: this.terms.hasOneScene },
    );
    this.histories.push(history);
    return history;
  }
}
