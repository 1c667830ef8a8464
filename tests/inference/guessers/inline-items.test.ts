import { expect, test } from 'vitest';
import { guessInlineRecords } from '../../../harness/inference/forms/pattern.js';
import { patternOf } from '../../../harness/inference/patterns.js';
import { samplesOf, times } from '../support.js';

const dict = (n) => `{'id': ${n}, 'by': {'ok': True}}`;
const tuple = (n) => `(${n}, date(2026, 3, 1))`;
const listOf = (length, print = dict, gap = ', ') => `[${times(length, print).join(gap)}]`;

test.each([
  ['dicts', dict],
  ['tuples', tuple],
])('the pattern of %s matches each record whole', (_name, print) => {
  const pattern = guessInlineRecords(samplesOf(listOf(3, print), listOf(7, print))).setting.item;
  expect(listOf(2, print).match(patternOf(pattern))).toEqual([print(0), print(1)]);
});

test.each([
  ['the size does not count the records', listOf(4), listOf(7)],
  ['words come before the list', `Rows: ${listOf(3)}`, listOf(7)],
  ['words come after the list', `${listOf(3)} and more`, listOf(7)],
  ['something else stands between the records', listOf(3), listOf(7, dict, ', None, ')],
  ['a second list follows', listOf(3), `${listOf(7)}${listOf(1)}`],
  ['the pages have records of different kinds', listOf(3, tuple), listOf(7)],
])('there is no pattern where %s', (_name, short, long) => {
  expect(guessInlineRecords(samplesOf(short, long))).toBeUndefined();
});
