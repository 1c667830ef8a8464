import { describe, expect, test } from 'vitest';
import { described, integer, rows, text, times } from '../support.js';
import {
  afterId,
  byCursor,
  byOffset,
  CURSOR,
  cursorAs,
  decided,
  indexOfId,
  limit,
  lines,
  OFFSET,
  pageAt,
  ROWS,
  slice,
  startOf,
} from './support.js';

/** The position in short, as "offset=x from 0" or "cursor=x at items.-1.id". A doubt is "doubt". */
async function positionOf(properties, call, options = {}) {
  const { model, said } = await decided(properties, call, options);
  if (!model?.position) return model ? 'none' : said.startsWith('Cannot tell') ? 'doubt' : said;
  const { style, path, origin, isInclusive } = model.position;
  const { path: field, itemPath, pattern } = model.signs.next ?? {};
  const source = field ?? (itemPath && `the last ${itemPath}`) ?? (pattern && 'a pattern') ?? 'nothing';
  return `${style}=${path} ${style === 'cursor' ? `by ${source}` : `from ${origin}`}${isInclusive ? ', inclusive' : ''}`;
}
const cases = (table) =>
  test.each(table)('%s', async (_name, properties, call, expected, options = {}) => {
    expect(await positionOf(properties, call, options)).toBe(expected);
  });

const stuck =
  (more = undefined, all = ROWS) =>
  (args) =>
    pageAt(0, args.limit, more, all);
const OTHERS = times(23, (n) => ({ id: 9000 + n, title: 'Other' }));
/** A tool whose argument `name` gives the start. */
const from =
  (name, startFor, more = undefined, all = ROWS) =>
  (args) =>
    pageAt(args[name] === undefined ? 0 : startFor(args[name], args.limit ?? 5), args.limit, more, all);
const same = (value) => value;
const pagesFrom = (origin) => (page, size) => (page - origin) * size;
const lenient = (origin) => (page, size) => Math.max(0, page - origin) * size;
const X = { x: integer, limit };

