import { expect, test } from 'vitest';
import { endsAtWindow, isWhole, isWindowed } from '../../harness/history/windows.js';
import { page, refusal, SAMPLE, story } from '../support/story.js';

const AT_WINDOW = { ids: 'cd', facts: { isAtWindow: true } };
const thenAsked = (answer) => (s) => s.walk('ab cd', { ending: () => ({ kind: 'end', beyond: s.request(answer) }) });

test.each([
  ['at the last position of the schema', (s) => s.walk(['ab', AT_WINDOW]), true],
  [
    'where all further positions are refused',
    (s) => s.walk('ab cd', { ending: { kind: 'end', isWindow: true } }),
    true,
  ],
  ['at a refusal that only speaks of a window', thenAsked(refusal(-32602, 'Result window is too large')), false],
  ['at any other refusal', thenAsked(refusal()), false],
  ['at an empty page', thenAsked(page('')), false],
  ['at the last page', (s) => s.walk('ab cd'), false],
  ['because we stopped it', (s) => s.walk(['ab', AT_WINDOW], SAMPLE), false],
  ['with no page', (s) => s.walk([], { ending: { kind: 'end' } }), false],
])('whether a walk that ends %s has met a window', (_name, walk, isAtWindow) => {
  expect(endsAtWindow(walk(story()))).toBe(isAtWindow);
});

test('a walk is whole if it has reached an end that is no window', () => {
  const s = story();
  expect([s.walk('ab cd'), s.walk(['ab', AT_WINDOW]), s.walk('ab cd', SAMPLE)].map(isWhole)).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['a full page, and both are refused', 'ab cd', refusal(), refusal(), true],
  ['a short page', 'ab c', refusal(), refusal(), false],
  ['its only page', 'ab', refusal(), refusal(), false],
  ['a full page, and the next position is empty', 'ab cd', page(''), refusal(), false],
  ['a full page, and the last of the total is served', 'ab cd', refusal(), page('z'), false],
])('whether only the first results can be read, if the walk ends on %s', (_name, pages, next, last, expected) => {
  const s = story();
  const walk = s.walk(pages);
  s.request(next, { purpose: 'jump' });
  s.request(last, { purpose: 'promised' });
  expect(isWindowed(s.history, walk)).toBe(expected);
});
