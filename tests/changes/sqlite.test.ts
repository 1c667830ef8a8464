import { existsSync } from 'node:fs';
import sqlite from 'node-sqlite3-wasm';
import { expect, test, vi } from 'vitest';
import { check, cli, inProject, NODE, scratch, testServer } from '../support/cli.js';

const BY_TOOLS = [
  '--tool',
  'list_notes',
  '--insert',
  'add_note {"title":"{token}"}',
  '--delete',
  'remove_note {"id":"{id}"}',
];

function notesFile() {
  const { file } = scratch();
  const path = file('notes.db');
  const open = (work) => {
    const db = new sqlite.Database(path);
    try {
      return work(db);
    } finally {
      db.close();
    }
  };
  open((db) => {
    db.run('CREATE TABLE notes (id INTEGER PRIMARY KEY, title TEXT)');
    for (let n = 1; n <= 18; n++) db.run('INSERT INTO notes (title) VALUES (?)', [`Note ${n}`]);
  });
  const rows = () => open((db) => db.all('SELECT * FROM notes'));
  return { path, file, rows, original: rows() };
}

test.each([
  ['offset', 1, { 'change/exactly-once': 'fail' }],
  ['keyset', 0, {}],
])('paging by %s exits %i, and the table is afterwards as it was', async (paging, exitCode, findings) => {
  const { path, rows, original } = notesFile();
  const run = await check([...BY_TOOLS, '--', ...testServer('sqlite', path, paging)]);
  expect(run).toMatchObject({ exitCode, report: { errors: [] } });
  expect(run.findings).toEqual(findings);
  expect(run.result('change/exactly-once', 'tools/call').status).toBe(exitCode ? 'fail' : 'pass');
  expect(rows()).toEqual(original);
});

/** Shell hooks that write to the file themselves. `inserts` gets a line for each insert. */
function byShell({ path, file }) {
  const run = (sql, value) =>
    `${NODE} -e 'new (require("${inProject('node_modules/node-sqlite3-wasm')}").Database)("${path}").run("${sql}", [process.env.${value}])'`;
  const insert = `${run('INSERT INTO notes (title) VALUES (?)', 'PAGECHECK_TOKEN')} && if [ -e ${file('first')} ]; then touch ${file('second')}; else touch ${file('first')}; fi`;
  return [
    '--tool',
    'list_notes',
    '--insert-command',
    insert,
    '--delete-command',
    run('DELETE FROM notes WHERE id = ?', 'PAGECHECK_ID'),
  ];
}

test('after Ctrl-C in the middle of the inserts, the table is as it was', async () => {
  const notes = notesFile();
  const running = cli([...byShell(notes), '--only', 'change', '--', ...testServer('sqlite', notes.path, 'keyset')]);
  await vi.waitUntil(() => existsSync(notes.file('second')), { timeout: 30_000, interval: 10 });
  running.kill('SIGINT');
  const { exitCode, stdout } = await running;
  expect([exitCode, stdout]).toEqual([130, expect.stringContaining('interrupted')]);
  expect(stdout).not.toContain('Could not remove');
  expect(notes.rows()).toEqual(notes.original);
});
