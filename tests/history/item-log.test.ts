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

test('a log borrows from a borrower only as far as it goes itself', () => {
  const middle = logOf('ab', logOf('abca'));
  const log = logOf('abcab', middle);
  expect([middle.has('c'), middle.at(2), middle.slice(0, 4)]).toEqual([false, undefined, ['a', 'b']]);
  expect([log.news, log.slice().join('')]).toEqual(['11100', 'abcab']);
});

test.each([
  [0, ''],
  [2, 'ab'],
  [4, 'abac'],
  [5, 'abac'],
])('a log that keeps only %i identities still counts them all', (amount, kept) => {
  const lender = logOf('abacd');
  const log = logOf('abac', lender);
  log.keepOnly(amount);
  expect([log.length, log.distinct, log.slice().join(''), log.has('c')]).toEqual([4, 3, kept, kept.includes('c')]);
  expect(lender.slice().join('')).toBe('abacd');
});

test('a log is compared, and lends, only as far as it has kept its identities', () => {
  const [log, other] = [logOf('abc'), logOf('abx')];
  log.keepOnly(2);
  expect([log.firstDifference(other), other.firstDifference(log), log.firstDifference(logOf('axc'))]).toEqual([
    -1, -1, 1,
  ]);
  expect(logOf('abca', log).news).toBe('1110');
});
