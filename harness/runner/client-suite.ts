import { sum } from '../collections.js';
import { UsageError } from '../errors.js';
import { isServed } from '../history/operations.js';
import type { RunningClient } from '../hosting/running-client.js';
import { startCommand, startFunction } from '../hosting/running-client.js';
import type { Stage } from '../hosting/stage.js';
import type { ClientOptions } from '../options.js';
import type { Report, RunError, RunReport } from '../report.js';
import { LATEST_LEGACY, MODERN } from '../wire/revisions.js';
import { perform } from '../workloads/serve/perform.js';
import { ALL_IN_A_ROW } from '../workloads/serve/scripts.js';
import { finishSuite, prepareSuite } from './assemble.js';
import type { Check } from './check.js';
import { servingsOf } from './check.js';
import { ClientHost } from './client-host.js';
import { Commands, maskCredentials } from './commands.js';
import { listReport } from './run-report.js';

/** For a client that a person starts. It is told how to reach our server, and resolves if the person is done. */
export type Waiter = (url: string, relay: string[]) => Promise<void>;

/** Judges one client, in each era that it speaks. Throws only for bad options. */
export async function runClientSuite(
  { client, waiter, ...options }: ClientOptions & { waiter?: Waiter },
  allChecks: readonly Check[],
  program: string[],
): Promise<Report> {
  const { command, args = [], env, cwd } = options;
  if ([client, waiter, command].filter(Boolean).length !== 1)
    throw new UsageError('Name one client: either a command, or a function.');
  const suite = await prepareSuite([{ command, args, env }], options, allChecks, 'client');
  const { settings, secrets, checks } = suite;
  const label = command ? maskCredentials([command, ...args].join(' ')) : 'the client';
  const invocation = { program: [...program, 'client', ...(waiter ? ['--wait'] : [])] };
  const commands = client
    ? undefined
    : new Commands({ command, args, env, cwd }, { ...options, seed: settings.seed }, invocation, secrets);

  const start = (stage: Stage): RunningClient => {
    if (waiter)
      return {
        ended: waiter(stage.fill('{url}'), stage.relay).then(() => 'was given no more time'),
        tokens: new Set(),
        output: () => undefined,
        stop: async () => {},
      };
    return client ? startFunction(stage, client) : startCommand(stage, cwd);
  };
  const words = waiter ? ['{command}'] : [command ?? '', ...args];
  const hostFor = (terms: ConstructorParameters<typeof ClientHost>[3]): ClientHost =>
    new ClientHost(start, { words, env }, suite, { ...terms, hasOneScene: Boolean(waiter) });
  const servings = servingsOf(checks);
  const hosts = [hostFor({ only: settings.protocol })];
  const finished = new Set<ClientHost>();
  try {
    for (const host of hosts) {
      await (waiter ? host.play(ALL_IN_A_ROW, true) : perform(host, servings));
      finished.add(host);
      // A client that has chosen 2026-07-28 may also speak the older era, with other code.
      const isModern = host.first?.server.revision === MODERN && !settings.protocol && !waiter;
      if (isModern)
        hosts.push(
          hostFor({
            only: LATEST_LEGACY,
            toStartMs: Math.min(settings.startTimeout, 2000 + 3 * (host.first?.ms ?? 0)),
          }),
        );
    }
  } catch (error) {
    if (!settings.signal.aborted) throw error;
  }

  const runs = hosts.flatMap((host): RunReport[] => {
    const { server } = host.first ?? {};
    const haltedBy = finished.has(host) ? undefined : 'the run was interrupted.';
    const lists = host.histories.map((history) => ({
      ...listReport({ history, finished: new Set(haltedBy ? [] : servings), haltedBy }, checks, commands),
      pages: history.requests.filter(isServed).length,
      items: sum(history.requests.filter(isServed), ({ answer }) => answer.ids.length),
    }));
    if (!server?.revision || lists.length === 0) return [];
    return [
      {
        server: label,
        role: 'client',
        serverInfo: server.clientInfo,
        transport: server.transport,
        protocolVersion: server.revision,
        notes: [],
        pagedTools: [],
        lists,
      },
    ];
  });
  const errors =
    runs.length > 0 || settings.signal.aborted ? [] : [{ server: label, ...neverAsked(hosts[0] as ClientHost) }];
  return finishSuite(suite, runs, errors);
}

function neverAsked({ first, settings: { lists } }: ClientHost): RunError {
  const { server, ending = 'went quiet', output } = first ?? {};
  const what =
    server?.heardAt === undefined
      ? 'never connected to our server'
      : `connected, and never asked for ${lists?.join(' or ') ?? 'a list'}`;
  return { message: `The client ${what}. It ${ending}.`, detail: output };
}
