import { expect, test } from 'vitest';
import { ItemLog } from '../../harness/history/item-log.js';

function logOf(letters, earlier = undefined) {
  const log = new ItemLog(earlier);
  return Object.assign(log, { news: [...letters].map((id) => Number(log.push(id))).join('') });
}

test.each([undefined, '', 'abac', 'abacd', 'abc', 'ab', 'abxd', 'x'])(
  'a log is the same after the log %j',
  (earlier) => {
    const lender = earlier === undefined ? undefined : logOf(earlier);
    const log = logOf('abac', lender);
    expect([log.news, log.length, log.distinct]).toEqual(['1101', 4, 3]);
    expect([...'abcdx'].map((id) => log.indexOf(id))).toEqual([0, 1, 3, -1, -1]);
    expect([log.has('b'), log.has('d'), log.at(3), log.at(4)]).toEqual([true, false, 'c', undefined]);
    expect([log.slice(), log.slice(1, 3), log.slice(2, 9)].map((ids) => ids.join(''))).toEqual(['abac', 'ba', 'ac']);
    expect(lender?.slice().join('')).toBe(earlier);
  },
);

test('a log that has left its lender can go on, and spoils nothing of it', () => {
  const lender = logOf('abc');
  expect([logOf('axbx', lender).news, logOf('abc', lender).news, lender.indexOf('x')]).toEqual(['1110', '111', -1]);
});

test.each([
  ['abc', 'abc', -1],
  ['abc', 'ab', -1],
  ['ab', 'abc', -1],
  ['abc', 'xbc', 0],
  ['abc', 'abx', 2],
])('%s and %s first differ at %i', (a, b, index) => {
  const first = logOf(a);
  expect([first.firstDifference(logOf(b)), first.firstDifference(logOf(b, first))]).toEqual([index, index]);
});
