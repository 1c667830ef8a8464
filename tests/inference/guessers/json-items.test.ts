import { describe, expect, test } from 'vitest';
import { guessJsonItems, tellingSizes } from '../../../harness/inference/guessers/json-items.js';
import { sampleOf, times, toolWith } from '../support.js';

/** Objects that no other array refers to. Those of one `key` have the same fields. */
const some = (length, key = 'id', tag = key) => times(length, (n) => ({ [key]: `${tag}${n}` }));

function placesIn(samples, name = 'search') {
  return guessJsonItems(toolWith({}, { name }), samples).map(({ paths, isEachSized }) => {
    return `${paths.map((path) => path.join('.'))}${isEachSized ? ' each' : ''}`;
  });
}
/** The first page at each size. */
const pages = (make, sizes = [3, 10]) => sizes.map((size) => sampleOf(make(size), size));

describe('with a size to count by, the items are', () => {
  const pick = (size, short, long) => (size === 3 ? short : long);

  test.each([
    ['the array that grows, whatever the names', (n) => ({ items: some(3, 'a'), tags: some(n) }), ['tags']],
    ['the one that is as long as the size', (n) => ({ items: some(pick(n, 2, 4), 'a'), b: some(n) }), ['b']],
    ['not one that is longer', (n) => ({ items: some(pick(n, 4, 10), 'a'), b: some(pick(n, 3, 8)) }), ['b']],
    ['one that grows, though it is always too long', (n) => ({ a: some(n + 1) }), ['a']],
    [
      'the better named, if none is ever as long',
      (n) => ({ items: some(n + 1, 'a'), b: times(n - 1, String) }),
      ['items'],
    ],
    ['two that fill the page together', (n) => ({ a: some(pick(n, 1, 4), 'a'), b: some(pick(n, 2, 6), 'b') }), ['a,b']],
    [
      'one that grows with a sibling that is full',
      (n) => ({ dirs: some(2, 'id', 'd'), files: some(n - 2), other: some(1, 'x') }),
      ['dirs,files'],
    ],
    [
      'two that grow, less a sibling that is not counted',
      (n) => ({ pinned: some(2, 'id', 'p'), a: some(pick(n, 1, 4)), b: some(pick(n, 2, 6), 'b') }),
      ['a,b'],
    ],
    ['two that each take the size', (n) => ({ a: some(n, 'a'), b: some(Math.min(n, 6), 'b') }), ['a,b each']],
    ['not words that take the size beside them', (n) => ({ a: some(n, 'a'), b: times(Math.min(n, 6), String) }), ['a']],
    ['not a side table that takes the size', (n) => ({ a: some(n, 'by', 'id'), users: some(Math.min(n, 6)) }), ['a']],
    ['the first of two renderings', (n) => ({ a: some(n, 'a'), b: some(n, 'b') }), ['a']],
    ['the rendering with a usual name', (n) => ({ a: some(n, 'a'), nodes: some(n, 'b') }), ['nodes']],
    ['the rendering as objects', (n) => ({ items: times(n, String), b: some(n) }), ['b']],
    [
      'the outer array, where each item has one of its own',
      (n) => ({ a: times(n, () => ({ items: some(1) })) }),
      ['a'],
    ],
    [
      'the inner arrays, where the size counts those',
      (n) => ({ days: times(pick(n, 1, 2), (day) => ({ day, logs: some(pick(n, 3, 5)) })) }),
      ['days.*.logs'],
    ],
    [
      'the values of a keyed object',
      (n) => ({ byId: Object.fromEntries(times(n, (k) => [`k${k}`, { k }])), n }),
      ['byId.*'],
    ],
    [
      'a tie, where two grow and neither is counted',
      (n) => ({ a: some(pick(n, 1, 2), 'a'), b: some(pick(n, 1, 3), 'b') }),
      ['a', 'b'],
    ],
    ['in no array, where only a text grows', (n) => ({ a: some(2), body: 'word '.repeat(2 * n) }), []],
    ['a short list beside an echo of the size', (n) => ({ a: some(2), echo: 'x'.repeat(pick(n, 0, 40)) }), ['a']],
  ])('%s', (_name, make, places) => {
    expect(placesIn(pages(make))).toEqual(places);
  });

  test('counted also where the size of one page is not known', () => {
    const page = (a, b, size) => sampleOf({ a: some(a, 'a'), b: some(b, 'b') }, size);
    expect(placesIn([page(3, 3, 3), page(5, 5, undefined), page(10, 6, 10)])).toEqual(['a,b each']);
  });
});

describe('with no size, the items are', () => {
  const group = (inner) => [{ day: 'Mon', ...inner }];

  test.each([
    ['the only array', { a: [] }, ['a']],
    ['the whole result', some(2), ['']],
    ['objects before words', { items: ['x'], b: some(1) }, ['b']],
    ['words before nothing', { items: [], b: ['x'] }, ['b']],
    ['under a usual name', { a: some(1, 'a'), results: some(1) }, ['results']],
    ['a tie between two others', { a: some(1, 'a'), b: some(1, 'b') }, ['a', 'b']],
    ['not warnings', { warnings: some(1, 'a'), b: [] }, ['b']],
    [
      'under a name that only ends or begins like those',
      { footnotes: some(1, 'a'), tagsets: some(1, 'b') },
      ['footnotes', 'tagsets'],
    ],
    ['notes, if they are objects and alone', { notes: some(1) }, ['notes']],
    ['not tags that are words', { tags: ['x'] }, []],
    ['not a side table', { data: some(2), posts: some(2, 'by', 'id').map((post, n) => ({ n, ...post })) }, ['posts']],
    ['either of two that refer to each other', { a: some(2), b: some(2) }, ['a', 'b']],
    ['an array before a keyed object', { a: some(1), items: { k1: { n: 1 } }, none: [] }, ['a']],
    ['a keyed object before an empty array', { a: [], m: { k1: { n: 1 } } }, ['m.*']],
    [
      'groups, or their first members',
      { days: group({ logs: some(1), more: some(1) }), none: [] },
      ['days', 'days.*.logs'],
    ],
    ['not the members of one of two rivals', { days: group({ logs: some(1) }), b: some(1, 'b') }, ['days', 'b']],
  ])('%s', (_name, data, places) => {
    expect(placesIn([sampleOf(data), sampleOf(data)])).toEqual(places);
  });

  test('the tags of a tool that is named after them', () => {
    expect(placesIn([sampleOf({ tags: ['x'] })], 'tag_list')).toEqual(['tags']);
    expect(placesIn([sampleOf({ tags: ['x'] })], 'list')).toEqual([]);
  });

  test('not doubted for a text that grows by itself', () => {
    expect(placesIn([sampleOf({ a: [] }), sampleOf({ a: [], log: 'x'.repeat(50) })])).toEqual(['a']);
  });
});

test.each([
  ['one array grows', (n) => ({ a: times(n, () => ({ tags: [1] })), b: some(2) }), []],
  ['two grow', (n) => ({ a: some(n), b: some(n - 2) }), [11, 9]],
  ['four grow', (n) => ({ a: some(n), b: some(n - 1), c: some(n - 2), d: some(n - 3) }), [11, 10, 9]],
])('the sizes that tell where %s', (_name, make, sizes) => {
  expect(tellingSizes(toolWith({}), pages(make))).toEqual(sizes);
});
