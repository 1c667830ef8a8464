import { expect, test } from 'vitest';
import { pageBytes } from '../../../suites/walk/page-bytes.js';
import { refusal } from '../../support/story.js';
import { broken, has, judgeBy } from '../support.js';

const judged = judgeBy(pageBytes, { settings: { maxPageBytes: 1000 } });
/** A walk whose second page takes so many bytes. */
const weighing =
  (bytes, about = {}) =>
  (s) => {
    s.walk('ab cde f', about).pages[1].request.bytes = bytes;
  };

test('it is skipped with no limit, or no page', () => {
  expect(judged(weighing(1001), { settings: {} })).toMatchObject({ status: 'skip', message: has('No limit') });
  expect(judged(broken([], refusal()))).toMatchObject({ status: 'skip', message: has('no first page') });
});

test('a page at the limit passes', () => {
  expect(judged(weighing(1000))).toMatchObject({ status: 'pass', message: has('1,000 bytes') });
});

test('one byte more, in any walk, fails', () => {
  expect(judged([weighing(1001), weighing(1000)])).toMatchObject({
    status: 'fail',
    expected: has('1,000 bytes'),
    actual: '1,001 bytes for 3 items',
    proof: [['page 2']],
  });
});

const SIZED = { traits: { sizes: { isWalkedAtDefault: false } } };

test.each([
  ['a heavy page of a chosen size', [weighing(100), weighing(1001, { purpose: 'resized', sizes: [9] })], {}, 'pass'],
  ['a survey at a chosen size alone', [weighing(1001)], SIZED, 'inconclusive'],
  [
    'a light walk at the default size',
    [weighing(1001), weighing(100, { purpose: 'default size', sizes: [null] })],
    SIZED,
    'pass',
  ],
  ['a heavy one', [weighing(100), weighing(1001, { purpose: 'default size', sizes: [null] })], SIZED, 'fail'],
])('the verdict on %s', (_name, steps, options, status) => {
  expect(judged(steps, options).status).toBe(status);
});
