import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { cli, scratch, shop, startServer, testServer } from '../support/cli.js';

const FEW = ['--only', 'walk,tool/page-size,tool/totals', '--runs', '2'];

function project(content) {
  const { dir, file } = scratch();
  const path = file('pagecheck.json', content);
  const text = (name = 'pagecheck.json') => readFileSync(file(name), 'utf8');
  const run = (args, env = {}) => cli(args, { cwd: dir, env });
  return { dir, path, text, run, settings: (name) => parse(text(name)) };
}

test('init writes the target, the flags and a plan, with which the bare command passes', async () => {
  const { run, settings } = project();
  const oneOff = ['--seed', '1', '--verbose', '--json', '-'];
  const { exitCode, stderr } = await run([
    '--strict',
    'init',
    ...FEW,
    ...oneOff,
    '--html',
    'out/a.html',
    '--',
    ...shop(),
  ]);
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/✓ Passed.*Next, commit pagecheck.json, and run this in CI: npx mcp-pagecheck$/s);
  const [command, ...args] = shop();
  const { plan, ...rest } = settings();
  const only = FEW[1].split(',');
  expect(rest).toEqual({ command, args, only, runs: 2, strict: true, explore: true, reports: { html: 'out/a.html' } });
  expect(plan).toMatchObject({
    list_books: { pages: true },
    list_orders: { args: { branch_id: 'br-2' }, pages: true },
  });
  expect(await run([])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('9 of 9 paging tools') });
});

test('findings do not keep it from writing, and both of the commands that follow run as printed', async () => {
  const { run, dir, settings } = project();
  const first = await run(['init', ...FEW, '--', ...shop('--fault', 'pages-overlap')]);
  expect(first.exitCode).toBe(1);

  const reproduce = /Reproduce +(.*--config pagecheck.json)/.exec((await run([])).stdout)[1];
  const again = await execa('sh', ['-c', reproduce], { cwd: dir, reject: false });
  expect([again.exitCode, again.stdout]).toEqual([1, expect.stringContaining('FAIL walk/no-duplicates')]);
  expect(again.stdout).not.toContain('ERROR');

  await run(/npx mcp-pagecheck (init --save-known-failures .*)/.exec(first.stdout)[1].split(' '));
  expect(settings().knownFailures).toBe('known-failures.txt');
  expect((await run([])).exitCode).toBe(0);
});

