import { existsSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, inProject, NODE, scratch, shop } from '../support/cli.js';
import { reportOf } from './samples.js';

const STORED = inProject('tests/stored/report-v1.json');

/** `"$@"` in the script stands for the program with these arguments. */
const inShell = (script, args, cwd = undefined) =>
  execa('sh', ['-c', script, 'sh', NODE, CLI, ...args], { reject: false, cwd });

test.skipIf(!existsSync('/dev/full')).each([
  ['json report', ['--json', '-', '--only', 'walk/terminates', '--', ...shop()]],
  ['html report', ['report', STORED, '--html', '-']],
  ['report', ['report', STORED]],
])('a %s that stdout does not take is exit 2', async (role, args) => {
  const { exitCode, stderr } = await inShell('"$@" >/dev/full', args);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`Cannot write the ${role} to stdout: ENOSPC`)]);
});

test('a report of which a file takes only the start is exit 2', async () => {
  const { exitCode, stderr } = await inShell(
    'ulimit -f 1; "$@" >out',
    ['report', STORED, '--json', '-'],
    scratch().dir,
  );
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Cannot write the json report to stdout')]);
});

test('a reader that leaves early is no error, and the other reports are written', async () => {
  const { dir, file } = scratch();
  // More than a pipe holds, so that the reader is gone before the end.
  writeFileSync(file('long.json'), JSON.stringify(reportOf({ message: 'x'.repeat(500_000) })));
  const args = ['report', 'long.json', '--json', '-', '--junit', 'junit.xml'];
  const { stdout, stderr } = await inShell('{ "$@" 2>&1; echo "exit $?" >&2; } | head -c 4', args, dir);
  expect([stdout, stderr, existsSync(file('junit.xml'))]).toEqual(['shop', 'exit 0', true]);
});
