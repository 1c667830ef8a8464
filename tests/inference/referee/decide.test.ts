import { describe, expect, test } from 'vitest';
import { wayOnOf } from '../../../harness/inference/referee/first-reading.js';
import { integer, rows, sampleOf, text, times } from '../support.js';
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
  said,
  slice,
  startOf,
} from './support.js';

test('a plain tool is decided by its first page at four sizes, and one second page', async () => {
  const { said, calls, sizes, hasEqualItems, isEmpty, orders } = await decided(CURSOR, byCursor());
  expect(said).toBe('cursor=cursor size=limit items=items id=id next=nextCursor');
  expect(calls).toEqual([{}, { limit: 3 }, { limit: 50 }, { cursor: 'at-3', limit: 3 }, { limit: 24 }]);
  expect(sizes).toEqual({ smallest: 1, largest: 50, usual: 5, optional: true, isWalkedAtDefault: true });
  expect({ hasEqualItems, isEmpty, orders }).toEqual({ hasEqualItems: false, isEmpty: false, orders: [] });
});

test('an empty list has a model, and is called empty', async () => {
  expect(await decided(OFFSET, byOffset([]))).toMatchObject({
    isEmpty: true,
    said: 'offset=offset size=limit items=items; the result is empty',
  });
});

describe('a required cursor', () => {
  const starting = (first) => (args) => (args.cursor === first ? byCursor()({ limit: args.limit }) : byCursor()(args));

  test.each([
    ['cursor', text, '', undefined],
    ['cursor', { type: ['string', 'null'] }, null, undefined],
    ['cursor', { type: ['string', 'null'] }, '', ''],
    ['cursor', text, null, null],
    ['after', text, '', ''],
  ])('%s, %j, starts as %j', async (name, schema, first, chosen) => {
    const call = ({ [name]: cursor, limit: size }) =>
      cursor === undefined ? undefined : starting(first)({ cursor, limit: size });
    const { model } = await decided({ [name]: schema, limit }, call, { required: [name] });
    expect(model.position).toMatchObject({ name, style: 'cursor', first: chosen });
  });

  test('that starts as none of these is a doubt', async () => {
    const { said, calls } = await decided(CURSOR, () => undefined, { required: ['cursor'] });
    expect([said, calls]).toEqual([expect.stringContaining('On the first call'), [{ cursor: '' }, { cursor: null }]]);
  });

  test.each([
    ['an optional cursor', CURSOR, []],
    ['a required offset', OFFSET, ['offset']],
  ])('is not what %s is', async (_name, properties, required) => {
    expect((await decided(properties, () => undefined, { required })).calls).toHaveLength(1);
  });
});

describe('where the ids are 1, 2, 3', () => {
  const DENSE = times(23, (n) => ({ id: n + 1, title: `Row ${n + 1}` }));
  const SORTED = { from: integer, limit, order: { enum: ['asc', 'desc'], default: 'asc' } };
  const inOrder = (order) => (order === 'desc' ? DENSE.toReversed() : DENSE);
  const keyed = ({ from, limit: size, order }) =>
    pageAt(afterId(from || undefined, inOrder(order)), size, undefined, inOrder(order));
  const counted = ({ from, limit: size, order }) => pageAt(from, size, undefined, inOrder(order));

  test('another order tells the last id from an offset', async () => {
    const { from, ...others } = SORTED;
    const as = (call) => said({ x: from, ...others }, ({ x, ...args }) => call({ from: x, ...args }));
    expect(await as(keyed)).toBe('cursor=x size=limit items=items id=id next=items.-1.id');
    expect(await as(counted)).toBe('offset=x size=limit items=items id=id');
  });

  test.each([
    ['is refused', (args) => (args.order ? undefined : counted(args))],
    ['changes nothing', (args) => counted({ ...args, order: 'asc' })],
  ])('an order that %s is not paged', async (_name, call) => {
    const { said, calls } = await decided(SORTED, call);
    expect(said).toBe('offset=from size=limit items=items id=id');
    expect(calls.filter((args) => args.order && args.from)).toEqual([]);
  });

  test.each([
    ['a sure name', { offset: integer }, byOffset(DENSE)],
    ['a page number', { p: integer }, ({ p = 1, limit: size = 5 }) => pageAt((p - 1) * size, size, undefined, DENSE)],
    [
      'ids of which one is out of line',
      { from: integer },
      (args) => pageAt(args.from, args.limit, undefined, DENSE.with(20, { id: 99 })),
    ],
  ])('%s needs no other order', async (_name, position, call) => {
    const { calls, model } = await decided({ ...position, limit, order: SORTED.order }, call);
    expect([model.position.path, calls.filter((args) => args.order)]).toEqual([Object.keys(position), []]);
  });
});

