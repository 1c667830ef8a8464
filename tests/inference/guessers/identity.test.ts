import { describe, expect, test } from 'vitest';
import { textForm } from '../../../harness/inference/forms/text.js';
import { guessIdentity } from '../../../harness/inference/guessers/identity.js';
import { jsonAt, times, toolWith } from '../support.js';

function guessed(items, { earlier = [], isWhole = false, layout = jsonAt('data.all.issues'), id = undefined } = {}) {
  return guessIdentity(toolWith({}, { paging: { id } }), layout, items, earlier, isWhole);
}
function identityOf(items, options = {}) {
  const { namedBy: _namedBy, ...identity } = guessed(items, options);
  return identity;
}
const by = (...path) => ({ path, omitted: [] });
const whole = (...omitted) => ({ omitted });

test.each([
  ['an id', (n) => ({ uuid: `u${n}`, id: n }), by('id')],
  ['another sure name', (n) => ({ sha: `s${n}` }), by('sha')],
  ['an id named after the items', (n) => ({ user_id: n, issue_id: n }), by('issue_id')],
  ['the id of a node', (n) => ({ node: { id: n } }), by('node', 'id')],
  ['no id of another object', (n) => ({ owner: { id: n } }), whole()],
  ['no id deep in a node', (n) => ({ node: { owner: { id: n } } }), whole()],
  ['no id that different items share', (n) => ({ id: n % 8, n }), whole()],
  ['no id that repeats with another type', (n) => ({ id: n % 8, type: n < 8 ? 'person' : 'deal' }), whole()],
  ['no id that repeats in another version', (n) => ({ id: n % 8, docVersion: n >> 3 }), whole()],
  ['no other name that repeats at all', (n) => ({ uuid: n % 9, n }), whole()],
  ['an id that repeats with its whole item', (n) => ({ uuid: n % 5 }), by('uuid')],
  ['no id that one item lacks', (n) => ({ id: n === 4 ? null : n, n }), whole()],
  ['no number that may be one within a group', (n) => ({ number: n }), whole()],
  ['plain values whole', (n) => `word ${n}`, whole()],
  ['no place on the page', (n) => ({ '#': n, rank: n, crank: n, rows: n, name: `n${n}` }), whole('#', 'rank')],
  ['a place that alone tells them apart', (n) => ({ rank: n, name: 'same' }), whole()],
])('items are told apart by %s', (_name, item, identity) => {
  expect(identityOf(times(10, item))).toEqual(identity);
});

test.each([
  ['the field that tells the most apart', (n) => ({ state: 'open', line: n }), ['line']],
  ['words before a number', (n) => ({ line: n, title: `Row ${n}` }), ['title']],
  ['two fields where one is not enough', (n) => ({ day: n % 5, shift: n % 2, site: 1 }), ['day', 'shift']],
  ['no place on the page', (n) => ({ rank: n, line: n }), ['line']],
])('items with no id are named by %s', (_name, item, fields) => {
  expect(guessed(times(10, item)).namedBy.flat()).toEqual(fields);
});

test('a number is an id if it is unique in the whole list', () => {
  expect(
    identityOf(
      times(3, (number) => ({ number })),
      { isWhole: true },
    ),
  ).toEqual(by('number'));
});

test('items of a text may have an id too', () => {
  expect(identityOf([{ id: 'a' }], { layout: textForm({ cut: {} }) })).toEqual(by('id'));
});

test('a field that differs between two readings is left out, unless nothing else is there', () => {
  const reading = (length, seen) => times(length, (n) => ({ name: `n${n}`, seen: n === 1 ? seen : 0 }));
  expect(identityOf(reading(3, 1), { earlier: reading(2, 2) })).toEqual(whole('seen'));
  expect(identityOf(reading(3, 1), { earlier: reading(4, 1) })).toEqual(whole());
  expect(identityOf([{ seen: 1 }], { earlier: [{ seen: 2 }] })).toEqual(whole());
});

test.each([
  [6, false, { path: ['@key'] }],
  [5, false, by('id')],
  [2, true, { path: ['@key'] }],
])('%i keyed items, whole: %s, are told apart by %j', (length, isWhole, identity) => {
  const items = times(length, (n) => ({ id: n, '@key': `k${n}` }));
  expect(identityOf(items, { isWhole, layout: jsonAt('a.b.*') })).toMatchObject(identity);
  expect(identityOf(items, { isWhole })).toEqual(by('id'));
});

describe('the user’s id', () => {
  const ITEMS = [
    { id: 1, meta: { ref: 'r1' } },
    { id: 2, meta: { ref: 'r2' }, extra: 1 },
  ];

  test.each([
    ['meta.ref', by('meta', 'ref')],
    ['(r\\d)', { pattern: '(r\\d)', omitted: [] }],
    ['', whole()],
  ])('%j is taken', (id, identity) => {
    expect(identityOf(ITEMS, { id })).toEqual(identity);
  });

  test('must be in every item', () => {
    expect(() => identityOf(ITEMS, { id: 'extra' })).toThrow('has the field "extra"');
    expect(() => identityOf(ITEMS, { id: '(r1)' })).toThrow('has a match for "(r1)"');
  });
});
