import { expect, test } from 'vitest';
import { pictureOf } from '../../harness/history/picture.js';
import { BUDGET, looping, numbered, refusal, SAMPLE, stalling, story } from '../support/story.js';

function picture(pages, marks = {}, about = {}) {
  const walk = story().walk(pages, about);
  return pictureOf(walk, marks, walk);
}
const spans = ({ blocks }) =>
  blocks.map(({ firstPage, lastPage }) => (firstPage === lastPage ? firstPage : `${firstPage}-${lastPage}`)).join(' ');
/** Twenty pages, of which some are replaced. */
const twenty = (changes = {}) => numbered(20).map((ids, n) => changes[n + 1] ?? ids);
const flawed = (ids, ...kinds) => ({ ids, flaws: kinds.map((kind) => ({ kind })) });
const after = (...pages) => ({ gaps: pages.map((page) => ({ page, side: 'after' })) });

test('a sound page is a block with nothing marked', () => {
  const lost = { lostBefore: 0, lostInside: 0, lostAfter: 0 };
  expect(picture('ab')).toEqual({
    ending: 'end',
    blocks: [{ firstPage: 1, lastPage: 1, items: 2, repeats: 0, repeatsAt: [], ...lost }],
    latency: [{ page: 1, ms: 1 }],
  });
});

test('each ending has its name, and a walk with no page has no block', () => {
  const endings = [SAMPLE, BUDGET, looping(1), stalling(1)].map((about) => picture('a a', {}, about).ending);
  expect(endings).toEqual(['cut', 'cut', 'loop', 'stall']);
  const broken = story().brokenWalk([], refusal());
  expect(pictureOf(broken, {}, broken)).toEqual({ ending: 'broken', blocks: [], latency: [] });
});

test.each([
  ['a short walk', numbered(3), {}, {}, '1 2 3'],
  ['a long walk', twenty(), {}, {}, '1 2 3 4 5 6-19 20'],
  ['a gap', twenty(), after(10), {}, '1 2 3 4 5-9 10 11-19 20'],
  ['many gaps', twenty(), after(16, 8, 14, 10, 12), {}, '1 2-7 8 9 10 11 12 13 14 15-19 20'],
  ['a repeat', twenty({ 10: ['i0', 'x'] }), {}, {}, '1 2 3 4 5-9 10 11-19 20'],
  [
    'flawed cursors',
    twenty({ 9: flawed('x', 'cursor-type'), 15: flawed('y', 'cursor-type') }),
    {},
    {},
    '1 2 3 4 5-8 9 10-19 20',
  ],
  ['changed items', twenty(), { changed: [12, 15] }, {}, '1 2 3 4 5-11 12 13-19 20'],
  ['a loop', [...twenty(), ['i9'], ['i10']], {}, looping(20), '1 2 3 4 5-9 10 11-19 20'],
  ['a stall', [...twenty(), '', '', '', ''], {}, stalling(20), '1 2 3 4-19 20 21 22'],
  ['a stall from the start', ['', '', '', ''], {}, stalling(0), '1 2'],
])('the pages that are drawn singly for %s', (_name, pages, marks, about, expected) => {
  expect(spans(picture(pages, marks, about))).toBe(expected);
});

test('a loop names the page that it leads back to', () => {
  expect(picture('a b c b', {}, looping(3)).loopsTo).toBe(2);
});

test('lost, changed and unprobed are counted in the block that they belong to', () => {
  const gaps = [
    [1, 'before'],
    [1, 'after'],
    [1, 'after'],
    [2, 'inside'],
  ].map(([page, side]) => ({ page, side }));
  expect(picture('ab cd ef', { gaps, changed: [2, 2], unprobed: [1] }).blocks).toMatchObject([
    { lostBefore: 1, lostInside: 0, lostAfter: 2, changed: undefined, unprobed: 1 },
    { lostBefore: 0, lostInside: 1, lostAfter: 0, changed: 2, unprobed: undefined },
    { lostBefore: 0, lostInside: 0, lostAfter: 0, changed: undefined, unprobed: undefined },
  ]);
});

test('a merged block adds up its pages, and only a loss after its last page is after it', () => {
  const merged = picture(twenty({ 9: ['i1', 'x'] }), after(2, 3, 4, 5, 6, 10, 19)).blocks[5];
  expect(merged).toMatchObject({ firstPage: 6, lastPage: 19, items: 15, repeats: 1, repeatsAt: undefined });
  expect(merged).toMatchObject({ repeatsPage: 2, lostInside: 2, lostAfter: 1 });
});

test('repeats are placed on a page of up to 30 items', () => {
  const block = (size) => picture(['a', 'b', ['c', 'b', ...numbered(1, size - 2)[0]]]).blocks[2];
  expect(block(30)).toMatchObject({ repeats: 1, repeatsAt: [1], repeatsPage: 2 });
  expect(block(31)).toMatchObject({ repeats: 1, repeatsAt: undefined, repeatsPage: 2 });
});

test('only a flaw of the cursor is drawn', () => {
  const { blocks } = picture([flawed('a', 'no-identity'), flawed('b', 'no-identity', 'null-cursor')]);
  expect(blocks.map(({ cursorFlaw }) => cursorFlaw)).toEqual([undefined, 'nextCursor is null']);
});

test('latency is the mean over at most 60 spans of the timed walk', () => {
  const latency = (pages) => {
    const timed = story().walk(numbered(pages));
    for (const { request, number } of timed.pages) request.ended = request.began + number + 0.04;
    return pictureOf(story().walk('a'), {}, timed).latency;
  };
  expect([latency(60).length, latency(61).length]).toEqual([60, 31]);
  expect([latency(61)[1], latency(61)[30]]).toEqual([
    { page: 3, ms: 3.5 },
    { page: 61, ms: 61 },
  ]);
});
