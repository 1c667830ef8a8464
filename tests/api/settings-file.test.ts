import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { withOverrides } from '../../api/overrides.js';
import { settingsIn } from '../../api/settings-file.js';
import { describePagination } from '../../api/vitest.js';
import { shop } from '../support/cli.js';

describe('describePagination with a settings file', () => {
  const dir = mkdtempSync(join(tmpdir(), 'pagecheck-test-'));
  afterAll(() => rmSync(dir, { recursive: true }));
  const [command, ...args] = shop('--fault', 'pages-overlap');
  const settings = { command, args, only: ['forged'], knownFailures: 'known.txt', reports: { html: 'a.html' } };
  writeFileSync(join(dir, 'pagecheck.json'), `// A comment.\n${JSON.stringify(settings)}`);
  writeFileSync(join(dir, 'known.txt'), 'walk/no-duplicates resources/list');
  describePagination({ config: join(dir, 'pagecheck.json'), only: ['walk/no-duplicates'] });

  test('declares the tests that the overriding options choose, which pass by its known failures', ({ task }) => {
    expect(task.suite.tasks[0].tasks.map(({ name, result }) => [name.split(':')[0], result.state])).toEqual([
      ['the server can be checked', 'pass'],
      ['walk/no-duplicates', 'pass'],
    ]);
  });
});

test('options are merged name by name, and skipping a tool never ends the skipping of another', () => {
  const file = { command: 'a', args: ['b'], env: { A: '1', B: '1' }, skipTools: ['x'], runs: 1, strict: true };
  const given = { command: 'c', env: { B: '2' }, skipTools: ['y'], runs: 2, strict: undefined };
  expect(withOverrides(file, given)).toEqual({
    ...given,
    env: { A: '1', B: '2' },
    skipTools: ['x', 'y'],
    strict: true,
  });
});

test("connect takes the place of the file's whole server", () => {
  const connect = () => {};
  expect(withOverrides({ command: 'a', env: { A: '1' }, cwd: '.', explore: true }, { connect })).toEqual({
    connect,
    explore: true,
  });
});

test('a variable is read in what the user wrote, and never in a plan', () => {
  const text = '${NO_SUCH_VARIABLE:-b}';
  expect(
    settingsIn({ args: [text], arguments: { a: text }, plan: { t: { args: { a: text } } } }, 'file', {}),
  ).toMatchObject({
    args: ['b'],
    arguments: { a: 'b' },
    plan: { t: { args: { a: text } } },
  });
});
