import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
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
    {
      name: 'shop',
      command: 'node',
      args: [`${dir}/a.js`, '8'],
      env: { FROM_FILE: '1', A: '1', B: 'b' },
      unsetEnv: ['C'],
      cwd: dir,
    },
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

test('a server that only its client can start is an error, and the others are still checked', async () => {
  const servers = {
    asks: { ...entry(), env: { KEY: '${input:key}' } },
    lacks: { url: await mockServer(), headers: { 'X-Key': '${NO_SUCH_VARIABLE}' } },
    sound: entry(),
  };
  const path = scratch().file('mcp.json', JSON.stringify({ servers }));
  const { exitCode, report } = await check(['--only', 'walk/terminates', '--config', path]);
  expect([exitCode, report.runs.map(({ server }) => server)]).toEqual([2, ['sound']]);
  expect(report.errors).toMatchObject([
    { server: 'asks', message: expect.stringContaining('${input:key}') },
    { server: 'lacks', message: expect.stringContaining('NO_SUCH_VARIABLE is not set') },
  ]);
});

test('null takes a variable away, whether it is inherited or from envFile', async () => {
  const { file } = scratch();
  file('.env', 'BOOKSHOP_PAGE_SIZE=25');
  const servers = { inherits: entry(), unsets: { ...entry(), envFile: '.env', env: { BOOKSHOP_PAGE_SIZE: null } } };
  const flags = ['--only', 'walk/terminates', '--list', 'resources/list'];
  const { lists } = await check([...flags, '--config', file('mcp.json', JSON.stringify({ servers }))], {
    env: { BOOKSHOP_PAGE_SIZE: '50' },
  });
  expect(lists.map(({ pages }) => pages)).toEqual([2, 10]);
});

describe('the file of', () => {
  const url = 'http://127.0.0.1:1/mcp';

  async function serversIn(folder, name, content) {
    vi.stubEnv('SHOP_KEY', 'k-12345');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { dir, file } = scratch();
    mkdirSync(file(folder));
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    return { dir, servers: (await readConfig(file(`${folder}/${name}`, text), undefined)).servers };
  }

  test("VS Code has the editor's variables in arguments and headers, and no $VAR", async () => {
    const { dir, servers } = await serversIn('.vscode', 'mcp.json', {
      servers: {
        local: { command: 'node', args: ['${workspaceFolder}${/}a.js', '$SHOP_KEY'] },
        remote: { url, headers: { 'X-Root': '${workspaceFolder}' } },
      },
    });
    expect(servers).toMatchObject([{ args: [join(dir, 'a.js'), '$SHOP_KEY'] }, { headers: { 'X-Root': dir } }]);
  });

  test('Gemini has $VAR, httpUrl and excluded servers', async () => {
    const { dir, servers } = await serversIn('.gemini', 'settings.json', {
      mcp: { excluded: ['off'] },
      mcpServers: {
        local: { command: 'node', args: ['$NO_SUCH_VARIABLE'], env: { KEY: '$SHOP_KEY' }, cwd: 'shop', trust: true },
        remote: { url: 'http://127.0.0.1:1/sse', httpUrl: url, headers: { Authorization: 'Bearer $SHOP_KEY' } },
        off: { command: 'node' },
      },
    });
    expect(servers).toEqual([
      { name: 'local', command: 'node', args: ['$NO_SUCH_VARIABLE'], env: { KEY: 'k-12345' }, cwd: join(dir, 'shop') },
      { name: 'remote', url, headers: { Authorization: 'Bearer ${SHOP_KEY}' } },
    ]);
  });

  test('Zed has context_servers, in both forms, and extensions', async () => {
    const { dir, servers } = await serversIn('.zed', 'settings.json', {
      theme: 'One Dark',
      context_servers: {
        flat: { source: 'custom', command: 'sh', args: ['-c', 'a ${B}'], env: { A: '1' } },
        nested: { command: { path: 'node', args: ['a.js'], env: null }, settings: {} },
        remote: { url, headers: { 'X-Key': 'k' } },
        extension: { settings: {} },
        off: { enabled: false, command: 'node', args: [] },
      },
    });
    expect(servers).toEqual([
      { name: 'flat', command: 'sh', args: ['-c', 'a ${B}'], env: { A: '1' }, cwd: dir },
      { name: 'nested', command: 'node', args: ['a.js'], env: {}, cwd: dir },
      { name: 'remote', url, headers: { 'X-Key': 'k' } },
      { name: 'extension', unusable: expect.stringContaining('Zed extension') },
    ]);
  });

  test('Codex is TOML, and names the variables of its headers', async () => {
    const toml = `model = "any"
      [mcp_servers.local]
      command = "sh"
      args = ["-c", 'a \${B}']
      env_vars = ["HOME"]
      startup_timeout_sec = 20
      [mcp_servers.local.env]
      A = "1"
      [mcp_servers.remote]
      url = "${url}"
      bearer_token_env_var = "SHOP_KEY"
      http_headers = { X-Region = "north" }
      env_http_headers = { X-Key = "SHOP_KEY", X-Absent = "NO_SUCH_VARIABLE" }
      [mcp_servers.off]
      command = "node"
      enabled = false`;
    const { dir, servers } = await serversIn('.codex', 'config.toml', toml);
    const headers = { 'X-Region': 'north', 'X-Key': '${SHOP_KEY}', Authorization: 'Bearer ${SHOP_KEY}' };
    expect(servers).toEqual([
      { name: 'local', command: 'sh', args: ['-c', 'a ${B}'], env: { A: '1' }, cwd: dir },
      { name: 'remote', url, headers },
    ]);
  });

  test.each([
    ['token = "SEKRET"\nbroken = ', /^(?!.*SEKRET).* is not valid TOML: .* at line 2, column \d+\.$/],
    [`deep = ${'['.repeat(100_000)}`, /is not valid TOML/],
    ['model = "any"', /has no \[mcp_servers.NAME\] table/],
  ])('Codex has its mistake named (%#)', async (toml, cause) => {
    await expect(serversIn('.codex', 'config.toml', toml)).rejects.toThrow(cause);
  });
});
