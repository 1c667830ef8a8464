import { expect, test } from 'vitest';
import { ExactNumber } from '../../harness/common/json.js';
import { agreesWhollyWith, compareWalk } from '../../harness/history/comparison.js';
import { story } from '../support/story.js';

const AGREED = { missing: [], extra: [], changed: [], isReordered: false };
const item = (name, more = {}) => ({ name, title: 'T', ...more });

function compare(contents, items, { ids = contents.map((each) => each.name ?? each), ...baseline } = {}) {
  const s = story({ terms: { mask: (text) => text.replace(/secret\d/g, '***') } });
  return compareWalk(s.history, s.walk([ids], { contents }), { items, protocolVersion: '2025-11-25', ...baseline });
}

test.each([
  ['the same items', [item('a'), item('b')], [item('a'), item('b')], {}],
  ['bare identities', [item('a'), item('b')], ['a', { name: 'b' }], {}],
  ['items that are only text', ['a', 'b'], ['a', item('b')], {}],
  ['keys in another order', [item('a', { x: { p: 1, q: 2 } })], [item('a', { x: { q: 2, p: 1 } })], {}],
  ['a repeat in the walk', [item('a'), item('a')], ['a'], {}],
  ['an item that the baseline names twice', [item('a')], ['a', 'a'], {}],
  ['masked secrets', [item('secret1', { x: 'secret2' })], [item('***', { x: '***' })], { isMasked: true }],
  ['a field of another revision', [item('a')], [item('a', { execution: 1 })], { protocolVersion: '2025-06-18' }],
])('a walk agrees with its baseline despite %s', (_name, contents, items, options) => {
  const comparison = compare(contents, items, options);
  expect([comparison, agreesWhollyWith(comparison)]).toEqual([AGREED, true]);
});

test.each([
  ['bac', true],
  ['acb', true],
  ['abc', false],
])('whether %s is another order than abc', (ids, isReordered) => {
  expect(compare([...ids], [...'abc'])).toEqual({ ...AGREED, isReordered });
});

test.each([
  ['a missing item', [...'ac'], [...'abc'], { missing: [{ id: 'b', gap: { page: 1, side: 'inside' } }] }],
  [
    'extra items',
    [...'xay'],
    ['a'],
    {
      extra: [
        { id: 'x', index: 0 },
        { id: 'y', index: 2 },
      ],
    },
  ],
  [
    'fields that are changed, gone or new',
    [item('a'), { name: 'b', title: 'U', added: 1 }],
    [item('a'), item('b', { execution: 2 })],
    {
      changed: [
        { id: 'b', index: 1, field: 'title', expected: 'T', actual: 'U' },
        { id: 'b', index: 1, field: 'execution', expected: 2, actual: undefined },
        { id: 'b', index: 1, field: 'added', expected: undefined, actual: 1 },
      ],
    },
  ],
])('a comparison names %s', (_name, contents, items, difference) => {
  const comparison = compare(contents, items);
  expect([comparison, agreesWhollyWith(comparison)]).toEqual([{ ...AGREED, ...difference }, false]);
});

test('a raw baseline is compared raw, so two secrets are two items', () => {
  const comparison = compare(['secret1'], ['secret2']);
  expect(comparison).toMatchObject({ missing: [{ id: 'secret2' }], extra: [{ id: 'secret1' }] });
  expect(agreesWhollyWith(comparison)).toBe(false);
});

test('a masked baseline is a multiset, so a lost item cannot hide behind its like', () => {
  expect(compare(['secret1'], ['***', '***'], { isMasked: true }).missing).toMatchObject([{ id: '***' }]);
  const { extra } = compare(['secret1', 'x', 'secret2'], ['***'], { isMasked: true });
  expect(extra.map(({ id }) => id)).toEqual(['x', 'secret2']);
});

test('namesakes are paired with their equals first', () => {
  const [one, two, three] = ['one', 'two', 'three'].map((title) => item('a', { title }));
  const ids = ['a', 'a (two)'];
  expect(compare([one, two], [two, one], { ids })).toEqual({ ...AGREED, isReordered: true });
  expect(compare([one, two], [three, one], { ids }).changed).toMatchObject([{ expected: 'three', actual: 'two' }]);
  expect(compare([one], [two, one])).toMatchObject({ missing: [{ id: 'a' }], changed: [] });
});

test('a baseline that rounded its numbers still agrees, and one that kept their digits is held to them', () => {
  const walked = [item('a', { max: ExactNumber.of('9223372036854775807') })];
  expect(compare(walked, [item('a', { max: 2 ** 63 })])).toEqual(AGREED);
  expect(compare(walked, walked)).toEqual(AGREED);
  expect(compare(walked, [item('a', { max: ExactNumber.of('9223372036854775806') })]).changed).toHaveLength(1);
});
