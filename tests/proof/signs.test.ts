import { expect, test } from 'vitest';
import { wordsBesideItems } from '../../harness/proof/beside.js';
import { hasStrayToken } from '../../harness/proof/ends.js';
import { offerOf } from '../../harness/proof/offers.js';
import { promisesMore } from '../../harness/proof/signs.js';
import { call, page } from './support.js';

test.each([
  [{ has_more: true }, true],
  [{ done: false }, true],
  [{ incomplete_results: false }, false],
  [{ nextCursor: 'tok1' }, true],
  [{ note: 'Page 1 of 3' }, true],
  [{ note: 'Page 3 of 3' }, false],
  [{ note: 'No more rows' }, false],
  [{ nextCursor: null }, false],
  [{ prevCursor: 'tok1', has_prev: true }, false],
  [{ endCursor: 'tok1', hasNextPage: false }, false],
])('whether %j promises more', (beside, expected) => {
  expect(promisesMore(page({}, 'ab', beside))).toBe(expected);
});

test.each([
  [{ next: 'a b' }, 'a b', 'named'],
  [{ link: '/rows?from=a%20b' }, 'a b', 'named'],
  ['Call again with from=20', 20, 'named'],
  [{ weiter: 'tok1' }, 'tok1', 'unnamed'],
  [{ total: 20 }, 20, undefined],
  ['We have 20 rows', 20, undefined],
  [{ link: '/rows?limit=20' }, 20, undefined],
  [{ next: '/rows?from=20&v=1' }, 1, undefined],
  [{ next: '/rows?limit=20&from=20' }, 20, 'named'],
  ['Next: 30, with 20 a page', 20, undefined],
  ['From: 1, in all 6', 1, undefined],
  ['Rows from 1 to 6', 1, undefined],
  [{ previous: 'tok1' }, 'tok1', undefined],
  [{ items: [{ title: 'tok1' }] }, 'tok1', undefined],
])('how %j offers %j', (body, position, offer) => {
  expect(offerOf(call({}, body), position, 'from')).toBe(offer);
});

test('a sentence promises more unless it denies it', () => {
  const sentences = ['There are more rows', 'No more rows', 'Here are your rows'];
  expect(sentences.map((sentence) => promisesMore(call({}, sentence)))).toEqual([true, false, false]);
});

test.each([
  ['that another first page lacks', { weiter: 'Zm9vYmFyMTIz' }, { weiter: 'YmFyZm9vNDU2' }, true],
  ['that is a number, and null on another first page', { weiter: 2 }, { weiter: null }, true],
  ['that every first page has', { build: 'Zm9vYmFyMTIz' }, { build: 'Zm9vYmFyMTIz' }, false],
  ['that leads back', { previous: 'Zm9vYmFyMTIz' }, {}, false],
])('whether a value %s could be a cursor', (_name, own, other, expected) => {
  const calls = [page({ limit: 2 }, 'ab', own), page({ limit: 3 }, 'abc', other), page({ cursor: 'tok1' }, 'cd')];
  expect(hasStrayToken(calls[0], { calls })).toBe(expected);
});

test('echoes, counts and empty values are no words beside the items', () => {
  const wordsOf = (beside) => {
    const reply = page({ state: 'open' }, 'ab', beside);
    const definition = { inputSchema: { properties: { limit: { default: 50 } } } };
    return wordsBesideItems(reply, { calls: [reply], definition }, 12);
  };
  expect(wordsOf({ state: 'open', limit: 50, count: 2, so_far: 12, next: null })).toEqual([]);
  expect(wordsOf({ gesamt: 9, note: '2 open, 続く' })).toEqual(['gesamt=9', 'note', '続く']);
});
