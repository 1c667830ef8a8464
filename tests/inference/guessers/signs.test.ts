import { describe, expect, test } from 'vitest';
import { chunksForm } from '../../../harness/inference/forms/chunks.js';
import { functionForm } from '../../../harness/inference/forms/function.js';
import { guessNext, guessSigns } from '../../../harness/inference/guessers/signs.js';
import { fieldsOf } from '../../../harness/schema/document.js';
import { jsonAt, positionOf, rows, samplesOf, toolWith } from '../support.js';

const POSITIONS = {
  cursor: positionOf('from_here', 'cursor'),
  offset: positionOf('at', 'offset'),
  page: positionOf('page', 'page'),
};
const at = (place) => ({ path: place.split('.') });

/** The signs of a list of 7 items, whose short and whole page have these fields beside them. */
function signsOf(short, long = short, options = {}) {
  const { style = 'cursor', position = POSITIONS[style], layout = jsonAt('books'), isWhole = true, ...rest } = options;
  const samples = samplesOf({ books: rows(3), ...short }, { books: rows(7), ...long });
  return guessSigns(toolWith({}, rest), { position, layout, isReversed: false }, samples, isWhole);
}

describe('the next position', () => {
  const LINK = '/books?cursor=a';

  test.each([
    ['cursor', [{ meta: { next_cursor: 'a' } }], 'meta.next_cursor handed out'],
    ['cursor', [{ nextCursor: 0 }], 'nextCursor handed out'],
    ['cursor', [{ next_from_here: 'a' }], 'next_from_here handed out'],
    ['cursor', [{ cursor: 'a', nextCursor: 'b' }], 'nextCursor handed out'],
    ['cursor', [{ cursor: 'a' }], 'cursor name'],
    ['cursor', [{ fromHere: 'a' }], 'fromHere name'],
    ['cursor', [{ cursor: null }], undefined],
    ['cursor', [{ nextCursor: null }], 'nextCursor likely'],
    ['cursor', [{ nextCursor: '' }], 'nextCursor likely'],
    ['cursor', [{ nextCursor: true }], undefined],
    ['cursor', [{ next: LINK }], 'next handed out'],
    ['cursor', [{ _links: { self: { href: '/books?a=1' }, next: { href: LINK } } }], '_links.next.href handed out'],
    ['cursor', [{ nextUrl: 'soon' }], undefined],
    ['cursor', [{}, { nextCursor: 'a' }], 'nextCursor handed out'],
    ['cursor', [{ nextCursor: 'a', endCursor: 'a' }], 'nextCursor handed out'],
    ['cursor', [{ nextCursor: 'a', endCursor: 'b' }], undefined],
    ['offset', [{ nextOffset: 3 }], 'nextOffset handed out'],
    ['offset', [{ nextOffset: -1 }], 'nextOffset handed out'],
    ['offset', [{ nextOffset: '3' }], 'nextOffset handed out'],
    ['offset', [{ nextOffset: 'soon' }], undefined],
    ['offset', [{ at: 3 }], undefined],
    ['page', [{ nextPage: 2 }], 'nextPage handed out'],
    ['page', [{ nextPage: 'soon' }], undefined],
    ['none', [{ nextCursor: 'a' }], 'nextCursor handed out'],
    ['none', [{ next: 'a' }], undefined],
    ['none', [{ nextCursor: null }], undefined],
  ])('by %s in %j is %s', (style, pages, expected) => {
    const guess = guessNext(
      { position: POSITIONS[style] },
      pages.map((page) => fieldsOf(page)),
    );
    expect(guess && `${guess.value.path.join('.')} ${guess.basis}`).toBe(expected);
  });

  test('is where the position has its source', () => {
    const position = { ...POSITIONS.cursor, source: at('mark') };
    expect(signsOf({ nextCursor: 'a' }, {}, { position }).next).toEqual(at('mark'));
  });

  test('may be known only from the output schema', () => {
    expect(signsOf({}, {}, { outputSchema: { properties: { nextCursor: {} } } }).next).toEqual(at('nextCursor'));
  });

  test('is not looked for within the items', () => {
    expect(signsOf({ byId: { a: { nextCursor: 'a' } } }, {}, { layout: jsonAt('byId.*') }).next).toBeUndefined();
  });

  test.each([
    ['nothing', {}, {}, false],
    ['a field', { nextCursor: 'a' }, {}, true],
    ['a sentence', { note: 'Go on with cursor "a1".' }, {}, true],
    ['a sentence that is turned off', { note: 'Go on with cursor "a1".' }, { paging: { next: '' } }, false],
    [
      'a function',
      { on: 'a' },
      { layout: functionForm(({ content }) => ({ items: [], next: JSON.parse(content[0].text).on })) },
      true,
    ],
  ])('is stated by %s', (_name, short, options, statesNext) => {
    expect(signsOf(short, {}, options).statesNext).toBe(statesNext);
  });
});

