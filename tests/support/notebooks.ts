import fc from 'fast-check';
import { checkInMemory, invalid } from './memory.js';
import { seededRandom } from './random.js';

const SORTS = {
  'oldest first': ({ serial }) => [serial],
  'newest first': ({ serial }) => [-serial],
  'by title': ({ title, serial }) => [title, serial],
  'by title, descending': ({ title, serial }) => [
    [...title].map((each) => String.fromCharCode(255 - each.charCodeAt(0))).join(''),
    serial,
  ],
  'by a coarse time': ({ serial }) => [-Math.floor(serial / 7), serial],
  'by hash': ({ serial }) => [(serial * 7919) % 1009, serial],
};
const compare = (a, b) => (a[0] === b[0] ? (a[1] ?? 0) - (b[1] ?? 0) : a[0] < b[0] ? -1 : 1);

/** Each gives the notes that follow a cursor's content, and the content of the cursor after a page. */
const PAGINGS = {
  keyset: ({ notes, keyOf }, after) => [
    notes.filter((note) => !after || compare(keyOf(note), after) > 0),
    (page) => keyOf(page.at(-1)),
  ],
  'keyset of the next': ({ notes, keyOf }, from) => {
    const rest = notes.filter((note) => !from || compare(keyOf(note), from) >= 0);
    return [rest, (page) => keyOf(rest[page.length])];
  },
  snapshot: ({ notes, snapshots }, [number, start] = [snapshots.push(notes) - 1, 0]) => [
    snapshots[number].slice(start),
    (page) => [number, start + page.length],
  ],
  'refuses stale': ({ notes, version }, [issuedIn, start] = [version, 0]) => [
    issuedIn === version ? notes.slice(start) : invalid(),
    (page) => [version, start + page.length],
  ],
  'refuses a lost anchor': ({ notes }, serial) => {
    const start = notes.findIndex((note) => note.serial === serial) + 1;
    return [serial && !start ? invalid() : notes.slice(start), (page) => page.at(-1).serial];
  },
  offset: ({ notes }, start = 0) => [notes.slice(start), (page) => start + page.length],
  'ends at a lost anchor': ({ notes }, serial) => {
    const start = notes.findIndex((note) => note.serial === serial) + 1;
    return [serial && !start ? [] : notes.slice(start), (page) => page.at(-1).serial];
  },
  'restarts when stale': ({ notes, version }, [issuedIn, at] = [version, 0]) => {
    const start = issuedIn === version ? at : 0;
    return [notes.slice(start), (page) => [version, start + page.length]];
  },
};

const shape = {
  seed: fc.nat(),
  era: fc.constantFrom('legacy', 'modern'),
  asTool: fc.boolean(),
  items: fc.nat(40),
  pageSize: fc.integer({ min: 2, max: 12 }),
  reusesIds: fc.boolean(),
};

export const correctNotebooks = fc
  .record({
    ...shape,
    sort: fc.constantFrom(...Object.keys(SORTS)),
    paging: fc.constantFrom(...Object.keys(PAGINGS).slice(0, 5)),
    /** A write shows after so many more requests. */
    lag: fc.constantFrom(0, 0, 1, 3),
    /** Somebody else writes before every so many requests. */
    traffic: fc.constantFrom(0, 0, 5, 17),
  })
  .map((spec) => ({ ...spec, traffic: spec.paging === 'refuses stale' || spec.items < 15 ? 0 : spec.traffic }));

export const faultyNotebooks = fc.record({
  ...shape,
  sort: fc.constantFrom(...Object.keys(SORTS).slice(0, 5)),
  paging: fc.constantFrom(...Object.keys(PAGINGS).slice(5)),
});

/** A store of notes with hooks, and the handlers that list it. */
export function notebook({
  sort = 'oldest first',
  paging = 'keyset',
  items = 25,
  pageSize = 5,
  lag = 0,
  traffic = 0,
  seed = 1,
  reusesIds = false,
} = {}) {
  const random = seededRandom(seed);
  const store = { notes: [], version: 0, snapshots: [], keyOf: SORTS[sort] };
  const [pending, guests, issued, deleted] = [[], [], new Map(), []];
  let [serial, requests] = [0, 0];
  const change = (notes) =>
    Object.assign(store, {
      notes: notes.toSorted((a, b) => compare(store.keyOf(a), store.keyOf(b))),
      version: store.version + 1,
    });
  const add = (title) => {
    serial++;
    const id = reusesIds && !traffic ? Math.max(0, ...store.notes.map((note) => note.id)) + 1 : serial;
    change([...store.notes, { id, serial, title }]);
    return id;
  };
  const remove = (id) => change(store.notes.filter((note) => note.id !== id));
  for (let n = 0; n < items; n++) add(`${'DkRwaQ'[n % 6]}ote ${n}`);
  const write = (act) => (lag > 0 ? pending.push({ due: requests + lag, act }) : act());

  function read(cursor, size) {
    requests++;
    while (pending[0]?.due <= requests) pending.shift().act();
    if (traffic && requests % traffic === 0) {
      if (guests.length > 2) remove(guests.splice(random(3), 1)[0]);
      else guests.push(add(`${'AMz'[random(3)]} guest ${serial}`));
    }
    const [rest, after] = PAGINGS[paging](store, cursor === undefined ? undefined : (issued.get(cursor) ?? invalid()));
    const page = rest.slice(0, size);
    const next =
      rest.length > size ? `c${Buffer.from(`${JSON.stringify(after(page))}|${seed}`).toString('hex')}z` : undefined;
    if (next) issued.set(next, after(page));
    return { page, next };
  }

  const limit = { type: 'integer', minimum: 1, maximum: 50, default: pageSize };
  const search = {
    name: 'search',
    inputSchema: { type: 'object', properties: { cursor: { type: 'string' }, limit } },
    annotations: { readOnlyHint: true },
  };
  return {
    store,
    deleted,
    add,
    remove,
    asMethod: {
      'resources/list': (params) => {
        const { page, next } = read(params?.cursor, pageSize);
        return {
          resources: page.map(({ id, title }) => ({ uri: `notes://${id}`, name: title, id })),
          nextCursor: next,
        };
      },
    },
    asTool: {
      'tools/list': () => ({ tools: [search] }),
      'tools/call': ({ arguments: args }) => {
        const { page, next } = read(args.cursor, args.limit ?? pageSize);
        return {
          content: [],
          structuredContent: { items: page.map(({ id, title }) => ({ id, title })), nextCursor: next ?? null },
        };
      },
    },
    hooks: {
      insert: (token) => write(() => add(token)),
      delete: ({ item }) => {
        deleted.push(store.notes.find(({ id }) => id === item.id)?.title);
        write(() => remove(item.id));
      },
    },
  };
}

export async function checkNotebook(spec, options = {}) {
  const book = notebook(spec);
  const run = await checkInMemory(() => (spec.asTool ? book.asTool : book.asMethod), {
    era: spec.era,
    seed: spec.seed,
    only: ['walk', 'change'],
    timeout: 1000,
    ...(spec.asTool && { tools: [{ name: 'search' }] }),
    ...book.hooks,
    ...options,
  });
  return { ...run, book, left: book.store.notes.filter(({ title }) => title.includes('pagecheck')) };
}
