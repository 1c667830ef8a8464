import { createInterface, type Interface } from 'node:readline';
import { UsageError } from '../../harness/common/errors.js';
import type { ServerOptions } from '../../harness/settings/options.js';
import { CHECKS } from '../../suites/index.js';
import type { Pairs } from '../flag-values.js';
import { plainOptionsIn } from '../flags.js';
import type { ReportFlags } from '../formats.js';
import { type Outputs, runAndPublish } from '../run-and-publish.js';
import { ownCommand } from '../self.js';

export interface HostedFlags extends ReportFlags, Pick<ServerOptions, 'env' | 'cwd' | 'url'> {
  header?: Pairs;
  wait?: boolean;
  saveKnownFailures?: string;
}

export async function client([command, ...args]: string[], flags: HostedFlags): Promise<void> {
  if (!command === !flags.wait) {
    throw new UsageError(
      'Name a client, as in "mcp-pagecheck client -- node my-client.js", or give --wait and start it yourself.',
    );
  }
  const { runClientSuite } = await import('../../harness/hosting/client/suite.js');
  const keyboard = flags.wait ? createInterface({ input: process.stdin }) : undefined;
  const waiter = keyboard && ((url: string, relay: string[]) => invite(url, relay, keyboard));
  const options = { ...plainOptionsIn(flags), command, args, env: flags.env, cwd: flags.cwd, waiter };
  await runAndPublish(outputsIn(flags), options, (given) =>
    runClientSuite(given, CHECKS, ownCommand()).finally(() => keyboard?.close()),
  );
}

export async function gateway([command, ...args]: string[], flags: HostedFlags): Promise<void> {
  if (!command) throw new UsageError('Name a gateway, as in "mcp-pagecheck gateway -- mcp-remote {url} --allow-http".');
  const { runGatewaySuite } = await import('../../harness/hosting/gateway/suite.js');
  const { url, header: headers, env, cwd } = flags;
  const options = { ...plainOptionsIn(flags), command, args, url, headers, env, cwd };
  await runAndPublish(outputsIn(flags), options, (given) => runGatewaySuite(given, CHECKS, ownCommand()));
}

const outputsIn = ({ saveKnownFailures, ...reports }: HostedFlags): Outputs => ({ reports, saveKnownFailures });

/** Resolves when the user presses Enter. */
function invite(url: string, [command, ...args]: string[], keyboard: Interface): Promise<void> {
  const entry = JSON.stringify({ mcpServers: { pagecheck: { command, args } } }, null, 2);
  process.stderr.write(
    `Connect your client to ${url}\n\nOr, for a client that starts its servers, add this to its configuration:\n\n${entry}\n\n`,
  );
  process.stderr.write('The verdict comes when the client has listed and gone quiet, or when you press Enter.\n\n');
  return new Promise((resolve) => keyboard.once('line', () => resolve()));
}
