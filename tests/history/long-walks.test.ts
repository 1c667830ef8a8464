import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FiledPage, isLong, LONG, thinOut } from '../../harness/history/long-walks.js';
import { numbered, page, story } from '../support/story.js';

test.each([
  [2000, 50_000, false],
  [2001, 1, true],
  [1, 50_001, true],
])('whether a walk of %i pages and %i items is long', (pages, items, expected) => {
  expect(isLong({ pages: { length: pages }, items: { length: items } })).toBe(expected);
});

describe('where a walk is long after 3 pages or 8 items', () => {
  const usual = { ...LONG };
  beforeAll(() => void Object.assign(LONG, { pages: 3, items: 8 }));
  afterAll(() => void Object.assign(LONG, usual));

  test('the later pages are filed, and say what they said before', () => {
    const said = { ids: ['e', 'a'], next: 'x', nextIs: 'assumed', flaws: [{ kind: 'odd' }], facts: { total: 7 } };
    const { pages } = story().walk(['ab', 'c', 'd', said, 'f']);
    const answers = pages.map(({ request }) => request.answer);
    expect(answers.map((answer) => answer instanceof FiledPage)).toEqual([false, false, false, true, true]);
    expect(answers[3]).toMatchObject({ kind: 'page', ...said });
  });

  /** Thins out a walk that has spent its budget. `touch` changes its pages first. */
  function thinned(specs, touch = () => {}) {
    const s = story();
    const other = s.request(page('a'), { purpose: 'control' });
    const walk = s.walk(specs, { ending: { kind: 'budget', limit: 'the budget' } });
    touch(walk.pages);
    const requests = walk.pages.map(({ request }) => request);
    thinOut(s.history, walk);
    const kept = s.history.requests.map((request) => requests.indexOf(request) + 1).filter(Boolean);
    return { history: s.history, walk, other, requests, kept };
  }

  test.each([
    ['the first pages', numbered(6), [1, 2, 3]],
    ['a page that starts at the last early item', numbered(3, 8), [1, 2]],
    ['no page that starts after it', numbered(3, 9), [1]],
    ['every hundredth page', numbered(201), [1, 2, 3, 100, 200]],
    ['a page with a flaw', [...'abcd', { ids: 'e', flaws: [{}] }, 'f'], [1, 2, 3, 5]],
    ['a page with a repeat', [...'abcd', 'ea', 'f'], [1, 2, 3, 5]],
    [
      'each page whose facts are new',
      [...'abcd', ...[...'ef'].map((ids) => ({ ids, facts: { total: 1 } })), ...'gh'],
      [1, 2, 3, 5, 7],
    ],
  ])('thinning keeps the requests of %s', (_name, specs, expected) => {
    expect(thinned(specs).kept).toEqual(expected);
  });

  test('it keeps each page that is heavier than all before it, and one that kept its text', () => {
    const { kept } = thinned(numbered(10), (pages) => {
      for (const [n, bytes] of [101, 101, 50, 60, 102].entries()) pages[n + 3].request.bytes = bytes;
      pages[9].request.text = { sent: {}, received: '' };
    });
    expect(kept).toEqual([1, 2, 3, 4, 8, 10]);
  });

  test('a dropped request is counted, and the last one kept stands in for it', () => {
    const { history, walk, other, requests } = thinned(numbered(5, 2));
    expect([history.forgottenRequests, history.requests.indexOf(other)]).toEqual([2, 0]);
    expect(walk.pages.map(({ request }) => requests.indexOf(request) + 1)).toEqual([1, 2, 3, 3, 3]);
    expect([walk.items.length, walk.items.slice().length, walk.pages[4].count]).toEqual([10, 8, 2]);
  });
});
