// A correct server whose tools need each other. Each of its --areas has 8 tools, of which 3 page and 2 write.
// --delay slows each call by so many ms, and --calls-per CALLS/MS turns away those beyond that rate.
// --tally names a file that gets a line for each call: "served" or "refused".
// --filters and --description add one tool with so many optional filters, or so many characters of description.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const flag = (fallback) => ({ type: 'string', default: fallback });
const { values: flags } = parseArgs({
  options: {
    areas: flag('2'),
    delay: flag('0'),
    'calls-per': flag('Infinity/0'),
    filters: flag('0'),
    description: flag('0'),
    tally: flag(''),
  },
});
const [text, limit] = [{ type: 'string' }, { type: 'integer', minimum: 1, maximum: 50, default: 10 }];
const among = (...values) => ({ type: 'string', enum: values });
const STATES = ['open', 'pending', 'closed'];

const refuse = (message) => {
  throw new RangeError(message);
};
const rowsOf = (prefix, length) =>
  Array.from({ length }, (_, n) => ({
    id: `${prefix}-${n + 1}`,
    title: `Report ${(n * 37) % 101} of ${['printer', 'network', 'billing'][n % 3]} trouble`,
    state: STATES[((n * n) % 5) % 3],
    owner: `agent-${n % 4}`,
  }));

function byOffset(rows, { offset = 0, limit: size = 10 }) {
  if (!Number.isInteger(offset) || offset < 0) refuse('Invalid offset');
  return { items: rows.slice(offset, offset + size), total: rows.length };
}

const handles = new Map();
function byCursor(rows, { cursor, limit: size = 10, ...query }) {
  const scope = JSON.stringify(Object.entries(query).sort());
  const [issuedFor, start] = cursor === undefined ? [scope, 0] : (handles.get(cursor) ?? []);
  if (issuedFor !== scope) refuse('Invalid cursor');
  const items = rows.slice(start, start + size);
  if (start + size >= rows.length) return { items };
  const nextCursor = crypto.randomUUID();
  handles.set(nextCursor, [scope, start + size]);
  return { items, nextCursor };
}

function matching(rows, { state, owner, order }) {
  const kept = rows.filter((row) => (state ?? row.state) === row.state && (owner ?? row.owner) === row.owner);
  return order === 'desc' ? kept.reverse() : kept;
}

const tool = (name, properties, required, call, readOnlyHint = true) => ({
  name,
  inputSchema: { type: 'object', properties, required },
  annotations: { readOnlyHint },
  call,
});

/** Its things have made-up names, so that no two areas share a word. */
function areaOf(n) {
  const stem = `${'bdfgklmnprtvz'[n % 13]}${'aeiou'[Math.floor(n / 13) % 5]}${'mnrlk'[Math.floor(n / 65)]}`;
  const [queue, ticket, note] = ['ador', 'ikel', 'uto'].map((end) => stem + end);
  const queues = [0, 4, 47].map((length, at) => ({ id: `${queue}-${at}`, rows: rowsOf(`${ticket}-${at}`, length) }));
  const inQueue = (args) => queues.find(({ id }) => id === args[`${queue}_id`])?.rows ?? refuse('No such queue');
  const all = queues.flatMap(({ rows }) => rows);
  const one = (args) => all.find(({ id }) => id === args[`${ticket}_id`]) ?? refuse('No such ticket');
  const filters = { state: among(...STATES), owner: text, order: among('asc', 'desc') };
  const [queueId, ticketId] = [`${queue}_id`, `${ticket}_id`];
  return [
    tool(`list_${queue}s`, {}, [], () => ({ items: queues.map(({ id }) => ({ id })) })),
    tool(`list_${ticket}s`, { [queueId]: text, ...filters, cursor: text, limit }, [queueId], (args) =>
      byCursor(matching(inQueue(args), args), args),
    ),
    tool(`list_${note}s`, { [ticketId]: text, offset: { type: 'integer' }, limit }, [ticketId], (args) =>
      byOffset(rowsOf(`${note}-${one(args).id}`, 23), args),
    ),
    tool(`search_${ticket}s`, { query: text, ...filters, offset: { type: 'integer' }, limit }, ['query'], (args) =>
      byOffset(
        matching(all, args).filter(({ title }) => title.includes(args.query)),
        args,
      ),
    ),
    tool(`get_${ticket}`, { [ticketId]: text }, [ticketId], one),
    tool(`count_${ticket}s`, { [queueId]: text }, [queueId], (args) => ({ count: inQueue(args).length })),
    tool(`close_${ticket}`, { [ticketId]: text }, [ticketId], () => process.exit(1), false),
    tool(`delete_${queue}`, { [queueId]: text }, [queueId], () => process.exit(1), false),
  ];
}

function wideTool(filters, characters) {
  const kinds = [text, among(...STATES), { type: 'boolean' }, { type: 'integer' }];
  const optional = Object.fromEntries(Array.from({ length: filters }, (_, n) => [`filter_${n}`, kinds[n % 4]]));
  const rows = rowsOf('record', 47);
  const sentence = 'Lists the records of a queue, such as "printer" or `network`, 10 to a page (see limit: 1-50). ';
  return {
    ...tool('list_records', { ...optional, cursor: text, limit }, [], (args) => byCursor(rows, args)),
    description: ''.padEnd(characters, sentence),
  };
}

const tools = Array.from({ length: Number(flags.areas) }, (_, n) => areaOf(n)).flat();
const [filters, characters] = [Number(flags.filters), Number(flags.description)];
if (filters + characters > 0) tools.push(wideTool(filters, characters));
const byName = new Map(tools.map((each) => [each.name, each]));

const [mostCalls, windowMs] = flags['calls-per'].split('/').map(Number);
let recent = [];
function isAdmitted() {
  const now = performance.now();
  recent = recent.filter((time) => time > now - windowMs);
  const hasRoom = recent.length < mostCalls;
  if (hasRoom) recent.push(now);
  if (flags.tally) appendFileSync(flags.tally, hasRoom ? 'served\n' : 'refused\n');
  return hasRoom;
}

function call({ name, arguments: args = {} }) {
  try {
    if (!isAdmitted()) refuse('Rate limit exceeded. Try again later.');
    if (args.limit < 1 || args.limit > 50) refuse('Invalid limit');
    return { content: [{ type: 'text', text: JSON.stringify(byName.get(name).call(args)) }] };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { content: [{ type: 'text', text: error.message }], isError: true };
  }
}

function answer({ method, params }) {
  if (method === 'initialize') {
    const serverInfo = { name: 'bench-tools', version: '1' };
    return { result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } };
  }
  if (method === 'ping') return { result: {} };
  if (method === 'tools/call') return { result: call(params) };
  if (method !== 'tools/list') return { error: { code: -32601, message: 'Method not found' } };
  return params?.cursor === undefined ? { result: { tools } } : { error: { code: -32602, message: 'Invalid cursor' } };
}

createInterface({ input: process.stdin }).on('line', async (line) => {
  const message = JSON.parse(line);
  if (message.id === undefined) return;
  const reply = JSON.stringify({ jsonrpc: '2.0', id: message.id, ...answer(message) });
  if (message.method === 'tools/call' && flags.delay > 0) await sleep(Number(flags.delay));
  console.log(reply);
});
