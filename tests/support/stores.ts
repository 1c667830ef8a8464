import fc from 'fast-check';
import { ExactNumber, stringifyJson } from '../../harness/common/json.js';
import { CRASH, checkInMemory, invalid, SILENCE } from './memory.js';
import { seededRandom } from './random.js';

const highest = (rows) => Math.max(0, ...rows.map(({ id }) => id));
/** Each gives the id of a new row. */
const IDS = {
  counted: (_rows, serial) => serial,
  huge: (_rows, serial) => ExactNumber.of(String(2n ** 60n + BigInt(serial))),
  'after the highest': (rows) => highest(rows) + 1,
  'lowest free': (rows) =>
    [...Array(highest(rows) + 2).keys()].find((id) => id > 0 && rows.every((row) => row.id !== id)),
  'by position': () => undefined,
};
const SORTS = {
  'oldest first': ({ serial }) => String(1e6 + serial),
  'newest first': ({ serial }) => String(9e6 - serial),
  'by title': ({ title, serial }) => `${title} ${serial}`,
};
/** Each picks the row that makes room for a new one. */
const EVICTIONS = {
  oldest: (rows) => rows.reduce((a, b) => (a.serial < b.serial ? a : b)),
  newest: (rows) => rows.reduce((a, b) => (a.serial > b.serial ? a : b)),
  middle: (rows) => rows[rows.length >> 1],
};
const DELETES = [
  { id: '{id}' },
  { id: '{item.id}' },
  { title: '{token}' },
  { title: '{item.title}' },
  { folder: '{item.folder}' },
];
const raise = (error) => {
  throw error;
};
/** Each is given the means to make a write `now` or `later`, and answers its call. */
const MISHAPS = {
  slow: (_now, later) => later() && raise(SILENCE),
  'reply lost': (now) => now() && raise(SILENCE),
  'request lost': () => raise(SILENCE),
  refused: () => ({ isError: true, content: [{ type: 'text', text: 'Locked.' }] }),
  'internal error': () => invalid('Internal error', -32603),
  'error after the write': (now) => now() && invalid('Internal error', -32603),
  'crash before': () => raise(CRASH),
  'crash after': (now) => now() && raise(CRASH),
};

const oneOf = (table) => fc.constantFrom(...Object.keys(table));
export const stores = fc.record({
  seed: fc.nat(),
  items: fc.nat(16),
  pageSize: fc.integer({ min: 3, max: 6 }),
  ids: oneOf(IDS),
  sort: oneOf(SORTS),
  paging: fc.constantFrom('keyset', 'offset'),
  /** How many more rows fit. */
  room: fc.option(fc.nat(14), { freq: 2, nil: undefined }),
  evicts: oneOf(EVICTIONS),
  deleteBy: fc.constantFrom(...DELETES),
  hasResources: fc.boolean(),
  /** A write shows after so many more requests. */
  lag: fc.constantFrom(0, 0, 0, 2),
  /** What happens to one in `every` writes. */
  mishap: fc.option(oneOf(MISHAPS), { freq: 3, nil: undefined }),
  every: fc.constantFrom(2, 8, 30),
});

