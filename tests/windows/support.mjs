// These tests use Node's own runner, since vitest needs native modules, which npm installs only for the host.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const NODE = process.execPath;
export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
export const NOTES = fileURLToPath(new URL('notes.mjs', import.meta.url));
export const SHOP = [NODE, CLI, 'serve'];
export const BRIEF = ['--seed', '1', '--runs', '2', '--only', 'walk/terminates'];

/** The environment of a user in cmd, wherever the tests were started. */
const { MSYSTEM: _bash, PSModulePath: _powerShell, GITHUB_ACTIONS: _runner, ...inherited } = process.env;
const ENV = Object.fromEntries(Object.entries(inherited).filter(([name]) => !/^(path|psmodulepath)$/i.test(name)));
const PATH = `${dirname(NODE)};${process.env.PATH}`;

async function run(command, args, { env, ...options }) {
  const child = spawn(command, args, { env: { ...ENV, PATH, NO_COLOR: '1', ...env }, timeout: 90_000, ...options });
  child.stdin.end();
  const [stdout, stderr, [exitCode]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { exitCode, stdout, all: stdout + stderr };
}

export const cli = (args, options = {}) => run(NODE, [CLI, ...args], options);

/** A line as a user types it in cmd. */
export const typed = (line, options = {}) => run(line, [], { shell: true, ...options });

/** A folder with a space and an accent in its name, which is removed after the test. */
export function scratch(t) {
  const cwd = mkdtempSync(join(tmpdir(), 'pagecheck é '));
  t.after(() => rmSync(cwd, { recursive: true, force: true, maxRetries: 5 }));
  const file = (name, content = undefined) => {
    if (content !== undefined) writeFileSync(join(cwd, name), content);
    return join(cwd, name);
  };
  return { cwd, file };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
