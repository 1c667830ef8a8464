import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, check, NODE, scratch, shop } from '../support/cli.js';

const QUICK = ['--protocol', '2025-11-25'];

test('an inconclusive check exits 2, and is an error in JUnit', async () => {
  const junit = scratch().file('junit.xml');
  const narrow = ['--list', 'resources/list', '--only', 'walk/terminates', '--max-pages', '2'];
  const { exitCode, report, findings } = await check([...QUICK, ...narrow, '--junit', junit, '--', ...shop()]);
  expect([exitCode, report.verdict, report.errors]).toEqual([2, 'inconclusive', []]);
  expect(findings).toEqual({ 'walk/terminates': 'inconclusive' });
  expect(readFileSync(junit, 'utf8')).toMatch(/<testcase [^>]*name="walk\/terminates[^>]*><error /);
});

test.each([
  ['is saved by a whole run', [], true],
  ['is kept under --only', ['--only', 'walk/terminates'], false],
  ['is kept under --list', ['--list', 'prompts/list'], false],
  ['is kept under --tool', ['--tool', 'search_books'], false],
  ['is saved by a narrowed run that asks for it', ['--list', 'prompts/list', '--save-baseline', 'saved.json'], true],
])('the baseline of a settings file %s', async (_name, flags, isSaved) => {
  const { dir, file } = scratch();
  const saved = file('saved.json', 'as it was');
  const settings = { command: NODE, args: [CLI, 'serve'], only: ['walk/terminates'], saveBaseline: 'saved.json' };
  const config = file('pagecheck.json', JSON.stringify(settings));
  const { exitCode } = await check([...QUICK, '--config', config, ...flags], { cwd: dir });
  const content = expect.stringContaining(isSaved ? 'baselineVersion' : 'as it was');
  expect([exitCode, readFileSync(saved, 'utf8')]).toEqual([0, content]);
});