describe('an offset', () => {
  const START = { start: integer, limit };
  const oneBased = (value) => Math.max(0, value - 1);

  cases([
    ['under its usual name', OFFSET, byOffset(), 'offset=offset from 0'],
    ['under a likely name', START, from('start', same), 'offset=start from 0'],
    ['under any name', X, from('x', same), 'offset=x from 0'],
    ['under any name, with no size', { x: integer }, from('x', same), 'offset=x from 0'],
    ['under any name, in a list of five', X, from('x', same, undefined, rows(5)), 'offset=x from 0'],
    ['under any name, in a list of four', X, from('x', same, undefined, rows(4)), 'offset=x from 0'],
    [
      'under any name, refused past the end',
      X,
      from('x', (x) => (x < 4 ? x : -1), undefined, rows(4)),
      'offset=x from 0',
    ],
    [
      'under any name, among listed sizes',
      { x: integer, limit: { enum: [5, 10, 20] } },
      from('x', same),
      'offset=x from 0',
    ],
    ['under any name, with a steady total', X, from('x', same, () => ({ total: 23 })), 'offset=x from 0'],
    [
      'under any name, with a total that counts the page',
      X,
      (args) => from('x', same, (end) => ({ total: end }))(args),
      'offset=x from 0',
    ],
    [
      'under any name, with a total on the first page alone',
      X,
      (args) => from('x', same, () => (args.x ? {} : { total: 23 }))(args),
      'offset=x from 0',
    ],
    [
      'under any name, with a total on later pages alone',
      X,
      (args) => from('x', same, () => (args.x ? { note: 'of them', total: 23 } : {}))(args),
      'offset=x from 0',
    ],
    [
      'under any name, that skips an item',
      { x: { ...integer, minimum: 0 }, limit },
      from('x', (x) => x + 1),
      'offset=x from 0',
    ],
    ['from 1, under a likely name', START, from('start', oneBased), 'offset=start from 1'],
    [
      'from 1, as the schema says',
      { ...OFFSET, offset: { ...integer, minimum: 1 } },
      from('offset', oneBased),
      'offset=offset from 1',
    ],
    ['from 1, since 0 is refused', OFFSET, from('offset', (n) => n - 1), 'offset=offset from 1'],
    [
      'from 0 if that is taken, though it is described as a line',
      { ...OFFSET, offset: described(integer, 'The first line') },
      from('offset', oneBased),
      'offset=offset from 0',
    ],
    [
      'from 1, since it is an index by name',
      { start_offset: integer, limit },
      from('start_offset', oneBased),
      'offset=start_offset from 1',
    ],
    [
      'from 1, since the result says so',
      OFFSET,
      from('offset', oneBased, (end) => ({ nextOffset: end + 1 })),
      'offset=offset from 1',
    ],
    ['from 0, that repeats an item', OFFSET, from('offset', oneBased), 'offset=offset from 0'],
    [
      'from 0, that repeats an item though the result counts from 0',
      START,
      from('start', oneBased, (end) => ({ nextStart: end })),
      'offset=start from 0',
    ],
    [
      'from 0, as the schema says, that repeats an item',
      { start: { ...integer, minimum: 0 }, limit },
      from('start', oneBased),
      'offset=start from 0',
    ],
    ['that is scaled wrongly', OFFSET, from('offset', (n) => 3 * n), 'offset=offset from 0'],
    ['that is ignored, beside a size', OFFSET, stuck(), 'offset=offset from 0'],
    [
      'whose total shrinks, under its usual name',
      OFFSET,
      (args) => byOffset(ROWS, () => ({ total: 23 - (args.offset ?? 0) }))(args),
      'offset=offset from 0',
    ],
    [
      'is no filter that changes the total',
      X,
      (args) => from('x', same, () => ({ total: 23 - (args.x ?? 0) }))(args),
      'doubt',
    ],
    ['is not a number that fits once by chance', X, from('x', (x) => (x === 3 ? 3 : 0)), 'none'],
    ['is not a number that fits once and then gives nothing', X, from('x', (x) => (x === 3 ? 3 : 23)), 'none'],
  ]);

  test('is tried at the third item of a list that is all on one page', async () => {
    const { calls } = await decided({ offset: integer }, byOffset(rows(5)));
    expect(calls).toEqual([{}, {}, { offset: 2 }, { offset: 5 }]);
    expect((await decided({ offset: integer }, byOffset(rows(2)))).calls[2]).toEqual({ offset: 1 });
    expect((await decided({ offset: integer }, byOffset(rows(1)))).calls).toEqual([{}, {}, { offset: 1 }]);
  });

  test('under any name holds where each page is sorted by itself', async () => {
    const call = (args) => {
      const page = from('x', same)(args);
      return page && { items: page.items.toSorted((a, b) => (a.id % 3) - (b.id % 3)) };
    };
    expect(await positionOf(X, call)).toBe('offset=x from 0');
  });
});