test("run again, it keeps the user's text, adds tools, and has each of its own comments once", async () => {
  const [command, ...args] = shop();
  const own = [
    '// Ours.',
    '{',
    `\t"command": ${JSON.stringify(command)}, "args": ${JSON.stringify(args)},`,
    '\t"skipTools":',
    '\t\t["show_books"], /* slow */',
    '\t"plan": {',
    '\t\t"list_books": {"pages":false} // It is going away.',
    '\t},',
    '}',
  ];
  const { run, text, settings } = project(`\ufeff${own.join('\r\n')}\r\n`);
  const starved = ['init', ...FEW, '--max-calls', '1', '--skip-tool', 'browse_books'];
  await run(starved);
  const once = text();
  await run(starved);
  expect(text()).toBe(once);
  expect(once).toMatch(/^\/\/ init: tool "list_orders" \(.*--max-calls/m);

  await run(['init', '--max-calls', '5000']);
  expect(text()).not.toMatch(/\/\/ init:|[^\r]\n|^ /m);
  expect(own.filter((line) => !text().replace(', "browse_books"', '').includes(line))).toEqual([]);
  expect(settings()).toMatchObject({
    skipTools: ['show_books', 'browse_books'],
    plan: { list_books: { pages: false }, search_books: { pages: true } },
  });
});

test('--tool gives a plan its paging, and narrows only a new file', async () => {
  const tool = ['--tool', 'list_books', '--tool-paging', 'id=uri'];
  const fresh = project();
  await fresh.run(['init', ...FEW, ...tool, '--', ...shop()]);
  expect(fresh.settings()).toMatchObject({ tools: [{ name: 'list_books' }] });
  expect(fresh.text()).toContain('// init: key "tools" narrows');

  const [command, ...args] = shop();
  const old = project(JSON.stringify({ command, args }));
  await old.run(['init', ...FEW, ...tool]);
  expect([old.settings().tools, old.settings().plan]).toEqual([
    undefined,
    { list_books: { paging: { id: 'uri' }, pages: true } },
  ]);
});

test('a file in another folder starts the server where init did', async () => {
  const { run, settings } = project();
  const config = ['--config', 'ci/paging.json'];
  const { stdout } = await run(['init', ...config, ...FEW, '--junit', 'a.xml', '--', ...shop()]);
  expect(stdout).toMatch(/npx mcp-pagecheck --config ci\/paging.json$/);
  expect(settings('ci/paging.json')).toMatchObject({ cwd: '..', reports: { junit: '../a.xml' } });
});

describe('the file holds no secret', () => {
  test('of an argument', async () => {
    const { run, text, settings } = project();
    const { all } = await run(['init', ...FEW, '--arg', 'token=s3cret-two', '--', ...testServer('takes-token')]);
    expect(text() + all).not.toContain('s3cret');
    expect(settings().arguments).toEqual({ token: '${TOKEN}' });
  });

  test('of a command, and works once the variables are set', async () => {
    const { run, text, settings } = project();
    const flags = ['--env', 'API_KEY=s3cret-one', '--env', 'SIZE=10', '--arg', 'mood=warm'];
    const rest = [
      '--baseline-command',
      'db --password s3cret-three',
      '--',
      ...shop('--', '--api-key', 's3cret-four', 'pg://me:s3cret-five@db'),
    ];
    const { stdout } = await run(['init', ...FEW, ...flags, ...rest]);
    expect(text() + stdout).not.toContain('s3cret');
    expect(text()).toContain('// init: key "baseline" was left out');
    expect(settings()).toMatchObject({
      env: { API_KEY: '${API_KEY}', SIZE: '10' },
      arguments: { mood: 'warm' },
      args: expect.arrayContaining(['${API_KEY_2}', 'pg://me:${URL_PASSWORD}@db']),
    });

    expect(await run([])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/pagecheck.json: .* is not set/),
    });
    const names = /wherever it runs: (.*)/.exec(stdout)[1].split(', ');
    const later = await run([], Object.fromEntries(names.map((name) => [name, 's3cret-later'])));
    expect([later.exitCode, later.all.includes('s3cret')]).toEqual([0, false]);
    // What is typed again needs no variable.
    expect((await run(['init', ...flags, ...rest])).exitCode).toBe(0);
  });

  test('of a URL, which replaces the command that was there', async () => {
    const url = await startServer(shop('--http', '0'));
    const { run, text, settings } = project('{\n  "command": "old", // Ours.\n  "args": ["a"],\n  "strict": true\n}\n');
    const headers = ['Authorization: Bearer s3cret-one', 'X-Team: ${TEAM}'].flatMap((line) => ['--header', line]);
    await run(['init', ...FEW, ...headers, `${url}?api_key=s3cret-two&v=2`], { TEAM: 's3cret-three' });
    expect(text()).not.toMatch(/s3cret|"command"|"args": \[/);
    expect(text()).toContain('// Ours.');
    expect(settings()).toMatchObject({
      url: `${url}?api_key=\${API_KEY}&v=2`,
      headers: { Authorization: '${AUTHORIZATION}', 'X-Team': '${TEAM}' },
      strict: true,
    });
  });
});

test.each([
  [['init', '--', 'no-such-command-here'], 'Nothing was written'],
  [['init'], 'Name a server'],
  [['init', '--config', 'a.toml', '--', 'node'], "a client's configuration"],
  [['init', '--json', 'pagecheck.json', '--', 'node'], 'which another option uses'],
  [['--strict'], 'With "init" first'],
])('%j writes nothing', async (args, cause) => {
  const { run, path } = project();
  expect(await run(args)).toMatchObject({ exitCode: 2, all: expect.stringContaining(cause) });
  expect(existsSync(path)).toBe(false);
});

test("a client's configuration is not written to", async () => {
  const content = '{ "mcpServers": { "a": { "command": "node" } } }';
  const { run, text } = project(content);
  expect([(await run(['init'])).exitCode, text()]).toEqual([2, content]);
});

test('a named server is checked without ./pagecheck.json', async () => {
  expect((await project('not JSON').run([...FEW, '--', ...shop()])).exitCode).toBe(0);
});

test('the help opens with five flags, and its examples with init', async () => {
  const { stdout } = await cli(['--help']);
  expect(stdout.match(/(?<=^ {2})-[-\w]+/gm).slice(0, 5)).toEqual([
    '--explore',
    '--quick',
    '--dry-run',
    '--arg',
    '--html',
  ]);
  expect(stdout).toContain('Examples:\n  mcp-pagecheck init');
});

test('a dry run writes nothing', async () => {
  const { run, path } = project();
  const { stdout } = await run(['init', '--dry-run', '--', ...shop()]);
  expect([existsSync(path), stdout]).toEqual([false, expect.stringContaining('since this was a dry run')]);
});
