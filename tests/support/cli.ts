import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa, execaSync } from 'execa';
import { onTestFinished } from 'vitest';
import { findingsIn } from './memory.js';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const CLI = inProject('dist/cli.js');
export const NODE = process.execPath;

/** The words that start the reference server, or one of those in tests/servers. */
export const shop = (...flags) => [NODE, CLI, 'serve', ...flags];
export const testServer = (name, ...args) => [NODE, inProject(`tests/servers/${name}.mjs`), ...args];

export const cli = (args, options = {}) => execa(NODE, [CLI, ...args], { reject: false, all: true, ...options });

/** Runs the built program with few generated cases, and reads its JSON report. `text` is the terminal report. */
export async function check(args, options = {}, mode = undefined) {
  const { exitCode, stdout, stderr } = await cli(
    [...(mode ? [mode] : []), '--json', '-', '--seed', '1', '--runs', '5', ...args],
    options,
  );
  const report = stdout ? JSON.parse(stdout) : undefined;
  return { exitCode, report, text: stderr, ...(report && summarise(report)) };
}

export function summarise(report) {
  const lists = report.runs.flatMap((run) => run.lists);
  const results = lists.flatMap((list) => list.checks);
  const result = (id, method = 'resources/list') =>
    lists.find((list) => list.method === method)?.checks.find((each) => each.id === id);
  return { lists, findings: findingsIn(results), result };
}

/** A folder that is removed after the test. `file(name, content?)` gives a path in it. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), 'pagecheck-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const file = (name, content = undefined) => {
    if (content !== undefined) writeFileSync(join(dir, name), content);
    return join(dir, name);
  };
  return { dir, file };
}

/** Starts a server that prints its URL, and ends it after the test. */
export async function startServer([command, ...args], options = {}) {
  const child = execa(command, args, { reject: false, buffer: false, stderr: 'ignore', ...options });
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await child;
  });
  return String((await once(child.stdout, 'data'))[0]).trim();
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A word to put on a server's command line, and the live processes that have it on theirs. */
export function processMarker() {
  const marker = `marker-${crypto.randomUUID()}`;
  const survivors = () =>
    execaSync('ps', ['-A', '-ww', '-o', 'args='])
      .stdout.split('\n')
      .filter((line) => line.includes(marker));
  return { marker, survivors };
}
