import type { CheckOptions } from '../harness/options.js';
import type { Report } from '../harness/report.js';
import { runSuite } from '../harness/runner/suite.js';
import { CHECKS } from '../suites/index.js';
import { parseOptions } from './options-schema.js';

/**
 * Checks one server's paging. It never prints or exits, and rejects only for bad options: a server that
 * cannot be reached, or an aborted `signal`, gives an inconclusive report of what was found until then.
 */
export async function checkServer(options: CheckOptions): Promise<Report> {
  const parsed = parseOptions(options, 'checkServer');
  return runSuite([parsed], parsed, CHECKS, { program: ['npx', 'mcp-pagecheck'] });
}
