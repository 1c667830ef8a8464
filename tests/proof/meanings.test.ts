import { expect, test } from 'vitest';
import { meaningsIn } from '../../harness/proof/meanings.js';
import { call, item, page, rows, wireOf } from './support.js';

const named = (meanings) => [...new Set(meanings.map(({ unit, origin, field }) => `${unit} ${origin ?? field}`))];

/** `landings` are the pages of three that each position gave. */
function meaningsOf(name, landings, { rule = {}, first = ['abcdefghi', 'abc'] } = {}) {
  const calls = [
    ...first.map((letters) => page({ limit: letters.length }, letters)),
    ...Object.entries(landings).map(([position, letters]) => page({ [name]: position, limit: 3 }, letters)),
  ];
  return meaningsIn(
    wireOf(
      calls.map((each) => ({ ...each, positionPath: [name] })),
      { [name]: rule },
    ),
  );
}

test.each([
  ['an offset', 'x', { 4: 'efg' }, ['items 0']],
  ['a line number', 'x', { 4: 'def' }, ['items 1']],
  ['an offset that skips one', 'x', { 3: 'efg', 4: 'fgh' }, ['items 0']],
  ['a page number', 'x', { 2: 'def' }, ['pages 1']],
  ['a page number from 0', 'x', { 2: 'ghi' }, ['pages 0']],
  ['the id of the last item', 'x', { c: 'def' }, ['key id']],
  ['nothing, if it never moves', 'x', { 2: 'abc' }, []],
  ['nothing, if it leads elsewhere', 'x', { 9: 'def' }, []],
  ['what its name says, if it never moves', 'page', { 1: 'abc', 2: 'abc' }, ['pages 1']],
  ['what its name says, if another meaning fits once', 'offset', { 3: 'ghi' }, ['items 0', 'items 1']],
  ['another thing than its name, if that fits throughout', 'offset', { 2: 'def', 3: 'ghi' }, ['pages 1']],
  ['an offset from 1, if 0 was not tried', 'offset', { 3: 'cde' }, ['items 1']],
  ['an offset that repeats one, if it takes 0', 'offset', { 0: 'abc', 3: 'cde' }, ['items 0']],
])('a position means %s', (_name, name, landings, expected) => {
  expect(named(meaningsOf(name, landings))).toEqual(expected);
});

test('the origin that the schema states holds against the replies', () => {
  expect(named(meaningsOf('page', { 1: 'def' }, { rule: { minimum: 1 } }))).toEqual(['pages 1']);
});

test('the key of pages that are written in reverse is that of their first item', () => {
  const meanings = meaningsOf('x', { c: 'fed' }, { first: ['ihgfedcba', 'cba'] });
  expect(meanings).toEqual([{ unit: 'key', field: 'id', isReversed: true }]);
});

test('where items stand in two arrays, the overlap with a first page tells the origin', () => {
  const inTwo = (args, open, closed) =>
    call(
      args,
      { open: rows(open), closed: rows(closed) },
      { positionPath: ['x'], items: [...open, ...closed].map(item) },
    );
  const after = (open, closed) =>
    wireOf([
      inTwo({ limit: 3 }, 'bc', 'a'),
      inTwo({ x: 2, limit: 3 }, open, closed),
      inTwo({ x: 20, limit: 3 }, 'xy', 'z'),
    ]);
  expect([after('ce', 'd'), after('bc', 'd')].map((wire) => named(meaningsIn(wire)))).toEqual([
    ['items 0'],
    ['items 1'],
  ]);
});

test('a default of null states no origin', () => {
  expect(named(meaningsOf('page', { 2: 'def' }, { rule: { default: null } }))).toEqual(['pages 1']);
});
