import type { History } from '../history/history.js';
import { Stage } from '../hosting/stage.js';
import type { GatewayOptions } from '../options.js';
import type { Report } from '../report.js';
import { createEndpoint } from '../wire/transports/endpoint.js';
import { Inbox } from '../wire/transports/inbox.js';
import { perform } from '../workloads/serve/perform.js';
import { PLAIN } from '../workloads/serve/scripts.js';
import { survey } from '../workloads/survey.js';
import { finishSuite, prepareSuite } from './assemble.js';
import type { Check } from './check.js';
import { servingsOf } from './check.js';
import { checkEndpoint } from './check-target.js';
import { Commands, maskCredentials } from './commands.js';
import { GatewayHost, gatewayOn, readinessOf } from './gateway-host.js';
import { judgeTarget } from './suite.js';
import { validateServer } from './validate.js';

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

  const plain = { script: PLAIN, words: [command, ...args], env, upstreams: 2 };
  const { result, relayed } = await Stage.during(plain, async (stage) => {
    const context = { settings, secrets, inbox: new Inbox(), whenReady: readinessOf(stage, settings) };
    const checked = await checkEndpoint(
      await createEndpoint(gatewayOn(stage, options), context),
      { checks, label, extraWorkloads: [survey] },
      context,
    );
    // A gateway need not pass on every kind of list.
    const isRelayed = ({ list, requests }: History): boolean =>
      stage.servers.some((server) => server.requests.has(list.method)) &&
      requests.some(({ text }) => stage.tokensIn(text?.received ?? '').length > 0);
    return {
      result: checked,
      relayed: new Set(
        checked.runs.flatMap(({ records }) => [...records.values()].map(({ history }) => history)).filter(isRelayed),
      ),
    };
  });

  const servings = servingsOf(checks);
  try {
    for (const run of servings.length > 0 ? result.runs : []) {
      const records = [...run.records.values()];
      const histories = records.map(({ history }) => history).filter((history) => relayed.has(history));
      if (histories.length > 0) await perform(new GatewayHost(options, histories, suite), servings);
      for (const { finished } of records) for (const serving of servings) finished.add(serving);
    }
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