describe('pages that run back in time', () => {
  const tail = (end, size = 5) => (end < 0 ? undefined : { items: ROWS.slice(Math.max(0, end - size), end) });
  const fromEnd = ({ offset = 0, limit: size }) => tail(Math.max(0, 23 - offset), size);

  test('go on before their first item', async () => {
    const call = ({ before_id: id, limit: size }) => tail(id === undefined ? 23 : indexOfId(id), size);
    const expected = 'items=items id=id next=items.0.id; pages run backward';
    expect(await said({ before_id: integer, limit }, call)).toBe(`cursor=before_id size=limit ${expected}`);
  });

  test('are seen to with no size, where only the first item leads on', async () => {
    const call = ({ before_id: id }) => tail(id === undefined ? 23 : indexOfId(id));
    expect(await said({ before_id: integer }, call)).toBe(
      'cursor=before_id items=items id=id next=items.0.id; pages run backward',
    );
  });

  test.each(['The latest entries', ''])('are seen to by an offset, whether or not it says %j', async (description) => {
    expect((await decided(OFFSET, fromEnd, { description })).model.isReversed).toBe(true);
  });

  test.each([
    ['is the whole list', byCursor(rows(1))],
    ['is empty', ({ limit: size = 5 }) => pageAt(0, size < 4 ? 0 : size, () => ({ nextCursor: 'a' }))],
    ['is from its middle', ({ limit: size = 5 }) => pageAt(size < 4 ? 7 : 0, size, () => ({ nextCursor: 'a' }))],
  ])('are not seen where the short page %s', async (_name, call) => {
    expect((await decided(CURSOR, call)).model.isReversed).toBe(false);
  });
});

describe('the size of a walk', () => {
  const sized = (schema) => ({ ...OFFSET, limit: { ...integer, maximum: 50, ...schema } });
  const allByDefault = (more) => (args) => byOffset(ROWS, more)({ limit: 23, ...args });
  const total = (length) => () => ({ total: length });
  const alone =
    (length, byDefault = 5) =>
    (args) =>
      pageAt(0, args.limit ?? byDefault, undefined, rows(length));

  test.each([
    ['is the tool’s own for a few pages', OFFSET, byOffset(), {}, undefined],
    ['is the user’s', OFFSET, byOffset(), { args: { limit: 7 } }, 7],
    ['is a third of a list that fits one page', sized(), allByDefault(), {}, 8],
    ['is one that the schema lists', sized({ enum: [10, 50] }), allByDefault(), {}, 10],
    [
      'is the tool’s own if that page says that there is more',
      sized(),
      allByDefault(() => ({ hasMore: true })),
      {},
      undefined,
    ],
    [
      'is the tool’s own if that page names the next',
      sized(),
      allByDefault((end) => ({ nextOffset: end })),
      {},
      undefined,
    ],
    ['is a quarter of a long total', OFFSET, byOffset(rows(120), total(120)), {}, 30],
    ['is the largest for a list of unknown length', OFFSET, byOffset(rows(120)), {}, 50],
    [
      'is a quarter if the largest page is full and the last',
      OFFSET,
      byOffset(rows(50), (_, hasMore) => ({ hasMore })),
      {},
      13,
    ],
    ['is a quarter if the largest page names no next', CURSOR, byCursor(rows(50)), {}, 13],
    ['is always sent if it is required', OFFSET, byOffset(), { required: ['limit'] }, 5],
    ['is the largest with no position', { limit }, alone(23), {}, 50],
    ['is beyond the usual cap with no position and no maximum', { limit: integer }, alone(120), {}, 1000],
    ['is the usual cap where that holds everything', { limit: integer }, alone(99), {}, 100],
    ['is the tool’s own with no position, if that is the largest', { limit }, alone(60, 50), {}, undefined],
    ['is the user’s where no size was settled', { offset: integer }, byOffset(), {}, undefined],
  ])('%s', async (_name, properties, call, options, walkSize) => {
    const decision = await decided(properties, call, options);
    expect([decision.model !== undefined, decision.walkSize]).toEqual([true, walkSize]);
  });

  test('is a third also where the last item always gives a next position', async () => {
    const call = (args) => pageAt(afterId(args.since_id), args.limit ?? 23);
    expect((await decided({ since_id: integer, limit: integer }, call)).walkSize).toBe(8);
  });

  test.each([
    [
      'a default that only the result shows',
      sized({ minimum: 2 }),
      {},
      { smallest: 2, largest: 50, usual: 5, optional: true },
    ],
    ['a stated default', sized({ default: 9 }), {}, { usual: 9 }],
    ['the user’s', OFFSET, { args: { limit: 7 } }, { usual: 7, isWalkedAtDefault: true }],
    ['a required one', OFFSET, { required: ['limit'] }, { optional: false, isWalkedAtDefault: false }],
    ['no maximum', { offset: integer, limit: integer }, {}, { largest: 100 }],
  ])('has its range from %s', async (_name, properties, options, sizes) => {
    expect(
      (await decided(properties, byOffset(rows(properties.limit === integer ? 120 : 23)), options)).sizes,
    ).toMatchObject(sizes);
  });

  test('has no range where the tool takes none, or refuses every one', async () => {
    expect((await decided({ offset: integer }, byOffset(), { args: { limit: 5 } })).sizes).toBeUndefined();
    const refusing = (args) => (args.limit ? undefined : byCursor()(args));
    expect(await decided({ cursor: text, limit: integer }, refusing)).not.toHaveProperty('sizes');
  });
});

