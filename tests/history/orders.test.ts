import { expect, test } from 'vitest';
import { isOwnQuery } from '../../harness/history/orders.js';
import { page, refusal, SAMPLE } from '../support/story.js';
import { cutOff, historyOf, walked } from './support.js';

const ORDER = { purpose: 'order', variant: 'unsold' };
const ordered = (pages, about = {}) => walked(pages, { ...ORDER, ...about });
const large = (pages, size = 9, variant = 'unsold') =>
  walked(pages, { purpose: 'large order', variant, sizes: [size] });
const stating = (total) => ordered(['ab', 'c'].map((ids) => ({ ids, facts: { total } })));
const alone = (answer) => (s) => s.request(answer, { purpose: 'beyond' });

test.each([
  ['has the same few items in a single page', [ordered('ab c'), large('abc')], true],
  ['has more in a single page', [ordered('ab c'), large('abcd')], false],
  ['fills its largest page, which may be cut', [ordered('ab c'), large('abc', 3)], false],
  ['has the same few items in large pages, which may skip too', [ordered('ab d'), large('ab d', 2)], false],
  ['has no large page of its own', [ordered('ab c'), large('abc', 9, 'desc')], false],
  ['has one short page', ordered('a'), true],
  ['has one full page', ordered('ab'), false],
  ['has as few items as its total says', stating(3), true],
  ['has fewer items than its total', stating(6), false],
  ['repeats an item', [ordered('ab bc'), large('abc')], false],
  ['was not walked to its end', ordered('a', SAMPLE), false],
  ['has a cursor that works only alone', [cutOff('ab', refusal(), ORDER), alone(page('cd'))], true],
  ['has a cursor that never works', [cutOff('ab', refusal(), ORDER), alone(refusal())], false],
])('whether a sort value is a query of its own if it %s', (_name, steps, expected) => {
  const history = historyOf(['ab cd ef', steps], { kind: 'tool' });
  expect(isOwnQuery(history, history.walks[1])).toBe(expected);
});