describe('the flag', () => {
  const more = (place) => ({ ...at(place), isInverted: false });
  const last = (place) => ({ ...at(place), isInverted: true });

  test.each([
    [{ hasMore: true }, { hasMore: true }, more('hasMore')],
    [{ hasMore: null }, {}, more('hasMore')],
    [{ hasMore: 'maybe' }, {}, undefined],
    [{ isLast: false }, { isLast: true }, last('isLast')],
    [{}, { page: { is_last: true } }, last('page.is_last')],
    [{ note: 'so has_more: true' }, {}, { label: 'has_more', isInverted: false }],
    [{}, { note: 'so eof=true' }, { label: 'eof', isInverted: true }],
    [{ truncated: true }, { truncated: false }, more('truncated')],
    [{ done: false, fast: true }, { done: true, fast: false }, last('done')],
    [{ truncated: true }, { truncated: true }, undefined],
    [{ truncated: 1 }, { truncated: false }, undefined],
    [{ done: true }, { done: false }, undefined],
    [{ weiter: true, nextCursor: 'a' }, { weiter: false, nextCursor: 'b' }, more('weiter')],
    [{ fertig: false, nextCursor: 'a' }, { fertig: true, nextCursor: 'b' }, last('fertig')],
    [{ weiter: true, nextCursor: 'a' }, { weiter: false }, undefined],
    [{ weiter: true }, { weiter: false }, undefined],
    [{ a: true, b: true, nextCursor: 'a' }, { a: false, b: false, nextCursor: 'b' }, undefined],
  ])('of %j and then %j is %j', (short, long, flag) => {
    expect(signsOf(short, long).hasMore).toEqual(flag);
  });

  test.each([{ isWhole: false }, { style: 'none' }])('needs a sure name where %j', (options) => {
    expect(signsOf({ truncated: true }, { truncated: false }, options).hasMore).toBeUndefined();
  });

  test('that the user names is inverted by its name', () => {
    expect(signsOf({ done: false }, {}, { paging: { hasMore: 'done' } }).hasMore).toEqual(last('done'));
  });
});

describe('the total', () => {
  const BYTES = chunksForm(['blob']);

  test.each([
    [{ total: 9 }, {}, 'total'],
    [{ total: '1,200' }, {}, 'total'],
    [{ total: null }, {}, 'total'],
    [{ total: 'many' }, {}, undefined],
    [{ totalBooks: 9 }, {}, 'totalBooks'],
    [{ totalBooks: 9 }, { layout: jsonAt('a.b.books') }, 'totalBooks'],
    [{ totalBooks: 9 }, { layout: jsonAt('books', 'films') }, undefined],
    [{ pagination: { total: 9 } }, {}, 'pagination.total'],
    [{ a: { meta: { total: 9 } } }, {}, 'a.meta.total'],
    [{ price: { total: 9 } }, {}, undefined],
    [{ a: { b: { total: 9 } } }, { layout: jsonAt('a.b.books') }, 'a.b.total'],
    [{ total: 9 }, { layout: jsonAt('a.b.books') }, 'total'],
    [{ totalSize: 7 }, {}, 'totalSize'],
    [{ totalSize: 9 }, {}, 'totalSize'],
    [{ totalSize: 9000 }, {}, undefined],
    [{ totalLength: 7 }, { isWhole: false }, undefined],
    [{ numFound: 9, numFoundExact: false }, {}, undefined],
    [{ totalSize: null }, { isWhole: false }, undefined],
    [{ total: 9, totalCount: 7 }, {}, 'totalCount'],
    [{ total: 9, totalCount: 8 }, {}, undefined],
    [{ numFound: 9 }, {}, 'numFound'],
    [{ count: 9 }, {}, 'count'],
    [{ count: 3 }, {}, undefined],
    [{ unread: 9 }, {}, undefined],
    [{ hits: { total: { value: 9, relation: 'eq' } } }, {}, 'hits.total.value'],
    [{ hits: { total: { value: 9, relation: 'gte' } } }, {}, undefined],
    [{ totalBytes: 9 }, {}, undefined],
    [{ totalBytes: 9 }, { layout: BYTES }, 'totalBytes'],
    [{ totalBytes: 9 }, { layout: chunksForm(['blob'], { head: '', tails: [''] }) }, undefined],
  ])('of %j, with %j, is %s', (fields, options, place) => {
    expect(signsOf(fields, fields, options).total).toEqual(place && at(place));
  });

  test.each([
    [{ size: 3, totalSize: 9000 }, { size: 7, totalSize: 9000 }, 'totalSize'],
    [{ size: 300, totalSize: 9000 }, { size: 700, totalSize: 9000 }, undefined],
    [{ totalSize: 90 }, { totalSize: 90, books: rows(7).map((row) => ({ ...row, size: 9 })) }, undefined],
    [{ count: 7 }, { count: 7, books: rows(3) }, 'count'],
    [{ count: 6 }, { count: 6, books: rows(3) }, undefined],
    [{ count: 3 }, { count: 7 }, undefined],
    [{ count: 4 }, { count: 50 }, undefined],
  ])('of %j on a short page and %j on a long one is %s', (short, long, place) => {
    expect(signsOf(short, long).total).toEqual(place && at(place));
  });
});

