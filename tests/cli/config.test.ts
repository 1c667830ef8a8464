import { existsSync, mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readConfig } from '../../cli/config/index.js';
import { CLI, check, NODE, scratch } from '../support/cli.js';
import { mockServer } from '../support/http.js';

const entry = (...flags) => ({ command: NODE, args: [CLI, 'serve', ...flags] });

test("every server of a client's configuration is checked, or the one that is named", async () => {
  const mcpServers = {
    sound: entry(),
    faulty: entry('--fault', 'pages-overlap'),
    remote: { type: 'http', url: await mockServer() },
    absent: { command: 'no-such-command-here' },
    off: { ...entry(), disabled: true },
  };
  const flags = ['--only', 'walk', '--config', scratch().file('.mcp.json', JSON.stringify({ mcpServers }))];
  const { exitCode, report, text } = await check(flags);
  expect(exitCode).toBe(1);
  expect(report.runs.map(({ server }) => server)).toEqual(['sound', 'faulty', 'remote']);
  expect(report.errors.map(({ server }) => server)).toEqual(['absent']);
  expect(text).toMatch(/Reproduce .*--config .* --server faulty/);

  expect(await check([...flags, '--server', 'sound'])).toMatchObject({
    exitCode: 0,
    report: { runs: [{ server: 'sound' }] },
  });
  expect(await check([...flags, '--server', 'fauly'])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining('Did you mean "faulty"?'),
  });
});

test("VS Code's file loads with comments, trailing commas, variables, a byte-order mark and CRLF", async () => {
  const { dir, file } = scratch();
  mkdirSync(file('.vscode'));
  file('.env', 'FROM_FILE=1\r\n');
  const text = `\ufeff{
    // The shop
    "servers": {
      "shop": { "type": "stdio", "command": "node", "args": ["\${workspaceFolder}/a.js", 8,], /* ok */
        "env": { "A": "\${env:NO_COLOR}", "B": "\${NO_SUCH_VARIABLE:-b}", "C": null }, "envFile": ".env", },
    },
    "inputs": [],
  }`.replaceAll('\n', '\r\n');
  expect((await readConfig(file('.vscode/mcp.json', text), undefined)).servers).toEqual([
    { name: 'shop', command: 'node', args: [`${dir}/a.js`, '8'], env: { FROM_FILE: '1', A: '1', B: 'b' }, cwd: dir },
  ]);
});

test('our own settings name the server and the options, and flags win', async () => {
  const { file } = scratch();
  file('known.txt', 'walk/no-duplicates');
  const settings = {
    ...entry('--fault', 'pages-overlap'),
    seed: 99,
    only: ['walk'],
    knownFailures: 'known.txt',
    reports: { html: 'out.html' },
  };
  const { exitCode, report } = await check(['--config', file('pagecheck.json', JSON.stringify(settings))]);
  expect([exitCode, report.seed, existsSync(file('out.html'))]).toEqual([0, 1, true]);
});

test.each([
  ['{"command": "node", "timeot": 5}', 'unknown key "timeot". Did you mean "timeout"?'],
  ['{"command": "node", "tools": [{"nme": "a"}]}', 'unknown key "tools.0.nme". Did you mean "name"?'],
  ['{"command": "node", "runs": "5"}', '"runs" is wrong: expected number, received string'],
  ['{"reports": {"htm": "a"}}', 'Did you mean "html"?'],
  ['{"baseline": {"file": "a", "url": "b"}}', 'exactly one of'],
  ['{"mcpServer": {}}', 'Did you mean "mcpServers"?'],
  ['{"mcpServers": {"a": {"comand": "node"}}}', 'server "a": unknown key "comand". Did you mean "command"?'],
  ['{"mcpServers": {"a": {"command": "node", "args": "b.js"}}}', '"args" is wrong'],
  ['{"servers": {"a": {"command": "node", "env": {"K": "${input:key}"}}}}', 'only the editor can ask for ${input:key}'],
  ['{"mcpServers": {}}', 'names no server'],
  ['{\n  "command": "node"\n  "args": []\n}', 'comma expected at line 3, column 3'],
  ['['.repeat(100_000), 'nested more than 500 levels'],
  ['', 'is empty'],
])('a mistake is named (%#)', async (text, cause) => {
  await expect(readConfig(scratch().file('config.json', text), undefined)).rejects.toThrow(cause);
});
