import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { BRIEF, CLI, cli, freePort, isAlive, NODE, NOTES, SHOP, scratch } from './support.mjs';

test('a sound server passes in both eras, and a faulty one fails', async () => {
  const sound = await cli(['--strict', '--runs', '2', '--', ...SHOP, '--era', 'dual']);
  assert.equal(sound.exitCode, 0, sound.all);
  assert.match(sound.all, /2026-07-28[\s\S]*2025-11-25/);
  const faulty = await cli(['--only', 'walk', '--', ...SHOP, '--fault', 'skips-one']);
  assert.equal(faulty.exitCode, 1, faulty.all);
});

for (const [when, env] of [
  ['with taskkill', {}],
  ['where taskkill fails', { PATH: '' }],
]) {
  test(`a server that outlives its stdin is ended ${when}, and the run exits`, async (t) => {
    const { cwd, file } = scratch(t);
    const { exitCode, all } = await cli([...BRIEF, '--', NODE, NOTES, 'stays'], { cwd, env });
    assert.equal(exitCode, 0, all);
    assert.deepEqual(readFileSync(file('pids.txt'), 'utf8').trim().split('\n').map(Number).filter(isAlive), []);
  });
}

test('a server starts through a .cmd file, as npx does', async (t) => {
  const { cwd, file } = scratch(t);
  file('shop.cmd', `@node "${CLI}" serve %*\r\n`);
  const { exitCode, all } = await cli([...BRIEF, '--', 'shop', '--era', 'modern'], { cwd });
  assert.equal(exitCode, 0, all);
  assert.match(all, /2026-07-28/);
});

test('a command that does not exist is exit 2, and is named', async () => {
  const { exitCode, all } = await cli(['--', 'no-such-server']);
  assert.equal(exitCode, 2, all);
  assert.match(all, /no-such-server/);
});

test('a client is started and judged', async () => {
  const flags = ['--only', 'client/follows', '--protocol', '2025-11-25', '--runs', '1'];
  const { exitCode, all } = await cli(['client', ...flags, '--', NODE, CLI, 'sample-client']);
  assert.equal(exitCode, 0, all);
});

test('an HTTP server is started by a line of cmd', async () => {
  const port = await freePort();
  const start = `node "${CLI}" serve --http ${port}`;
  const { exitCode, all } = await cli([...BRIEF, '--start', start, `http://127.0.0.1:${port}/mcp`]);
  assert.equal(exitCode, 0, all);
});
