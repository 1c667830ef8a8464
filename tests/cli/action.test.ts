import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, freePort, inProject, NODE, scratch, shop } from '../support/cli.js';

const action = (env, cwd = undefined) =>
  execa('bash', [inProject('scripts/action.sh')], { env, cwd, reject: false, all: true });

test('the action passes its arguments as they stand, never through a shell', async () => {
  const { dir, file } = scratch();
  const args = '--only forged\r\n\n  --strict\n--html $(touch pwned) a.html\n';
  const { exitCode } = await action(
    { PAGECHECK_COMMAND: shop('--fault', 'negative-offset').join(' '), PAGECHECK_ARGS: args },
    dir,
  );
  expect([exitCode, existsSync(file('$(touch pwned) a.html')), existsSync(file('pwned'))]).toEqual([1, true, false]);
});

test('the inputs for exploring reach the run', async () => {
  const { dir, file } = scratch();
  const { exitCode, all } = await action(
    {
      PAGECHECK_COMMAND: shop().join(' '),
      PAGECHECK_EXPLORE: 'true',
      PAGECHECK_REQUIRE_COVERAGE: 'true',
      PAGECHECK_ASSUME_READ_ONLY: 'nothing_*',
      PAGECHECK_SKIP_TOOL: '*_books\r\n\n  list_order_lines \n*_sales,bookshop:*',
      PAGECHECK_MAX_CALLS: '1',
      PAGECHECK_CURSOR_AGE: '0.01',
      PAGECHECK_ARGS: '--only=walk/terminates,stable/aged\n--json=run.json',
    },
    dir,
  );
  const [{ coverage, lists }] = JSON.parse(readFileSync(file('run.json'), 'utf8')).runs;
  expect(coverage.filter(({ status }) => status !== 'skipped')).toMatchObject([
    { tool: 'list_orders', status: 'out-of-calls' },
  ]);
  expect(lists[0].checks).toContainEqual(expect.objectContaining({ id: 'stable/aged', status: 'pass' }));
  expect([exitCode, all]).toEqual([2, expect.stringContaining('--require-coverage')]);
});

/** The arguments that the program gets for these inputs, by way of the variables that action.yml sets. */
async function argumentsFor(inputs) {
  const { dir, file } = scratch();
  chmodSync(file('node', `#!/bin/sh\nshift\nfor each; do printf '%s\\n' "$each"; done`), 0o755);
  const manifest = readFileSync(inProject('action.yml'), 'utf8');
  const env = { PATH: `${dir}:${process.env.PATH}` };
  for (const [, variable, input] of manifest.matchAll(/(PAGECHECK_\w+): \$\{\{ inputs\.([\w-]+) /g)) {
    expect(manifest).toContain(`\n  ${input}:\n`);
    env[variable] = { mode: 'server', ...inputs }[input] ?? '';
  }
  const { exitCode, all } = await action(env);
  expect(exitCode).toBe(0);
  return all.split('\n').filter(Boolean);
}

test.each([
  [{ arg: 'repo=a b\r\n\n  find.filter={"a":"\\n$b"}\n' }, ['--arg=repo=a b', '--arg=find.filter={"a":"\\n$b"}']],
  [{ 'dry-run': 'true', quick: 'true', 'call-rate': '0.5' }, ['--dry-run', '--quick', '--call-rate=0.5']],
  [{ 'dry-run': 'false', quick: 'false' }, []],
  [{}, []],
])('the inputs %j become the arguments %j', async (inputs, expected) => {
  expect(await argumentsFor(inputs)).toEqual(expected);
});

test('a switch that is neither true nor false is refused', async () => {
  expect(await action({ PAGECHECK_COMMAND: shop().join(' '), PAGECHECK_EXPLORE: 'yes' })).toMatchObject({
    exitCode: 2,
    all: 'The input explore must be true or false.',
  });
});

test('with a URL, its command starts the server', async () => {
  const port = await freePort();
  const env = {
    PAGECHECK_COMMAND: shop('--http', port).join(' '),
    PAGECHECK_URL: `http://127.0.0.1:${port}/mcp`,
    PAGECHECK_ARGS: '--only=walk',
  };
  expect(await action(env)).toMatchObject({ exitCode: 0, all: expect.stringContaining('100 items in 10 pages') });
});

test.each(['stdio', 'http'])('the command of a %s server is a bash line', async (transport) => {
  const { dir, file } = scratch();
  file('activate', 'export BOOKSHOP_PAGE_SIZE=50');
  const port = await freePort();
  const env = {
    PAGECHECK_COMMAND: `source ./activate && ${shop(...(transport === 'http' ? ['--http', port] : [])).join(' ')}`,
    PAGECHECK_URL: transport === 'http' ? `http://127.0.0.1:${port}/mcp` : '',
    PAGECHECK_ARGS: '--only=walk/terminates',
  };
  expect(await action(env, dir)).toMatchObject({ exitCode: 0, all: expect.stringContaining('100 items in 2 pages') });
});

test.each([
  ['client', 'sample-client --fault first-page-only', 'client/follows'],
  ['gateway', 'sample-gateway --fault first-page-only {url}\n', 'gateway/complete'],
])('in %s mode, its command is what is judged', async (mode, line, id) => {
  const env = {
    PAGECHECK_MODE: mode,
    PAGECHECK_COMMAND: `${NODE} ${CLI} ${line}`,
    PAGECHECK_ARGS: `--only=${id}\n--protocol=2025-11-25\n--runs=1`,
  };
  expect(await action(env)).toMatchObject({ exitCode: 1, all: expect.stringContaining(`FAIL ${id}`) });
});