test('a count of pages is a sign only for page numbers', () => {
  const countBy = (style) => signsOf({ totalPages: 3 }, {}, { style }).pageCount;
  expect([countBy('page'), countBy('offset')]).toEqual([at('totalPages'), undefined]);
});

test('the user’s settings are a path, a pattern or off', () => {
  const fields = { nextCursor: 'a', hasMore: true, total: 7, '@odata.next': 'b' };
  expect(signsOf(fields, fields, { paging: { next: '@odata.next', total: 'of (\\d+)', hasMore: '' } })).toMatchObject({
    next: { path: ['@odata.next'] },
    total: { pattern: 'of (\\d+)' },
    hasMore: undefined,
    ignored: ['hasMore'],
  });
});

test('a Link header has the next position, and is no cursor itself', () => {
  const header = '</books?cursor=a>; rel="next"';
  expect(signsOf({ link: header }).next).toEqual(at('link'));
  expect(signsOf({ nextCursor: header, cursor: 'a' }).next).toEqual(at('cursor'));
});

test.each([
  'total is counted before permission filtering.',
  'total is the price in USD.',
  'The total count of hits is only an estimate.',
  'At the end, the same opaque cursor comes back.',
  'Stop at an empty page.',
])('the description "%s" changes no sign', (description) => {
  const fields = { total: 9, nextCursor: 'a' };
  const outputSchema = { properties: { total: { description } } };
  expect(signsOf(fields, fields, { description, outputSchema })).toEqual({ ...signsOf(fields), total: at('total') });
});

test.each([
  [{ total: 612 }, undefined],
  [{ total: 7 }, 'total'],
  [{ totalCount: 612 }, 'totalCount'],
  [{ meta: { total: 612 } }, 'meta.total'],
])('beside a currency, the total of %j is %s', (fields, place) => {
  expect(signsOf({ ...fields, currency: 'EUR' }).total).toEqual(place && at(place));
});

test.each([
  [{ total_is_estimate: true }, undefined],
  [{ total_is_estimate: false }, 'total'],
  [{ estimate: 'soon' }, 'total'],
  [{ totalIsExact: false }, undefined],
  [{ totalIsExact: true }, 'total'],
  [{ exactMatch: false }, 'total'],
])('an estimate is no total: beside %j, it is %s', (beside, place) => {
  const fields = { total: 9, ...beside };
  expect(signsOf(fields).total).toEqual(place && at(place));
});

test.each([
  [[20, 30], 50, undefined],
  [[20, 30], 51, 'total'],
  [[50], 50, 'total'],
])('the sum of a column is no total: of the prices %j, %i is %s', (prices, total, place) => {
  const fields = { books: prices.map((price) => ({ title: 'A book', price })), total };
  expect(signsOf(fields).total).toEqual(place && at(place));
});