/** A store that is written to through tools, and that keeps account of the user's rows. */
export function store({
  seed = 1,
  items = 12,
  pageSize = 4,
  ids = 'counted',
  sort = 'oldest first',
  paging = 'keyset',
  room = Number.POSITIVE_INFINITY,
  evicts = 'oldest',
  lag = 0,
  mishap = undefined,
  every = 1,
  statesTotal = false,
  onRequest = undefined,
} = {}) {
  const random = seededRandom(seed);
  const keyOf = SORTS[sort];
  const state = { rows: [], pushedOut: [], deleted: [], tokens: [], requests: 0 };
  const cursors = new Map();
  let [serial, pending] = [0, []];
  const isUsers = ({ title }) => !title.includes('pagecheck');
  const drop = (gone, account = []) => {
    account.push(...gone.filter(isUsers));
    state.rows = state.rows.filter((row) => !gone.includes(row));
  };
  const add = (title) => {
    if (state.rows.length >= Math.max(1, items + room)) drop([EVICTIONS[evicts](state.rows)], state.pushedOut);
    const row = { id: IDS[ids](state.rows, ++serial), serial, title };
    state.rows = [...state.rows, row].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    return row;
  };
  for (let n = 0; n < items; n++) add(`${'DkRwaQ'[n % 6]}ote ${n}`);
  const shown = (row) => ({ id: row.id ?? state.rows.indexOf(row), title: row.title, folder: 'inbox' });
  const remove = (args) => {
    const [[key, value]] = Object.entries(args);
    drop(
      state.rows.filter((row) => shown(row)[key] === value),
      state.deleted,
    );
  };
  const land = (until) => {
    for (const { act } of pending.filter(({ due }) => due <= until)) act();
    pending = pending.filter(({ due }) => due > until);
  };
  const write = (act) => {
    const after = (requests) =>
      pending.push({ due: state.requests + requests, act }) && (requests > 0 || !land(state.requests));
    if (mishap && random(every) === 0)
      return MISHAPS[mishap](
        () => after(lag),
        () => after(1 + random(150)),
      );
    return after(lag) && { content: [] };
  };
  const read = (cursor) => {
    land(++state.requests);
    onRequest?.(state, { add, drop });
    const { key = '', offset = 0 } = cursor === undefined ? {} : (cursors.get(cursor) ?? invalid());
    const start = paging === 'offset' ? offset : state.rows.filter((row) => keyOf(row) <= key).length;
    const page = state.rows.slice(start, start + pageSize);
    if (start + pageSize >= state.rows.length) return { page };
    const place = { key: keyOf(page.at(-1)), offset: start + pageSize };
    const nextCursor = `c${Buffer.from(paging === 'offset' ? `${place.offset}` : place.key).toString('hex')}z`;
    cursors.set(nextCursor, place);
    return { page, nextCursor };
  };
  const tools = {
    search({ cursor }) {
      const { page, nextCursor = null } = read(cursor);
      const text = stringifyJson({
        items: page.map(shown),
        nextCursor,
        total: statesTotal ? state.rows.length : undefined,
      });
      return { content: [{ type: 'text', text }] };
    },
    add: ({ title }) => state.tokens.push(title) && write(() => add(title)),
    remove: (args) => write(() => remove(args)),
  };
  const inputSchema = { type: 'object', properties: { cursor: { type: 'string' } } };
  const handlers = {
    'tools/list': () => ({ tools: [{ name: 'search', inputSchema, annotations: { readOnlyHint: true } }] }),
    'tools/call': ({ name, arguments: args }) => tools[name](args),
    'resources/list'(params) {
      const { page, nextCursor } = read(params?.cursor);
      return { resources: page.map((row) => ({ uri: `notes://${shown(row).id}`, name: row.title })), nextCursor };
    },
  };
  return { state, handlers, landAll: () => land(Number.POSITIVE_INFINITY) };
}

/** Runs the writes on a store, and then lets every write land that was still on its way. */
export async function checkStore({ deleteBy = { id: '{id}' }, hasResources = false, ...spec }, options = {}) {
  const { state, handlers, landAll } = store(spec);
  const run = await checkInMemory(() => handlers, {
    seed: spec.seed ?? 1,
    only: ['change'],
    timeout: 20,
    runs: 2,
    tools: [{ name: 'search', paging: { cursor: 'cursor', items: 'items', next: 'nextCursor', id: 'id' } }],
    lists: hasResources ? ['resources/list'] : undefined,
    insert: { name: 'add', args: { title: '{token}' } },
    delete: { name: 'remove', args: deleteBy },
    ...options,
  });
  landAll();
  return {
    ...run,
    ...state,
    left: state.rows.map(({ title }) => title).filter((title) => title.includes('pagecheck')),
  };
}
