import { describe, expect, test } from 'vitest';
import { cutIn } from '../../harness/history/cuts.js';
import { replies, unsized } from '../support/replies.js';
import { page } from '../support/story.js';
import { historyOf } from './support.js';

const cutOf = (...steps) => cutIn(historyOf([steps, replies()], { kind: 'tool', traits: { position: 'none' } }));
const byDefault =
  (more = {}) =>
  (s) =>
    s.walk([unsized('abc', more)]);
const larger =
  (ids, more = {}) =>
  (s) =>
    s.walk([{ ids, ...more }], { purpose: 'largest size', sizes: [50] });
const narrower =
  (ids, more = {}) =>
  (s) =>
    s.request(page({ ids, ...more }), { purpose: 'narrower', values: [[['state'], 'open']] });
const again = (ids) => (s) => s.request(page(ids), { purpose: 'narrower' });

test.each([
  ['a larger size', larger('abcde'), ['d', 'e']],
  ['a next page', (s) => s.request(page('d'), { cursor: 3 }), ['d']],
  ['a narrower query', narrower('bx'), ['x']],
  ['a larger size with no more', larger('abc'), undefined],
  ['a query that shares no item', narrower('xy'), undefined],
  ['a wider query', narrower('abcx'), undefined],
  ['a query that rewrites an item in its place', narrower('aXc'), undefined],
  ['another order', (s) => s.walk('zyxw', { each: { variant: 'desc' } }), undefined],
  ['another caller', (s) => s.walk('abcd', { actor: 'other caller' }), undefined],
  ['a forged cursor', (s) => s.forge('garbage', '?', page('abcd')), undefined],
])('what %s shows that the default reply lacks', (_name, step, ids) => {
  expect(cutOf(byDefault(), step)?.ids).toEqual(ids);
});

test('a tool that is only called with a size has no cut', () => {
  expect(cutOf(larger('abc'), larger('abcde'))).toBeUndefined();
});

describe('a cut is silent', () => {
  test.each([
    ['with nothing beside the items', {}, {}, true],
    ['with only the count of the page', { beside: { count: 3 } }, {}, true],
    ['with what a whole result has too', { beside: { ok: true } }, { beside: { ok: true } }, true],
    ['with a total', { facts: { total: 5 } }, { facts: { total: 5 } }, false],
    ['with a flag', { facts: { hasMore: true } }, {}, false],
    ['with a flag that we cannot read', { beside: { mehr: true } }, { beside: { mehr: false } }, false],
    ['with a sentence that we cannot read', { beside: { hinweis: 'Liste gekürzt' } }, {}, false],
  ])('or not, %s', (_name, own, whole, isSilent) => {
    expect(cutOf(byDefault(own), larger('abcde', whole)).isSilent).toBe(isSilent);
  });

  test('not by the frame of a page that may be cut itself', () => {
    const beside = { mehr: true };
    expect(cutOf(byDefault({ beside }), narrower('bxy', { beside })).isSilent).toBe(false);
  });
});

test('a cut is confirmed by a later call that still lacks the item', () => {
  const orders = [
    [larger('abcd'), again('abc')],
    [again('abc'), larger('abcd')],
    [larger('abcd'), again('abcd')],
    [larger('abcd'), again('bcd')],
  ];
  expect(orders.map((steps) => cutOf(byDefault(), steps).again !== undefined)).toEqual([true, false, false, false]);
});
