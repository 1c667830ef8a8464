import { ServerError } from '../../common/errors.js';
import type { History } from '../../history/history.js';
import type { Report } from '../../report/report.js';
import { finishSuite, prepareSuite, type Suite } from '../../runner/assemble.js';
import type { Check } from '../../runner/check.js';
import { checkEndpoint, type TargetResult } from '../../runner/check-target.js';
import { Commands, maskCredentials } from '../../runner/commands.js';
import type { Run } from '../../runner/run.js';
import { judgeTarget } from '../../runner/suite.js';
import { validateServer } from '../../runner/validate.js';
import type { GatewayOptions } from '../../settings/options.js';
import { createEndpoint } from '../../wire/transports/endpoint.js';
import { Inbox } from '../../wire/transports/inbox.js';
import { survey } from '../../workloads/survey.js';
import { Stage } from '../server/stage.js';
import { perform } from '../workloads/perform.js';
import { PLAIN } from '../workloads/scripts.js';
import { servingsOf } from '../workloads/servings.js';
import { GatewayHost, gatewayOn } from './host.js';
import { readinessOf } from './readiness.js';

const NOT_ASKED_AGAIN =
  'Started again, the gateway asked its upstreams for no list. It may keep a cache or a lock from one start to the next.';

/** Checks a gateway as a server in front of a plain upstream, and then in front of each scripted one. Throws only for bad options. */
export async function runGatewaySuite(
  options: GatewayOptions,
  allChecks: readonly Check[],
  program: string[],
): Promise<Report> {
  const { command, args = [], url, headers, env, cwd } = options;
  if (url) validateServer({ url: url.replaceAll('{port}', '1'), headers }, {});
  else validateServer({ command, headers }, {});
  const suite = await prepareSuite([{ command, args, url, headers, env }], options, allChecks, 'gateway');
  const { settings, secrets, checks } = suite;
  const label = maskCredentials([command, ...args].join(' '));

  const { result, relayed } = await checkAsServer(options, suite, label);
  try {
    for (const run of servingsOf(checks).length > 0 ? result.runs : []) await playScripts(options, suite, run, relayed);
  } catch (error) {
    if (!settings.signal.aborted) throw error;
  }

  const invocation = {
    program: [...program, 'gateway', ...(url ? ['--url', maskCredentials(secrets.mask(url))] : [])],
  };
  const commands = new Commands(
    { command, args, headers, env, cwd },
    { ...options, seed: settings.seed },
    invocation,
    secrets,
  );
  const { runs, errors } = judgeTarget(result, label, commands);
  // What the server checks leave open, the scenes have covered, and the flags that they name are not for a gateway.
  for (const check of runs.flatMap(({ lists }) => lists).flatMap((list) => list.checks)) check.uncovered = undefined;
  return finishSuite(
    suite,
    runs.map((run) => ({ ...run, role: 'gateway', pagedTools: [], allToolsCommand: undefined })),
    errors,
  );
}

/** Runs the server checks in front of plain upstreams. `relayed` are the lists that it passes on, which need not be all. */
function checkAsServer(
  options: GatewayOptions,
  { settings, secrets, checks }: Suite,
  label: string,
): Promise<{ result: TargetResult; relayed: Set<History> }> {
  const { command, args = [], env } = options;
  return Stage.during({ script: PLAIN, words: [command, ...args], env, upstreams: 2 }, async (stage) => {
    const context = { settings, secrets, inbox: new Inbox(), whenReady: readinessOf(stage, settings) };
    const endpoint = await createEndpoint(gatewayOn(stage, options), context);
    const result = await checkEndpoint(endpoint, { checks, label, extraWorkloads: [survey] }, context);
    const isRelayed = ({ list, requests }: History): boolean =>
      stage.servers.some((server) => server.requests.has(list.method)) &&
      requests.some(({ text }) => stage.tokensIn(text?.received ?? '').length > 0);
    return { result, relayed: new Set(result.runs.flatMap(historiesOf).filter(isRelayed)) };
  });
}

const historiesOf = ({ records }: Run): History[] => [...records.values()].map(({ history }) => history);

async function playScripts(options: GatewayOptions, suite: Suite, run: Run, relayed: Set<History>): Promise<void> {
  const servings = servingsOf(suite.checks);
  const histories = historiesOf(run).filter((history) => relayed.has(history));
  const miss = histories.length > 0 && (await perform(new GatewayHost(options, histories, suite), servings));
  if (miss) run.errors.push(new ServerError(NOT_ASKED_AGAIN, miss.detail));
  else for (const { finished } of run.records.values()) for (const serving of servings) finished.add(serving);
}