describe('a page number', () => {
  const PAGE = { page: integer, limit };
  const REQUIRED = { required: ['page'] };
  const inText =
    (footer) =>
    ({ x = 1 }) =>
      x < 1
        ? undefined
        : lines(
            slice((x - 1) * 5).map(({ title }) => `- ${title}`),
            '',
            footer(x),
          );

  cases([
    ['from 1', PAGE, from('page', pagesFrom(1)), 'page=page from 1'],
    ['from 1, that takes 0 for 1', PAGE, from('page', lenient(1)), 'page=page from 1'],
    ['from 0', PAGE, from('page', pagesFrom(0)), 'page=page from 0'],
    ['from 0, in a list of one', PAGE, from('page', pagesFrom(0), undefined, rows(1)), 'page=page from 0'],
    ['from 0, with no size', { page: integer }, from('page', pagesFrom(0)), 'page=page from 0'],
    ['from 0, and required', PAGE, from('page', pagesFrom(0)), 'page=page from 0', REQUIRED],
    ['from 1, and required', PAGE, from('page', pagesFrom(1)), 'page=page from 1', REQUIRED],
    ['from 1, required, that takes 0 for 1', PAGE, from('page', lenient(1)), 'page=page from 1', REQUIRED],
    [
      'from 1 as the schema says, that skips a page',
      { ...PAGE, page: { ...integer, minimum: 1 } },
      from('page', pagesFrom(0)),
      'page=page from 1',
    ],
    [
      'from 1 as the user says, that skips a page',
      PAGE,
      from('page', pagesFrom(0)),
      'page=page from 1',
      { paging: { firstPage: 1 } },
    ],
    ['that is ignored', PAGE, stuck(), 'page=page from 1'],
    ['that is always refused', PAGE, from('page', () => -1), 'page=page from 1'],
    ['under any name', X, from('x', pagesFrom(1)), 'page=x from 1'],
    ['under any name, from 0', X, from('x', pagesFrom(0)), 'page=x from 0'],
    [
      'under any name, with no size but a flag',
      { x: integer },
      from('x', pagesFrom(1), (_, hasMore) => ({ hasMore })),
      'page=x from 1',
    ],
    [
      'under any name, with no size but a total',
      { x: integer },
      from('x', pagesFrom(1), () => ({ total: 23 })),
      'page=x from 1',
    ],
    [
      'under any name, with a short second page that is the last',
      { x: integer },
      from('x', pagesFrom(1), () => ({ total: 7 }), rows(7)),
      'page=x from 1',
    ],
    [
      'under any name, with no size but a sentence',
      { x: integer },
      inText((x) => `More with x=${x + 1}`),
      'page=x from 1',
    ],
    [
      'under a name with "page" in it',
      { result_page: integer },
      from('result_page', pagesFrom(1)),
      'page=result_page from 1',
    ],
    ['is not a number that picks another list', { x: integer }, from('x', pagesFrom(1)), 'doubt'],
    [
      'is not a number whose total is that of its page',
      { x: integer },
      from('x', pagesFrom(1), () => ({ total: 5 })),
      'doubt',
    ],
    ['is not a number that no sentence tells', { x: integer }, inText(() => 'That is all.'), 'doubt'],
    [
      'is not a number whose first value is another page',
      { my_page: integer },
      ({ my_page: n }) => pageAt(0, 5, undefined, n === undefined ? ROWS : OTHERS.slice(5 * n)),
      'doubt',
    ],
    [
      'is not a number with a short page before the last',
      { my_page: integer },
      ({ my_page: n = 1 }) => pageAt((n - 1) * 5, n === 2 ? 2 : 5),
      'doubt',
    ],
  ]);
});

