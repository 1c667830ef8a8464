import { groupsOf } from '../common/collections.js';
import { quoteSome } from '../common/text.js';
import type { Report, RunError, RunReport } from '../report/report.js';
import type { Settings } from '../settings/settings.js';
import type { Check } from './check.js';

export function verdictOf(
  report: Pick<Report, 'runs' | 'strict' | 'staleKnownFailures' | 'interrupted' | 'errors'>,
): Report['verdict'] {
  const results = report.runs.flatMap((run) => run.lists).flatMap((list) => list.checks);
  const failed = results.some(
    ({ status, known }) => !known && (status === 'fail' || (status === 'warn' && report.strict)),
  );
  if (failed || report.staleKnownFailures.length > 0) return 'fail';
  const doubtful =
    report.interrupted || report.errors.length > 0 || results.some(({ status }) => status === 'inconclusive');
  return doubtful ? 'inconclusive' : 'pass';
}

/** Why runs that met no trouble still showed nothing. */
export function nothingShown(runs: RunReport[], settings: Settings, checks: readonly Check[]): RunError[] {
  if (settings.dryRun) return [];
  const lists = runs.flatMap((run) => run.lists);
  const results = lists.flatMap((list) => list.checks);
  const absent = (settings.lists ?? []).filter((method) => !lists.some((list) => list.method === method));
  if (absent.length > 0) return [{ message: `The server does not offer ${absent.join(' or ')}.` }];
  const gap = lackOfCoverage(runs, settings);
  if (gap) return [{ message: gap }];
  if (lists.length === 0) return [{ message: 'Nothing to check: the server declares no tools, resources or prompts.' }];
  if (results.every(({ status }) => status === 'skip')) {
    return [{ message: `Nothing was checked. ${results[0]?.message ?? 'None of the chosen checks applies.'}` }];
  }
  // What was given but not used must not look like something that agreed.
  const telling = lists.some(({ pages }) => pages > 1) ? lists.filter(({ pages }) => pages > 1) : lists;
  for (const { id, given } of results.some(({ status }) => status === 'fail') ? [] : checks) {
    const own = telling.flatMap((list) => list.checks.filter((result) => result.id === id));
    if (given?.isGiven(settings) && own.length > 0 && own.every(({ status }) => status === 'skip')) {
      return [{ message: `${given.name} showed nothing. ${own[0]?.message}` }];
    }
  }
  const paged = lists.some(({ pages, walk }) => pages > 1 || walk?.ending !== 'end');
  if (settings.requirePaging && !paged) return [{ message: 'No list has a second page, and --require-paging is set.' }];
  return [];
}

/** A tool counts as checked if it was in any era. */
function lackOfCoverage(runs: RunReport[], { explore, requireCoverage }: Settings): string | undefined {
  const rows = runs.flatMap(({ server, coverage = [] }) => coverage.map((row) => ({ ...row, server })));
  const tools = groupsOf(
    rows.filter(({ status }) => status !== 'skipped'),
    ({ server, tool }) => `${server} ${tool}`,
  );
  const unchecked = tools.filter((eras) => eras.every(({ status }) => status !== 'checked')).map(([{ tool }]) => tool);
  if (unchecked.length === 0) return undefined;
  if (requireCoverage)
    return `--require-coverage is set, and these tools were not checked: ${quoteSome(unchecked, 10)}.`;
  return explore && unchecked.length === tools.length
    ? 'No tool that looks paged could be checked. The coverage says what each needs.'
    : undefined;
}
