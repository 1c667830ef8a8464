import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { BRIEF, CLI, cli, NODE, NOTES, scratch, typed } from './support.mjs';

const CHANGING = ['--only', 'change/exactly-once', '--runs', '1', '--seed', '1'];
const notes = (words) => `node "${NOTES}" ${words}`;
const change = (insert, remove, cwd) =>
  cli([...CHANGING, '--insert-command', insert, '--delete-command', remove, '--', NODE, NOTES], { cwd });

test('the lines that change a list get their variables from cmd', async (t) => {
  const { cwd, file } = scratch(t);
  const { exitCode, all } = await change(notes('add %PAGECHECK_TOKEN%'), notes('remove "%PAGECHECK_ID%"'), cwd);
  assert.equal(exitCode, 0, all);
  assert.match(readFileSync(file('added.txt'), 'utf8'), /^([\w-]*pagecheck[\w-]*\n)+$/);
  assert.equal(readFileSync(file('notes.txt'), 'utf8'), '');
});

test('a line with a variable of sh is refused before it writes', async (t) => {
  const { cwd, file } = scratch(t);
  const { exitCode, all } = await change(notes('add "$PAGECHECK_TOKEN"'), notes('remove "$PAGECHECK_ID"'), cwd);
  assert.deepEqual([exitCode, existsSync(file('added.txt'))], [2, false]);
  assert.match(all, /Write "%PAGECHECK_TOKEN%"/);
});

test('a line is not run if cmd would read a value as a command', async (t) => {
  const { cwd } = scratch(t);
  const { all } = await change(notes('add %PAGECHECK_TOKEN%'), notes('remove %PAGECHECK_ITEM%'), cwd);
  assert.match(all, /cmd would read part of %PAGECHECK_ITEM%/);
});

test('single quotes in cmd get an error that names them', async () => {
  for (const flags of [`--insert-command 'notes add "$PAGECHECK_TOKEN"'`, `--tool a --tool-args '{"query":"a"}'`]) {
    const { exitCode, all } = await typed(`node "${CLI}" ${flags} -- node server.js`);
    assert.equal(exitCode, 2, all);
    assert.match(all, /single quotes/);
  }
});

test('the command that a finding prints finds it again in cmd', async () => {
  const { all } = await cli(['--only', 'walk/no-gaps', '--', 'node', CLI, 'serve', '--fault', 'skips-one']);
  const again = await typed(/Reproduce +(.*)/.exec(all)[1]);
  assert.equal(again.exitCode, 1, again.all);
  assert.match(again.all, /FAIL walk\/no-gaps/);
});

test('the line of a baseline runs in cmd', async (t) => {
  const flags = [...BRIEF, '--only', 'baseline', '--baseline-command', notes('')];
  const { exitCode, all } = await cli([...flags, '--', NODE, NOTES], { cwd: scratch(t).cwd });
  assert.equal(exitCode, 0, all);
});