describe('a cursor', () => {
  const cursorIn = (name, field, all = ROWS) => from(name, startOf, cursorAs(field), all);
  const named = (name, schema = text) => ({ [name]: schema, limit });
  const EDGES = ROWS.map((node, n) => ({ cursor: `at-${n + 1}`, node }));

  cases([
    ['that is handed out, and is ignored', CURSOR, stuck(cursorAs('nextCursor')), 'cursor=cursor by nextCursor'],
    [
      'that is handed out, beside an offset that works',
      { ...OFFSET, ...CURSOR },
      byOffset(ROWS, cursorAs('nextCursor')),
      'cursor=cursor by nextCursor',
    ],
    ['that is handed out for "after"', named('after'), stuck(cursorAs('endCursor')), 'cursor=after by endCursor'],
    [
      'that is handed out for "after", beside an offset',
      { ...OFFSET, after: text },
      byOffset(ROWS, cursorAs('endCursor')),
      'offset=offset from 0',
    ],
    ['is not handed out for "before"', named('before'), stuck(cursorAs('endCursor'), rows(9)), 'none'],
    ['that is never given, beside an offset', { ...CURSOR, ...OFFSET }, byOffset(), 'offset=offset from 0'],
    ['under a name that may be an echo', CURSOR, cursorIn('cursor', 'cursor'), 'cursor=cursor by cursor'],
    ['under a name that may be an echo, and is ignored', CURSOR, stuck(cursorAs('cursor')), 'cursor=cursor by cursor'],
    [
      'under a name that may be an echo, and is none',
      CURSOR,
      from('cursor', startOf, (...at) => ({ next: 'soon', ...cursorAs('mark')(...at) })),
      'cursor=cursor by mark',
    ],
    ['under any field', CURSOR, cursorIn('cursor', 'mark'), 'cursor=cursor by mark'],
    ['under any field, for any argument', named('x'), cursorIn('x', 'mark'), 'cursor=x by mark'],
    [
      'under a usual field, for any argument',
      { q: text, x: text, limit },
      cursorIn('x', 'nextCursor'),
      'cursor=x by nextCursor',
    ],
    [
      'under any field, that skips an item',
      named('x'),
      from('x', (x) => startOf(x) + 1 || -1, cursorAs('mark')),
      'cursor=x by mark',
    ],
    [
      'under any field, that is ignored and the whole list lacks',
      CURSOR,
      stuck(cursorAs('mark')),
      'cursor=cursor by mark',
    ],
    [
      'under any field, that is ignored and comes again',
      CURSOR,
      stuck(cursorAs('mark'), rows(60)),
      'cursor=cursor by mark',
    ],
    [
      'is not a field that is new in each call',
      CURSOR,
      (args, n) => stuck(() => ({ mark: `m-${n}` }), rows(60))(args),
      'doubt',
    ],
    ['is not a field that the whole list has too', CURSOR, stuck((end) => ({ mark: `m-${end}` })), 'doubt'],
    ['is not any field of a tool with no size', { cursor: text }, stuck(() => ({ mark: 'm', hasMore: true })), 'doubt'],
    ['is not any field that any argument ignores', named('x'), stuck(cursorAs('mark')), 'none'],
    [
      'that is missing, where other fields are refused',
      CURSOR,
      from('cursor', () => -1, cursorAs('mark')),
      'cursor=cursor by nothing',
    ],
    [
      'in a string that is named offset',
      { offset: text, limit },
      cursorIn('offset', 'nextCursor'),
      'cursor=offset by nextCursor',
    ],
    ['that the user places', CURSOR, stuck(cursorAs('mark')), 'cursor=cursor by mark', { paging: { next: 'mark' } }],
    [
      'that the user places under a name that may be an echo',
      CURSOR,
      stuck(cursorAs('cursor')),
      'cursor=cursor by cursor',
      { paging: { next: 'cursor' } },
    ],
    [
      'that the user turns off',
      CURSOR,
      cursorIn('cursor', 'mark'),
      'cursor=cursor by nothing',
      { paging: { next: '' } },
    ],
    ['on each item', named('after'), from('after', startOf, undefined, EDGES), 'cursor=after by the last cursor'],
    [
      'on each item, that repeats it',
      CURSOR,
      from('cursor', (at) => startOf(at) - 1, undefined, EDGES),
      'cursor=cursor by the last cursor',
    ],
    ['that is the last id', named('since_id'), from('since_id', (id) => afterId(id)), 'cursor=since_id by the last id'],
    ['that is the last id, under any name', named('x'), from('x', (id) => afterId(id)), 'cursor=x by the last id'],
    [
      'that is the last id, with no size',
      { since_id: text },
      from('since_id', (id) => afterId(id)),
      'cursor=since_id by the last id',
    ],
    [
      'that is the id to start at',
      named('max_id'),
      from('max_id', (id) => indexOfId(id)),
      'cursor=max_id by the last id, inclusive',
    ],
    [
      'that is the last id, and repeats it without saying so',
      named('since_id'),
      from('since_id', (id) => indexOfId(id)),
      'cursor=since_id by the last id, inclusive',
    ],
    [
      'that is the last id, and says that it repeats it',
      named('since_id', described(text, 'Inclusive')),
      from('since_id', (id) => indexOfId(id)),
      'cursor=since_id by the last id, inclusive',
    ],
    [
      'that is the last id, under a name that might repeat it',
      named('max_id'),
      from('max_id', (id) => afterId(id)),
      'cursor=max_id by the last id',
    ],
    [
      'under any field, that repeats an item',
      CURSOR,
      from('cursor', (at) => startOf(at) - 1, cursorAs('mark')),
      'cursor=cursor by mark',
    ],
    [
      'is not a search that finds the id',
      named('x'),
      ({ x, limit: size }) => (x ? { items: ROWS.filter(({ id }) => String(id) === x) } : pageAt(0, size)),
      'none',
    ],
    [
      'is not a filter that answers any word alike',
      { x: text },
      ({ x }) => pageAt(0, 5, () => ({ total: 5 }), x ? OTHERS : ROWS),
      'none',
    ],
    [
      'with a likely name, that takes any word for the last id',
      { since_id: text },
      ({ since_id: id }) => pageAt(id ? 5 : 0),
      'cursor=since_id by the last id',
    ],
  ]);

  test('that repeats its item needs pages of two', async () => {
    const { sizes } = await decided(
      named('max_id'),
      from('max_id', (id) => indexOfId(id)),
    );
    expect(sizes.smallest).toBe(2);
  });

  test('that works ends the trials', async () => {
    const { calls } = await decided(
      { ...CURSOR, x: integer },
      from('cursor', startOf, (...at) => ({ ...cursorAs('mark')(...at), other: `o-${at[0]}` })),
    );
    expect(calls.filter((args) => args.cursor)).toEqual([{ cursor: 'at-3', limit: 3 }]);
  });

  test('that is handed out is sent once, and nothing else in its place', async () => {
    const { calls } = await decided(
      CURSOR,
      byCursor(ROWS, (...at) => ({ ...cursorAs('nextCursor')(...at), other: `o-${at[0]}` })),
    );
    expect(calls.filter((args) => args.cursor)).toEqual([{ cursor: 'at-3', limit: 3 }]);
  });
});

