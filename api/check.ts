import { runClientSuite } from '../harness/hosting/client/suite.js';
import { runGatewaySuite } from '../harness/hosting/gateway/suite.js';
import type { Report } from '../harness/report/report.js';
import { runSuite } from '../harness/runner/suite.js';
import type { CheckOptions, ClientFunction, ClientOptions, GatewayOptions } from '../harness/settings/options.js';
import { CHECKS } from '../suites/index.js';
import { parseClientOptions, parseGatewayOptions, parseOptions } from './options-schema.js';

const PROGRAM = ['npx', 'mcp-pagecheck'];

/**
 * Checks one server's paging. It never prints or exits, and rejects only for bad options: a server that
 * cannot be reached, or an aborted `signal`, gives an inconclusive report of what was found until then.
 */
export async function checkServer(options: CheckOptions): Promise<Report> {
  const parsed = parseOptions(options, 'checkServer');
  return runSuite([parsed], parsed, CHECKS, { program: PROGRAM });
}

/**
 * Checks how a client follows cursors. It is a command, or a function that lists from a URL and gives the
 * names that it ended up with. Like `checkServer`, this rejects only for bad options.
 */
export async function checkClient(options: ClientOptions | ClientFunction): Promise<Report> {
  const given = typeof options === 'function' ? { client: options } : options;
  return runClientSuite(parseClientOptions(given, 'checkClient'), CHECKS, PROGRAM);
}

/** Checks a gateway as a server, and what it passes on from servers of ours behind it. */
export async function checkGateway(options: GatewayOptions): Promise<Report> {
  return runGatewaySuite(parseGatewayOptions(options, 'checkGateway'), CHECKS, PROGRAM);
}
