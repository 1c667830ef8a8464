import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { CHECKS } from '../../suites/index.js';
import { check, cli, inProject, processMarker, scratch, shop } from '../support/cli.js';

const URL = 'http://127.0.0.1:9/mcp';
const quick = ['--list', 'resources/list'];

describe.concurrent('bad usage is exit 2, with the cause and no stack trace', () => {
  test.for([
    [[], 'Usage:'],
    [['--stict', URL], 'Did you mean --strict?'],
    [['--seed', '1'], 'Name a server'],
    [['--seed', '-1'], 'Name a server'],
    [['--runs', '-1', URL], 'Expected a whole number'],
    [['node', 'server.js'], 'A command goes after "--"'],
    [['localhost:3000/mcp'], 'A URL starts with http://'],
    [[URL, '--', 'node'], 'Name one server'],
    [['--runs', 'many', URL], 'Expected a whole number'],
    [['--only', 'walk/no-duplicate', URL], 'Did you mean "walk/no-duplicates"?'],
    [['--only', 'walk', '--skip', 'walk', URL], 'leave no check'],
    [['--list', 'tools', URL], 'Choose from tools/list'],
    [['--protocol', '2025', URL], 'no protocol revision "2025"'],
    [['--header', 'Bearer abc', URL], 'takes the form "Name: value"'],
    [['--header', 'X: ${NO_SUCH_VARIABLE}', URL], 'NO_SUCH_VARIABLE is not set'],
    [['--header', 'X: a\r\nY: b', URL], 'HTTP does not allow'],
    [['--header', 'X: y', '--', 'node'], '--header is for a server at a URL'],
    [['--baseline-env', 'A=1', URL], 'add --start'],
    [['--baseline', 'a', '--baseline-url', URL, URL], 'Give one baseline'],
    [['--baseline', 'no-such-file', URL], 'Cannot read the baseline no-such-file'],
    [['--baseline', 'a.json', '--json', 'a.json', URL], 'which another option uses'],
    [['--tool', 'a', '--tool-args', '{a:1}', URL], 'takes a JSON object'],
    [['--tool', 'a', '--tool-paging', 'itens=x', URL], 'Did you mean "items"?'],
    [['serve', '--fault', 'skip-one'], 'Did you mean "skips-one"?'],
    [['explain', 'nothing'], 'No check is named'],
    [['report', inProject('package.json')], 'is not a report'],
  ])('%j', async ([args, cause], { expect }) => {
    const { exitCode, all } = await cli(args);
    expect(all).toContain(cause);
    expect(all).not.toMatch(/\n\s+at .*:\d+/);
    expect(exitCode).toBe(2);
  });
});

test('a warning passes, unless --strict', async () => {
  const server = [...quick, '--', ...shop('--fault', 'negative-offset')];
  expect([(await check(server)).exitCode, (await check(['--strict', ...server])).exitCode]).toEqual([0, 1]);
});

test('a run that shows nothing does not pass', async () => {
  const onePage = [...quick, '--', ...shop('--items', '3')];
  expect(await check(onePage)).toMatchObject({ exitCode: 0, text: expect.stringContaining('paging not exercised') });
  expect(await check(['--require-paging', ...onePage])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining('No list has a second page'),
  });
  expect(await check(['--only', 'baseline', ...onePage])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining('Nothing was checked'),
  });
  expect(await check(['--list', 'tasks/list', '--', ...shop()])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining('does not offer tasks/list'),
  });
});

test('a report path that cannot be written loses no other output', async () => {
  const { file } = scratch();
  const { marker, survivors } = processMarker();
  const paths = ['--html', `${file('plain-file', '')}/report.html`, '--junit', file('new/folder/junit.xml')];
  const { exitCode, stdout, stderr } = await cli([...paths, ...quick, '--', ...shop('--', marker)]);
  expect([exitCode, existsSync(file('new/folder/junit.xml')), survivors()]).toEqual([2, true, []]);
  expect(stdout).toContain('100 items in 10 pages');
  expect(stderr).toContain('Cannot write the html report');
});

test('colour follows FORCE_COLOR and NO_COLOR', async () => {
  const render = async (env) => (await cli(['report', inProject('tests/stored/report-v1.json')], { env })).stdout;
  expect(await render({ NO_COLOR: '', FORCE_COLOR: '1' })).toContain('\u001b[31m');
  expect(await render({ NO_COLOR: '1', FORCE_COLOR: '1' })).not.toContain('\u001b');
});

test.each([
  ['a forged cursor', ['--', ...shop('--fault', 'garbage-restarts')]],
  [
    'a baseline',
    ['--baseline-command', `${shop().join(' ')} --items '100'`, '--', ...shop('--fault', 'first-page-only')],
  ],
  [
    'a tool',
    ['--tool', 'list_books', '--tool-args', `{"note":"it's $HOME"}`, '--', ...shop('--fault', 'tool-ignores-limit')],
  ],
])('the printed command shows the same finding in a shell: %s', async (_name, args) => {
  const { stdout } = await cli(args);
  const finding = (text) => /^FAIL .*\n.*/m.exec(text)[0];
  const again = await execa('sh', ['-c', /Reproduce +(.*)/.exec(stdout)[1]], { reject: false });
  expect([again.exitCode, finding(again.stdout)]).toEqual([1, finding(stdout)]);
});

test('demo gets both verdicts right, and writes a report', async () => {
  const { exitCode, stdout } = await cli(['demo'], { env: { TMPDIR: scratch().dir } });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/✓ Passed[\s\S]*✗ Failed/);
  expect(readFileSync(/HTML report: (.*)/.exec(stdout)[1], 'utf8')).toContain('walk/no-gaps');
});

test('explain lists the checks, and explains one', async () => {
  const { stdout } = await cli(['explain']);
  expect(CHECKS.filter(({ id }) => !stdout.includes(id))).toEqual([]);
  expect((await cli(['explain', 'cache/hints'])).stdout).toMatch(/Basis +MUST[\s\S]*Fix +Add the three fields/);
});

describe('known failures', () => {
  const run = (content) =>
    check([
      '--known-failures',
      scratch().file('known.txt', content),
      '--only',
      'walk',
      '--',
      ...shop('--fault', 'pages-overlap'),
    ]);

  test.each([
    'walk/no-duplicates',
    '\ufeff# Until the next release\r\n\r\nwalk/no-duplicates  resources/list legacy # why\r\nforged/rejected\r\n',
  ])('%j excuses the finding', async (content) => {
    const { exitCode, result } = await run(content);
    expect(exitCode).toBe(0);
    expect(result('walk/no-duplicates')).toMatchObject({ status: 'fail', known: true });
  });

  test.each([
    ['walk/no-duplicates 2026-07-28', 1, 'FAIL walk/no-duplicates'],
    ['walk/no-duplicates\nwalk/no-duplicates tools/list', 1, 'known.txt:2: "walk/no-duplicates tools/list" now passes'],
    ['walk/no-duplicates\nwalk/terminate', 1, 'names no check. Did you mean "walk/terminates"?'],
    ['walk/no-duplicates resource/list', 2, 'Did you mean "resources/list"?'],
  ])('%j is exit %i', async (content, exitCode, message) => {
    expect(await run(content)).toMatchObject({ exitCode, text: expect.stringContaining(message) });
  });
});
