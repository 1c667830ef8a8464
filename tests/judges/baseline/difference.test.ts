import { expect, test } from 'vitest';
import { LIMITS } from '../../../harness/common/limits.js';
import { differenceOf, partsThatDiffer } from '../../../suites/baseline/difference.js';
import { story } from '../../support/story.js';

const dots = (amount) => '.'.repeat(amount);

test('values of up to 200 characters are shown whole', () => {
  expect(partsThatDiffer(`${dots(197)}a`, undefined)).toEqual({ expected: `"${dots(197)}a"`, actual: 'absent' });
  expect(partsThatDiffer(`${dots(197)}a`, `${dots(197)}b`).actual).toBe(`"${dots(197)}b"`);
});

test('longer ones are cut around the place where they part', () => {
  expect(partsThatDiffer(`${dots(100)}a${dots(300)}`, `${dots(100)}b`)).toEqual({
    expected: `…${dots(40)}a${dots(159)}…`,
    actual: `…${dots(40)}b"`,
  });
  expect(partsThatDiffer(`a${dots(300)}`, 'b').expected).toBe(`"a${dots(198)}…`);
});

test('all differences are counted, and a bounded few are listed, with short identities', () => {
  const extra = Array.from({ length: LIMITS.differences + 1 }, (_, n) => ({ id: n ? 'a' : dots(999), index: 0 }));
  const difference = differenceOf({ missing: [], extra, changed: [] }, story().walk('a'));
  expect([difference.counts.extra, difference.extra.length]).toEqual([LIMITS.differences + 1, LIMITS.differences]);
  expect(difference.extra[0].id).toHaveLength(301);
});
