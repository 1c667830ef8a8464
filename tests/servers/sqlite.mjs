// Notes in a SQLite file: node sqlite.mjs FILE offset|keyset [WRITE_DELAY_MS]
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import sqlite from 'node-sqlite3-wasm';

const [file, paging, delay = '0'] = process.argv.slice(2);
const db = new sqlite.Database(file);
const SIZE = 5;

function page(cursor = 'at-0') {
  const at = Number(/^at-(\d{1,9})$/.exec(typeof cursor === 'string' && cursor)?.[1]);
  if (Number.isNaN(at)) throw new Error('Invalid cursor');
  const rows =
    paging === 'offset'
      ? db.all('SELECT * FROM notes ORDER BY id LIMIT ? OFFSET ?', [SIZE + 1, at])
      : db.all('SELECT * FROM notes WHERE id > ? ORDER BY id LIMIT ?', [at, SIZE + 1]);
  const next = paging === 'offset' ? at + SIZE : rows[SIZE - 1]?.id;
  return { notes: rows.slice(0, SIZE), nextCursor: rows.length > SIZE ? `at-${next}` : null };
}

const TOOLS = {
  list_notes: ({ cursor }) => page(cursor),
  add_note: async ({ title }) =>
    (await sleep(Number(delay))) ?? db.run('INSERT INTO notes (title) VALUES (?)', [title]),
  remove_note: ({ id }) => {
    if (typeof id !== 'number') throw new Error('The id is a number');
    return db.run('DELETE FROM notes WHERE id = ?', [id]);
  },
};

const METHODS = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} } }),
  'tools/list': () => ({
    tools: Object.keys(TOOLS).map((name) => ({
      name,
      inputSchema: { type: 'object', properties: name === 'list_notes' ? { cursor: { type: 'string' } } : {} },
      annotations: { readOnlyHint: name === 'list_notes' },
    })),
  }),
  async 'tools/call'({ name, arguments: args }) {
    try {
      return { content: [{ type: 'text', text: JSON.stringify(await TOOLS[name](args)) }] };
    } catch (error) {
      return { content: [{ type: 'text', text: error.message }], isError: true };
    }
  },
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  const body = METHODS[method]
    ? { result: await METHODS[method](params) }
    : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
});
