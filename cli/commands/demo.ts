import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Report } from '../../harness/report/report.js';
import { runSuite } from '../../harness/runner/suite.js';
import type { SuiteOptions } from '../../harness/settings/options.js';
import { CHECKS } from '../../suites/index.js';
import { catchInterrupts } from '../interrupt.js';
import { publish } from '../output.js';
import { ownCommand, ownPath } from '../self.js';

const CHANGING: SuiteOptions = {
  lists: ['resources/list'],
  only: ['change'],
  insert: { name: 'add_book', args: { title: '{token}' } },
  delete: { name: 'remove_book', args: { uri: '{id}' } },
};

const ACTS: { title: string; fault?: string; options?: SuiteOptions; verdict: Report['verdict'] }[] = [
  { title: 'A bookshop that pages correctly', verdict: 'pass' },
  { title: 'The same shop, losing one book between every two pages', fault: 'skips-one', verdict: 'fail' },
  {
    title: 'Exploring its tools: one needs the id of a branch, and drops a filter after page 1',
    fault: 'tool-drops-filter',
    options: { explore: true, tools: [{ name: 'list_orders' }] },
    verdict: 'fail',
  },
  {
    title: 'Books come and go between pages. A cursor that holds the last key keeps its place',
    options: CHANGING,
    verdict: 'pass',
  },
  {
    title: 'The same changes, and a cursor that holds an offset',
    fault: 'counts-from-start',
    options: CHANGING,
    verdict: 'fail',
  },
];

export async function demo(htmlPath: string | undefined): Promise<void> {
  const { signal, exitCode } = catchInterrupts();
  let [areRight, areWritten] = [true, true];
  for (const [n, { title, fault, options, verdict }] of ACTS.entries()) {
    if (signal.aborted) break;
    process.stdout.write(`${n > 0 ? '\n' : ''}${n + 1}. ${title}\n\n`);
    const server = { command: 'node', args: [ownPath(), 'serve', ...(fault ? ['--fault', fault] : [])] };
    const report = await runSuite([server], { ...options, signal }, CHECKS, { program: ownCommand() });
    const html =
      fault === 'skips-one'
        ? (htmlPath ?? join(await mkdtemp(join(tmpdir(), 'mcp-pagecheck-')), 'demo.html'))
        : undefined;
    areWritten = (await publish(report, { html })) && areWritten;
    areRight &&= report.verdict === verdict;
  }
  process.stdout.write(areRight ? '\nAll the verdicts are right.\n' : '\nA verdict is wrong.\n');
  process.exitCode = exitCode() ?? (areRight ? (areWritten ? 0 : 2) : 1);
}
