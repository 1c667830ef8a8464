import { sum } from '../../common/collections.js';
import { UsageError } from '../../common/errors.js';
import type { History } from '../../history/history.js';
import { isServed } from '../../history/operations.js';
import type { ListReport, Report, RunError, RunReport } from '../../report/report.js';
import { finishSuite, prepareSuite, type Suite } from '../../runner/assemble.js';
import type { Check } from '../../runner/check.js';
import { Commands, maskCredentials } from '../../runner/commands.js';
import { listReport } from '../../runner/run-report.js';
import type { ClientOptions } from '../../settings/options.js';
import { LATEST_LEGACY, MODERN } from '../../wire/revisions.js';
import { perform } from '../workloads/perform.js';
import { ALL_IN_A_ROW } from '../workloads/scripts.js';
import { type Miss, servingsOf } from '../workloads/servings.js';
import { ClientHost, type ClientUnderTest, type Era } from './host.js';
import { startCommand, startFunction, startWaiting, type Waiter } from './running-client.js';

type Options = ClientOptions & { waiter?: Waiter };

/** What was played to the client in one era. */
interface EraPlayed {
  host: ClientHost;
  miss?: Miss;
  isInterrupted?: boolean;
}

const NOT_ASKED_AGAIN =
  'Started again, the client asked for no list. It may keep a cache or a lock from one start to the next.';

/** Judges one client, in each era that it speaks. Throws only for bad options. */
export async function runClientSuite(
  options: Options,
  allChecks: readonly Check[],
  program: string[],
): Promise<Report> {
  const { client, waiter, ...plainOptions } = options;
  const { command, args = [], env, cwd } = plainOptions;
  if ([client, waiter, command].filter(Boolean).length !== 1)
    throw new UsageError('Name one client: either a command, or a function.');
  const suite = await prepareSuite([{ command, args, env }], plainOptions, allChecks, 'client');
  const { settings, secrets } = suite;
  const label = command ? maskCredentials([command, ...args].join(' ')) : 'the client';
  const invocation = { program: [...program, 'client', ...(waiter ? ['--wait'] : [])] };
  const commands = client
    ? undefined
    : new Commands({ command, args, env, cwd }, { ...plainOptions, seed: settings.seed }, invocation, secrets);

  const eras = await playEras(clientIn(options), suite);
  const runs = eras.flatMap((era) => runReportOf(era, suite, label, commands) ?? []);
  const errors = settings.signal.aborted ? [] : errorsIn(eras).map((error) => ({ server: label, ...error }));
  return finishSuite(suite, runs, errors);
}

function clientIn({ client, waiter, command = '', args = [], env, cwd }: Options): ClientUnderTest {
  // The person is offered a command as well as the URL.
  if (waiter) return { start: (stage) => startWaiting(stage, waiter), words: ['{command}'], hasOneScene: true };
  if (client) return { start: (stage) => startFunction(stage, client), words: [], hasOneScene: false };
  return { start: (stage) => startCommand(stage, cwd), words: [command, ...args], env, hasOneScene: false };
}

/** A client that has chosen 2026-07-28 may also speak the older era, with other code. */
async function playEras(client: ClientUnderTest, suite: Suite): Promise<[EraPlayed, ...EraPlayed[]]> {
  const { protocol, signal } = suite.settings;
  const chosen = await playEra(client, suite, { only: protocol });
  const { first } = chosen.host;
  if (first?.server.revision !== MODERN || protocol || client.hasOneScene || chosen.miss || signal.aborted)
    return [chosen];
  return [chosen, await playEra(client, suite, { only: LATEST_LEGACY, toStartMs: 2000 + 3 * first.startMs })];
}

async function playEra(client: ClientUnderTest, suite: Suite, era: Era): Promise<EraPlayed> {
  const host = new ClientHost(client, suite, era);
  try {
    const miss = await (client.hasOneScene ? host.play(ALL_IN_A_ROW, true) : perform(host, servingsOf(suite.checks)));
    return { host, miss };
  } catch (error) {
    if (!suite.settings.signal.aborted) throw error;
    return { host, isInterrupted: true };
  }
}

function runReportOf(era: EraPlayed, { checks }: Suite, label: string, commands?: Commands): RunReport | undefined {
  const { first, histories } = era.host;
  if (!first?.server.revision || histories.length === 0) return undefined;
  const haltedBy = haltOf(era);
  const finished = new Set(haltedBy ? [] : servingsOf(checks));
  return {
    server: label,
    role: 'client',
    serverInfo: first.server.clientInfo,
    transport: first.server.transport,
    protocolVersion: first.server.revision,
    notes: [],
    pagedTools: [],
    lists: histories.map((history) => ({
      ...listReport({ history, finished, haltedBy }, checks, commands),
      ...amountServedIn(history),
    })),
  };
}

function haltOf({ miss, isInterrupted }: EraPlayed): string | undefined {
  if (isInterrupted) return 'the run was interrupted.';
  return miss && 'the client stopped asking for lists.';
}

function amountServedIn({ requests }: History): Pick<ListReport, 'pages' | 'items'> {
  const served = requests.filter(isServed);
  return { pages: served.length, items: sum(served, ({ answer }) => answer.ids.length) };
}

function errorsIn(eras: [EraPlayed, ...EraPlayed[]]): RunError[] {
  const spoken = eras.filter(({ host }) => host.histories.length > 0);
  if (spoken.length === 0) return [neverAsked(eras[0].host)];
  return spoken.flatMap(({ miss }) => (miss ? [{ message: NOT_ASKED_AGAIN, detail: miss.detail }] : []));
}

function neverAsked({ first, settings: { lists } }: ClientHost): RunError {
  const { server, ending = 'went quiet', output } = first ?? {};
  const what =
    server?.pace.heardAt === undefined
      ? 'never connected to our server'
      : `connected, and never asked for ${lists?.join(' or ') ?? 'a list'}`;
  return { message: `The client ${what}. It ${ending}.`, detail: output };
}
