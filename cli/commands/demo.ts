import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runSuite } from '../../harness/runner/suite.js';
import { CHECKS } from '../../suites/index.js';
import { catchInterrupts } from '../interrupt.js';
import { publish } from '../output.js';
import { ownCommand, ownPath } from '../self.js';

export async function demo(htmlPath: string | undefined): Promise<void> {
  const { signal, exitCode } = catchInterrupts();
  const checkBookshop = (...flags: string[]) =>
    runSuite([{ command: 'node', args: [ownPath(), 'serve', ...flags] }], { signal }, CHECKS, {
      program: ownCommand(),
    });

  process.stdout.write('1. A bookshop that pages correctly\n\n');
  const sound = await checkBookshop();
  await publish(sound, {});

  process.stdout.write('\n2. The same shop, losing one book between every two pages\n\n');
  const faulty = await checkBookshop('--fault', 'skips-one');
  const written = await publish(faulty, {
    html: htmlPath ?? join(await mkdtemp(join(tmpdir(), 'mcp-pagecheck-')), 'demo.html'),
  });

  const right = sound.verdict === 'pass' && faulty.verdict === 'fail';
  process.stdout.write(right ? '\nBoth verdicts are right.\n' : '\nA verdict is wrong.\n');
  process.exitCode = exitCode() ?? (right ? (written ? 0 : 2) : 1);
}
