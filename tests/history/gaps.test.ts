import { describe, expect, test } from 'vitest';
import { describeGap, placeLost, provenLosses, sightingsIn } from '../../harness/history/gaps.js';
import { BUDGET, page, refusal, SAMPLE, story } from '../support/story.js';

const places = (walk, lost) => Object.fromEntries(lost.map(({ id, gap }) => [id, describeGap(walk, gap)]));

test('a lost item is placed after the nearest item before it', () => {
  const walk = story().walk('ab cd');
  expect(
    places(
      walk,
      placeLost(walk, 'vabwcxdyz', (id) => walk.items.indexOf(id)),
    ),
  ).toEqual({
    v: 'before the first page',
    w: 'between pages 1 and 2',
    x: 'inside page 2',
    y: 'after the last page (2)',
    z: 'after the last page (2)',
  });
});

describe('an item that the walk "ab cd" lacks', () => {
  function sighted(answer, about, aboutWalk = {}, more = (_s) => {}) {
    const s = story();
    const walk = s.walk('ab cd', aboutWalk);
    s.request(answer, { purpose: 'scenario', ...about });
    more(s);
    return places(walk, sightingsIn(s.history, walk));
  }
  const forged = (forgery) => ({ purpose: 'forgery', forgery: { keepsScope: true, ...forgery } });

  test.each([
    ['the item after it', 'xc', {}, 'between pages 1 and 2'],
    ['the item before it', 'ax', {}, 'inside page 1'],
    ['the start of the page', 'x', { start: 2 }, 'between pages 1 and 2'],
    ['the start of the list', 'x', {}, 'before the first page'],
    ['the start of a jump', 'x', { purpose: 'jump', start: 4 }, 'after the last page (2)'],
    ['the place of a probe', 'x', forged({ after: 2 }), 'inside page 2'],
    ['the cursor that was edited', 'x', forged({ original: { start: 2 } }), 'between pages 1 and 2'],
  ])('is placed by %s', (_name, ids, about, place) => {
    expect(sighted(page(ids), about)).toEqual({ x: place });
  });

  test.each([
    ['to another caller', { actor: 'other caller' }],
    ['at another size', { size: 3 }],
    ['in another order', { variant: 'descending' }],
    ['in an ordinary walk', { purpose: 'walk' }],
    ['for a cursor that may name another list', forged({ keepsScope: false })],
  ])('does not count if it was served %s', (_name, about) => {
    expect(sighted(page('x'), about)).toEqual({});
  });

  test('is not found in a refusal, or on a page of known items', () => {
    expect([sighted(refusal(), {}), sighted(page('bc'), {})]).toEqual([{}, {}]);
  });

  test('counts in a sample only before an item that the sample has', () => {
    expect(sighted(page('bxcy'), {}, SAMPLE)).toEqual({ x: 'between pages 1 and 2' });
    expect(sighted(page('xy'), {}, SAMPLE)).toEqual({});
  });

  test.each([
    [{ purpose: 'survey' }, []],
    [{ purpose: 'probe' }, []],
    [{ purpose: 'resized' }, ['x']],
    [BUDGET, ['x']],
  ])('is no loss if a whole ordinary walk has it: %j', (about, ids) => {
    expect(Object.keys(sighted(page('x'), {}, {}, (s) => s.walk('ab xcd', about)))).toEqual(ids);
  });
});

test.each([
  ['wxwx', [['x', 1]]],
  ['xwwxw', [['x', 1]]],
  ['xywx', [['x', 0]]],
  ['wxx', []],
  ['xxw', []],
  ['xwy', []],
])('a loss is proven by sightings on both sides of a whole walk (w): %s', (steps, losses) => {
  const s = story();
  for (const step of steps) step === 'w' ? s.walk('ab cd') : s.request(page(step), { purpose: 'scenario' });
  const { walks } = s.history;
  const proven = provenLosses(s.history, sightingsIn(s.history, walks[0]));
  expect(proven.map(({ id, walk }) => [id, walks.indexOf(walk)])).toEqual(losses);
});