describe('equal items are natural', () => {
  const words = (length, twin) => times(length, (n) => `word ${n === twin ? 0 : n}`);
  const under = (field, all) => (args) => ({ a: { [field]: slice(args.offset, args.limit, all) } });
  const file = ({ offset = 0, limit: size = 5 }) => {
    const part = slice(offset, size, words(23));
    return lines(`[Reading ${part.length} lines from line ${offset} (total: 23 lines)]`, '', part);
  };

  test.each([
    ['not among words that all differ', under('items', words(23)), {}, false],
    ['where a long page has some', under('items', words(23, 20)), {}, true],
    ['among lines', under('log_lines', words(23)), {}, true],
    ['not under a name that only begins so', under('linesmen', words(23)), {}, false],
    ['not where they have an id', under('lines', ROWS), {}, false],
    ['not where the user’s pattern is their id', under('lines', words(23)), { paging: { id: '(\\d+)' } }, false],
    ['in a file', file, {}, true],
    [
      'not in a list as text',
      (args) => lines(slice(args.offset, args.limit, words(23)).map((word) => `- ${word}`)),
      {},
      false,
    ],
  ])('%s', async (_name, call, options, hasEqualItems) => {
    expect((await decided(OFFSET, call, options)).hasEqualItems).toBe(hasEqualItems);
  });
});

test('a list of two shows its cursor only at a size of one', async () => {
  const long = rows(2).map((row) => ({ ...row, body: 'x'.repeat(99) }));
  const noisy = ({ cursor, limit: size = 5 }) =>
    pageAt(
      startOf(cursor),
      size,
      (...at) => ({ ...cursorAs('nextCursor')(...at), pad: size > 5 ? 'x '.repeat(18) : '' }),
      long,
    );
  expect(await said(CURSOR, noisy)).toContain('next=nextCursor');
});

test('a flag that marks the last page is read as its opposite', async () => {
  const call = byOffset(ROWS, (_, goesOn) => ({ isLast: !goesOn }));
  const { model } = await decided(OFFSET, call);
  const hasMoreAt = (offset) => wayOnOf(model, sampleOf(call({ offset }))).hasMore;
  expect([hasMoreAt(0), hasMoreAt(20)]).toEqual([true, false]);
});

test.each([
  [100, 25],
  [101, 100],
])(
  'a list of %i items that tells nothing of its end is walked at size %i, and so in several pages',
  async (length, walkSize) => {
    const call = ({ offset, limit: size }) => pageAt(offset, size, undefined, rows(length));
    expect(await decided({ offset: integer, limit: integer }, call)).toMatchObject({ walkSize });
  },
);
