import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../harness/common/collections.js';
import { IdTable } from '../../harness/history/id-table.js';

/** A table must answer as a plain array does. */
function expectToHold(ids) {
  const table = new IdTable();
  const news = ids.map((id) => table.append(id));
  const firsts = ids.map((id) => ids.indexOf(id));
  expect(news).toEqual(firsts.map((first, n) => first === n));
  expect([table.length, table.distinct]).toEqual([ids.length, new Set(ids).size]);
  expect(ids.map((_, n) => table.at(n))).toEqual(ids);
  expect(ids.map((id) => table.indexOf(id))).toEqual(firsts);
  expect([table.at(-1), table.at(ids.length), table.indexOf('absent')]).toEqual([undefined, undefined, -1]);
}

// The arrays grow at 16, the slots at 24, and a block is joined at 1,024.
test.each([0, 1, 16, 17, 24, 25, 32, 33, 1023, 1024, 1025, 2048, 2049])('a table holds %i identities', (length) => {
  expectToHold(range(length).map((n) => `i${n}`));
});

test('a repeat finds its first place in an earlier block', () => {
  expectToHold(range(2100).map((n) => `i${n % 1000}`));
});

test('empty identities and halves of a character survive in a block', () => {
  expectToHold(['', '\ud83d', '\ude00', '😀', '', ...range(1030).map(String)]);
});

test('two identities with one hash are told apart', () => {
  expectToHold(['costarring', 'liquid', 'liquid', 'costarring']);
});

test('a table holds any short identities', () => {
  const id = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '\0'), maxLength: 4 });
  fc.assert(fc.property(fc.array(id, { maxLength: 80, size: 'max' }), expectToHold), { numRuns: 30, seed: 1 });
});
