import { cpSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { inProject, scratch } from '../support/cli.js';

const oldest = manifest.peerDependencies.vitest.replace('>=', '');

// 3.1 is the last version without annotations.
test.each([oldest, '3.1'])('on vitest %s a warning is shown, and passes', async (version) => {
  const { dir, file } = scratch();
  file('package.json', '{ "type": "module" }');
  // npm's and vitest's own variables would point the inner ones at our checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache))|VITEST)/i.test(name)),
  );
  const options = { cwd: dir, env, extendEnv: false, all: true };
  await execa('npm', ['install', '--save-dev', '--no-audit', `vitest@${version}`], options);
  cpSync(inProject('dist'), file('dist'), { recursive: true });
  cpSync(inProject('tests/servers/plain.mjs'), file('plain.mjs'));
  file(
    'server.js',
    `import { onRequest, send } from './plain.mjs';
    onRequest((reply) => send(reply.error ? { ...reply, error: { code: 1, message: 'No' } } : reply));`,
  );
  file(
    'paging.test.js',
    `import { describePagination } from './dist/vitest.js';
    describePagination({ command: 'node', args: ['server.js'], runs: 3 });`,
  );
  const { exitCode, all } = await execa('npx', ['--no', 'vitest', 'run'], { ...options, reject: false });
  expect([exitCode, all]).toEqual([0, expect.stringContaining('WARN forged/error-code')]);
});
