import { afterAll, beforeAll, describe, type TestContext, test } from 'vitest';
import { UsageError } from '../harness/common/errors.js';
import type { Report } from '../harness/report/report.js';
import { appliesTo, type Check } from '../harness/runner/check.js';
import { selectChecks } from '../harness/runner/validate.js';
import type { CheckOptions, ClientFunction, ClientOptions, GatewayOptions } from '../harness/settings/options.js';
import { dryRunLines } from '../reports/dry-run.js';
import { errorLines, wholeFindingLines } from '../reports/finding-text.js';
import { cellsOf, failsRun, findingsOf, isBrief, placesOf } from '../reports/summary.js';
import { printable } from '../reports/text.js';
import { headline } from '../reports/verdict.js';
import { CHECKS } from '../suites/index.js';
import { checkClient, checkGateway, checkServer } from './check.js';
import { withOverrides } from './overrides.js';
import { parseConfig, readConfigText, settingsIn } from './settings-file.js';

/** The suite bounds its own waits, and a vitest timeout would only hide which one ran out. */
const NO_TIMEOUT = 0;

export interface PaginationOptions extends CheckOptions {
  /** The path of a settings file, such as `pagecheck.json`. The other options override it. */
  config?: string;
}

/** Declares one vitest test for each check. The server is checked once, before the first of them. */
export function describePagination({ config, ...given }: PaginationOptions): void {
  // The file decides which tests there are, so it is read while they are collected.
  describe('MCP pagination', async () => {
    const options = config === undefined ? given : await withSettings(config, given);
    const { tools = [], lists = [], allTools, explore } = options;
    const kinds = {
      tool: tools.length > 0 || allTools || explore,
      method: tools.length === 0 || lists.length > 0 || allTools,
    };
    const checks = selectChecks(CHECKS, options).filter(
      (check) => (kinds.tool && appliesTo(check, 'tool')) || (kinds.method && appliesTo(check, 'method')),
    );
    declareTests('server', checks, options, checkServer);
  });
}

async function withSettings(path: string, given: CheckOptions): Promise<CheckOptions> {
  if (typeof path !== 'string')
    throw new UsageError('describePagination: "config" must be the path of a settings file.');
  const file = settingsIn(await parseConfig(await readConfigText(path), path), path, given);
  // As on the command line, a narrowed run must not replace the whole baseline.
  const isNarrowed = given.lists ?? given.tools ?? given.only;
  return withOverrides(isNarrowed ? { ...file, saveBaseline: undefined } : file, given);
}

/** The same for a client: a command, or a function from a URL to the names that it ended up with. */
export function describeClientPagination(client: ClientOptions | ClientFunction): void {
  const options = typeof client === 'function' ? { client } : client;
  const checks = selectChecks(CHECKS, options, 'client');
  describe('MCP client pagination', () => declareTests('client', checks, options, checkClient));
}

/** The same for a gateway. */
export function describeGatewayPagination(options: GatewayOptions): void {
  const checks = selectChecks(CHECKS, options, 'gateway').filter((check) => appliesTo(check, 'method'));
  describe('MCP gateway pagination', () => declareTests('gateway', checks, options, checkGateway));
}

/** Annotations came with vitest 3.2. */
async function remark(annotate: TestContext['annotate'] | undefined, text: string, kind: string): Promise<void> {
  await (annotate ? annotate(text, kind) : console.warn(text));
}

function declareTests<Options extends { signal?: AbortSignal }>(
  subject: string,
  checks: Check[],
  options: Options,
  run: (options: Options) => Promise<Report>,
): void {
  const finished = new AbortController();
  let report: Report;
  beforeAll(async () => {
    const signal = options.signal ? AbortSignal.any([options.signal, finished.signal]) : finished.signal;
    report = await run({ ...options, signal });
  }, NO_TIMEOUT);
  afterAll(() => finished.abort());

  test(`the ${subject} can be checked`, async ({ skip, annotate }) => {
    const troubles = [...report.errors.flatMap(errorLines), ...report.staleKnownFailures.map(printable)];
    if (report.interrupted) troubles.push('The run was interrupted.');
    if (troubles.length > 0) throw new Error(troubles.join('\n'));
    const dryLines = report.runs.flatMap(({ dryRun }) => (dryRun ? dryRunLines(dryRun) : []));
    if (dryLines.length === 0) return;
    await remark(annotate, [headline(report), ...dryLines].join('\n'), 'notice');
    skip(headline(report));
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
        else
          await remark(annotate, isBrief(result, report) ? `${title}: ${printable(result.message)}` : text, 'warning');
      }
      if (failures.length > 0) throw new Error(failures.join('\n\n'));
    });
  }
}