describe('a fault does not explain itself away', () => {
  const BOTH = { ...OFFSET, page: integer };

  cases([
    ['a rival that holds displaces a name', BOTH, from('page', pagesFrom(1)), 'page=page from 1'],
    [
      'no rival displaces an offset that is handed out',
      BOTH,
      from('page', pagesFrom(1), (end) => ({ nextOffset: end })),
      'offset=offset from 0',
    ],
    [
      'no rival displaces an offset that a sentence tells',
      BOTH,
      from('page', pagesFrom(1), (end) => ({ note: `Use offset=${end} for more` })),
      'offset=offset from 0',
    ],
    [
      'no rival displaces the user’s',
      BOTH,
      from('page', pagesFrom(1)),
      'offset=offset from 0',
      { paging: { offset: 'offset' } },
    ],
    [
      'the user’s stays with nothing else to say for it',
      { x: integer },
      stuck(),
      'offset=x from 0',
      { paging: { offset: 'x' } },
    ],
    [
      'a likely name that is handed out must still work',
      { start: integer, limit },
      stuck((end) => ({ nextStart: end }), rows(9)),
      'none',
    ],
    [
      'a sure name goes before a likely one that works too',
      { start: integer, ...OFFSET },
      (args) => pageAt(args.start ?? args.offset, args.limit),
      'offset=offset from 0',
    ],
    [
      'a token goes before a free number',
      { x: integer, bookmark: text, limit },
      (args) => pageAt(args.x ?? startOf(args.bookmark), args.limit, cursorAs('nextCursor')),
      'cursor=bookmark by nextCursor',
    ],
    [
      'a token goes before a likely offset',
      { start: integer, bookmark: text, limit },
      (args) => pageAt(args.start ?? startOf(args.bookmark), args.limit, cursorAs('nextCursor')),
      'cursor=bookmark by nextCursor',
    ],
    [
      'a likely offset goes before a key',
      { since_id: integer, start: integer, limit },
      (args) => pageAt(args.start ?? afterId(args.since_id), args.limit),
      'offset=start from 0',
    ],
    [
      'digits in a string are an offset',
      { offset: text, limit },
      from('offset', Number, (end) => ({ next: String(end) })),
      'offset=offset from 0',
    ],
  ]);
});

describe('a name alone accuses nobody', () => {
  const [offset, cursor] = [{ offset: integer }, { cursor: text }];

  cases([
    ['an offset that does nothing', offset, stuck(), 'doubt'],
    ['with a total', offset, stuck(() => ({ total: 23 })), 'offset=offset from 0'],
    ['with a flag', offset, stuck(() => ({ hasMore: false })), 'offset=offset from 0'],
    ['with a next offset that is empty', offset, stuck(() => ({ nextOffset: null })), 'offset=offset from 0'],
    ['with a description of the tool', offset, stuck(), 'offset=offset from 0', { description: 'Ten on each page' }],
    ['with a description of its own', { offset: described(integer, 'Rows to skip') }, stuck(), 'offset=offset from 0'],
    ['an offset that is refused', offset, from('offset', () => -1), 'offset=offset from 0'],
    ['an offset that gives nothing', offset, from('offset', () => 23), 'offset=offset from 0'],
    ['an offset that one item cannot test', offset, byOffset(rows(1)), 'offset=offset from 0'],
    ['a cursor that takes any word', cursor, stuck(), 'doubt'],
    ['a cursor that refuses a word', cursor, from('cursor', () => -1), 'cursor=cursor by nothing'],
    ['an offset beside a size that was only guessed', { ...offset, n: integer }, ({ n }) => pageAt(0, n), 'doubt'],
    [
      'a cursor beside a size that was only guessed',
      { ...cursor, n: integer },
      ({ n }) => pageAt(0, n),
      'cursor=cursor by nothing',
    ],
  ]);
});
