import { afterAll, beforeAll, describe, test } from 'vitest';
import type { Report } from '../harness/report/report.js';
import { appliesTo, type Check } from '../harness/runner/check.js';
import { selectChecks } from '../harness/runner/validate.js';
import type { CheckOptions, ClientFunction, ClientOptions, GatewayOptions } from '../harness/settings/options.js';
import { errorLines, wholeFindingLines } from '../reports/finding-text.js';
import { cellsOf, failsRun, findingsOf, placesOf } from '../reports/summary.js';
import { printable } from '../reports/text.js';
import { CHECKS } from '../suites/index.js';
import { checkClient, checkGateway, checkServer } from './check.js';

/** The suite bounds its own waits, and a vitest timeout would only hide which one ran out. */
const NO_TIMEOUT = 0;

/** Declares one vitest test for each check. The server is checked once, before the first of them. */
export function describePagination(options: CheckOptions): void {
  const { tools = [], lists = [], allTools, explore } = options;
  const kinds = {
    tool: tools.length > 0 || allTools || explore,
    method: tools.length === 0 || lists.length > 0 || allTools,
  };
  const checks = selectChecks(CHECKS, options).filter(
    (check) => (kinds.tool && appliesTo(check, 'tool')) || (kinds.method && appliesTo(check, 'method')),
  );
  declareTests('MCP pagination', 'server', checks, options, checkServer);
}

/** The same for a client: a command, or a function from a URL to the names that it ended up with. */
export function describeClientPagination(client: ClientOptions | ClientFunction): void {
  const options = typeof client === 'function' ? { client } : client;
  declareTests('MCP client pagination', 'client', selectChecks(CHECKS, options, 'client'), options, checkClient);
}

/** The same for a gateway. */
export function describeGatewayPagination(options: GatewayOptions): void {
  const checks = selectChecks(CHECKS, options, 'gateway').filter((check) => appliesTo(check, 'method'));
  declareTests('MCP gateway pagination', 'gateway', checks, options, checkGateway);
}

function declareTests<Options extends { signal?: AbortSignal }>(
  title: string,
  subject: string,
  checks: Check[],
  options: Options,
  run: (options: Options) => Promise<Report>,
): void {
  describe(title, () => {
    const finished = new AbortController();
    let report: Report;
    beforeAll(async () => {
      const signal = options.signal ? AbortSignal.any([options.signal, finished.signal]) : finished.signal;
      report = await run({ ...options, signal });
    }, NO_TIMEOUT);
    afterAll(() => finished.abort());

    test(`the ${subject} can be checked`, () => {
      const troubles = [...report.errors.flatMap(errorLines), ...report.staleKnownFailures.map(printable)];
      if (report.interrupted) troubles.push('The run was interrupted.');
      if (troubles.length > 0) throw new Error(troubles.join('\n'));
    });

    for (const { id, requirement } of checks) {
      test(`${id}: ${requirement}`, async ({ skip, annotate }) => {
        const results = cellsOf(report)
          .map(({ result }) => result)
          .filter((result) => result.id === id);
        if (results.every(({ status }) => status === 'skip')) skip(printable(results[0]?.message ?? 'Not run.'));

        const failures: string[] = [];
        for (const finding of findingsOf(report).filter(([{ result }]) => result.id === id)) {
          const { result } = finding[0];
          const title = `${result.status.toUpperCase()} ${id} on ${printable(placesOf(finding, report))}`;
          const text = [title, ...wholeFindingLines(finding, report)].join('\n');
          if (failsRun(result, report) || result.status === 'inconclusive') failures.push(text);
          // Annotations came with vitest 3.2.
          else await (annotate ? annotate(text, 'warning') : console.warn(text));
        }
        if (failures.length > 0) throw new Error(failures.join('\n\n'));
      });
    }
  });
}
