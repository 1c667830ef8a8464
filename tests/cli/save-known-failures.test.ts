import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { knownFailuresSaver } from '../../cli/save-known-failures.js';
import { DRY, list, report, reportOf, result, run, toolList } from '../reports/samples.js';
import { check, cli, scratch, shop } from '../support/cli.js';

async function saved(content, each) {
  const path = scratch().file('known.txt', content);
  await (await knownFailuresSaver(path))(each);
  return readFileSync(path, 'utf8');
}

test('a second run with the saved file is green, and a run after the fix empties it', async () => {
  const path = scratch().file('new/known.txt');
  const server = (...fault) => ['--strict', '--only', 'walk', '--', ...shop(...fault)];
  const faulty = server('--fault', 'pages-overlap');
  const both = ['--known-failures', path, '--save-known-failures', path];
  expect(await check([...both, ...faulty])).toMatchObject({ exitCode: 1, text: expect.stringContaining('1 added') });
  expect(await check([...both, ...faulty])).toMatchObject({ exitCode: 0, report: { staleKnownFailures: [] } });
  expect(readFileSync(path, 'utf8')).toMatch(/^#.*\nwalk\/no-duplicates resources\/list\n$/);
  await check([...both, ...server()]);
  expect(readFileSync(path, 'utf8')).toMatch(/^#.*\n$/);
});

test('warnings and known findings are saved once each, and no other result', async () => {
  const checks = ['warn', 'inconclusive', 'skip'].map((status) => result({ id: `forged/${status}`, status }));
  const era = run([list([...checks, result({ known: true })]), toolList('my tool', 'fail')]);
  expect(await saved('', report([era, era]))).toBe(
    'forged/warn resources/list\nwalk/no-gaps resources/list\nwalk/no-gaps tool:"my tool"\n',
  );
});

test('comments, line endings and the entries of checks that did not run are kept', async () => {
  const lines = ['# Why.', 'walk/no-gaps # Since May.', 'forged/rejected tools/list', 'walk/no-such', ''];
  expect(await saved(lines.join('\r\n'), reportOf({}))).toBe(lines.toSpliced(3, 1).join('\r\n'));
});

test('a tool whose name is masked is accepted without it', async () => {
  expect(await saved('', report([run([toolList('list_***', 'fail')])]))).toBe('walk/no-gaps\n');
});

test.each([
  ['was interrupted', reportOf({ status: 'pass' }, { interrupted: true })],
  ['was dry', DRY],
  ['reached no server', report([], { errors: [{ message: 'It exited.' }] })],
  ['skipped everything', reportOf({ status: 'skip' })],
  ['met an error', reportOf({ status: 'pass' }, { errors: [{ message: 'It exited.' }] })],
])('a run that %s removes nothing', async (_name, each) => {
  expect(await saved('walk/no-gaps\n', each)).toBe('walk/no-gaps\n');
});

test.each([
  [['--save-known-failures', 'a', '--json', 'a'], 'which another option uses'],
  [['--save-known-failures', 'a', '--save-baseline', 'a'], 'which another option uses'],
  [['--save-known-failures', '-'], 'needs a file name'],
  [['--save-known-failures', 'package.json'], 'looks like JSON'],
])('%j is refused before the run', async (flags, cause) => {
  const { dir, file } = scratch();
  file('package.json', '{}');
  const { exitCode, stdout, stderr } = await cli([...flags, '--', ...shop()], { cwd: dir });
  expect([exitCode, stdout, stderr, existsSync(file('a'))]).toEqual([2, '', expect.stringContaining(cause), false]);
});
