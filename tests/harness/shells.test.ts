import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { refuseSingleQuotes } from '../../cli/single-quotes.js';
import { CMD, POSIX, POWERSHELL, unsafeVariableIn, usersShell } from '../../harness/common/shells.js';
import { gatewayOn } from '../../harness/hosting/gateway/host.js';
import { Commands } from '../../harness/runner/commands.js';
import { Secrets } from '../../harness/secrets/secrets.js';

const PARTS = [...'"\'\\%^&|<>()$`;,=@ a', '%PATH%', '--'];
const words = fc.array(fc.string({ unit: fc.constantFrom(...PARTS), maxLength: 8 }), { minLength: 1, maxLength: 5 });

/** What cmd.exe makes of a typed line. It throws if that is more than one command. */
function throughCmd(line) {
  const parts = line.replaceAll('%PATH%', 'expanded').match(/"[^"]*"?|\^.|[^"^]/g);
  if (parts.some((part) => /^[&|<>]$/.test(part))) throw new Error(`An operator stands bare in ${line}`);
  return parts.map((part) => part.replace(/^\^/, '')).join('');
}

/** The arguments that Microsoft's C runtime makes of a command line. */
function argumentsOf(line) {
  const found = [''];
  let isQuoted = false;
  for (let at = 0; at < line.length; at++) {
    const slashes = /^\\+(?=")/.exec(line.slice(at))?.[0].length;
    let text = line[at];
    if (slashes) {
      text = '\\'.repeat(slashes >> 1) + '"'.repeat(slashes % 2);
      at += slashes - 1 + (slashes % 2);
    } else if (text === '"' && isQuoted && line[at + 1] === '"') at++;
    else if (text === '"') [isQuoted, text] = [!isQuoted, ''];
    if (text === ' ' && !isQuoted) found.push('');
    else found[found.length - 1] += text;
  }
  return found;
}

test('any words come through a POSIX shell as they are', () => {
  const all = fc.sample(words, { seed: 1, numRuns: 200 }).flat();
  const { stdout } = execaSync('sh', ['-c', POSIX.line(['printf', '%s\\0', ...all].map(POSIX.word))]);
  expect(stdout.split('\0').slice(0, -1)).toEqual(all);
});

test('any words come through the rules of cmd.exe as they are', () => {
  const comesThrough = (some) => expect(argumentsOf(throughCmd(CMD.line(some.map(CMD.word))))).toEqual(some);
  fc.assert(
    fc.property(words, (some) => void comesThrough(some)),
    { seed: 1, numRuns: 1000 },
  );
});

test('for PowerShell, a typographic quote in JSON keeps its meaning and ends no word', () => {
  const word = POWERSHELL.word(JSON.stringify({ q: '“ | a' }));
  expect([word.includes('“'), JSON.parse(argumentsOf(word)[0])]).toEqual([false, { q: '“ | a' }]);
});

test.each([
  ['linux', {}, `--tool-args '{"q":"a b"}' --env KEY="\${KEY:?}" -- node 'C:\\s.js'`],
  ['win32', { MSYSTEM: 'MINGW64' }, `--tool-args '{"q":"a b"}'`],
  [
    'win32',
    { USERPROFILE: 'C:\\me', PSModulePath: 'C:\\all' },
    /^npx .*"\{""q"":""a b""\}" --env "KEY=%KEY%" -- node C:\\s.js$/,
  ],
  [
    'win32',
    { USERPROFILE: 'C:\\me', PSModulePath: 'C:\\me\\Modules;C:\\all' },
    /^cmd \/c --% npx .*"\{""q"":""a b""\}"/,
  ],
])('a command for %s with %j', (platform, env, expected) => {
  const secrets = new Secrets();
  secrets.add('a-long-secret');
  const server = { command: 'node', args: ['C:\\s.js'], env: { KEY: 'a-long-secret' } };
  const commands = new Commands(server, {}, { program: ['npx', 'mcp-pagecheck'] }, secrets, usersShell(platform, env));
  const list = { tool: { options: { name: 'find', args: { q: 'a b' } } } };
  expect(commands.reproduce('tool/totals', { list, terms: {} })).toMatch(expected);
});

test.each([
  ['win32', undefined, true],
  ['win32', 'C:\\Windows\\System32\\CMD.EXE', true],
  ['win32', 'bash', false],
  ['linux', undefined, false],
])('on %s with the shell %s, a gateway’s line is quoted for the shell that runs it', (platform, shell, isCmd) => {
  const some = ['bash', '-c', 'node "C:\\a b\\gateway.js" 100% "$@"'];
  vi.stubGlobal('process', { ...process, platform, env: { MCP_PAGECHECK_SHELL: shell } });
  const { start: line } = gatewayOn({ words: some, fill: String }, { url: 'http://127.0.0.1:{port}' });
  vi.unstubAllGlobals();
  const inBash = () => execaSync('bash', ['-c', `printf '%s\\n' ${line}`]).stdout.split('\n');
  expect(isCmd ? argumentsOf(throughCmd(line)) : inBash()).toEqual(some);
});

test.each([
  ['remove %ID%', 'a&b', 'ID'],
  ['remove "x" %id%', 'a|b', 'id'],
  ['remove "%ID%"', 'a"b', 'ID'],
  ['remove "%ID%"', 'a&b', undefined],
  ['remove %ID%', 'notes://7', undefined],
  ['remove', 'a"b', undefined],
])('in %s, the value %s makes cmd misread %s', (line, value, name) => {
  expect(unsafeVariableIn(line, { ID: value })).toBe(name);
});

test.each([
  [['--insert-command', "'notes", 'add', "x'"], true],
  [["--tool-args='{q:a}'"], true],
  [['--', 'node', "'my", "server.js'"], true],
  [['--', 'node', '-e', "'use strict'"], false],
  [['--insert-command', "sql insert 'x'"], false],
  [['--cwd', "'tis"], false],
])('whether %j shows single quotes that cmd has passed on: %s', (argv, isRefused) => {
  const on = (platform, env) => expect(() => refuseSingleQuotes(argv, platform, env));
  (isRefused ? on('win32', {}) : on('win32', {}).not).toThrow('double quotes');
  on('win32', { MSYSTEM: 'MINGW64' }).not.toThrow();
  on('linux', {}).not.toThrow();
});
