import { expect, test } from 'vitest';
import { guessLines } from '../../../harness/inference/forms/lines.js';
import { samplesOf, times } from '../support.js';

const parted = (length) => times(length, (n) => `line ${n}`).join('\n');
const ended = (length) => `${parted(length)}\n`;
const numbers = (length) => Object.fromEntries(times(length, (n) => [`n${n}`, 0]));

// `make` writes a page of so many lines: 3 at the size 3, and 7 at the size 50.
test.each([
  ['that each end in a break', (n) => ({ name: 'a.txt', body: ended(n) }), undefined],
  ['with a count', (n) => ({ shown: n, body: parted(n) }), { last: ['shown'] }],
  ['with a span', (n) => ({ shown: n, start: 1, body: parted(n) }), { last: ['shown'], first: ['start'] }],
  ['with a span from 0', (n) => ({ start: 0, end: n - 1, body: parted(n) }), { last: ['end'], first: ['start'] }],
  ['with a count as the twelfth number', (n) => ({ ...numbers(11), shown: n, body: parted(n) }), { last: ['shown'] }],
])('lines %s are found', (_name, make, counter) => {
  const layout = guessLines(samplesOf(make(3), make(7)));
  expect([layout.field, layout.counter]).toEqual([['body'], counter]);
});

test.each([
  ['nothing counts them', (n) => ({ body: parted(n) })],
  ['only a last line counts them', (n) => ({ end: n, body: parted(n) })],
  ['the count is a string', (n) => ({ shown: String(n), body: parted(n) })],
  ['the count fits only the short page', (n) => ({ shown: 3, body: parted(n) })],
  ['the count fits only the long page', (n) => ({ shown: 7, body: parted(n) })],
  ['the count comes after twelve numbers', (n) => ({ ...numbers(12), shown: n, body: parted(n) })],
  ['they are more than the size', (n) => ({ body: ended(n + 1) })],
  ['they do not grow', () => ({ body: ended(3) })],
])('lines are not found where %s', (_name, make) => {
  expect(guessLines(samplesOf(make(3), make(7)))).toBeUndefined();
});
