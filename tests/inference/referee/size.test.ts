import { expect, test } from 'vitest';
import { Sampler } from '../../../harness/inference/referee/sampler.js';
import { settleSize } from '../../../harness/inference/referee/size.js';
import { integer, rows, times, toolWith } from '../support.js';
import { pageAt, ROWS, said, senderFor } from './support.js';

async function sizeOf(properties, call, options = {}) {
  const { send, calls } = senderFor(call);
  const { value } = (await settleSize(new Sampler(toolWith(properties, options), send))) ?? {};
  return { size: value && [value.path, value.endShift].join(' ').trim(), calls };
}
const first = (size, all = ROWS) => pageAt(0, size, undefined, all);
const numbers = (...names) => Object.fromEntries(names.map((name) => [name, integer]));
const TINY = times(23, (n) => n);

test('the only guess, if it is strong, is taken without a call', async () => {
  expect(await sizeOf(numbers('offset', 'limit'), () => first())).toEqual({ size: 'limit', calls: [] });
});

test.each([
  ['the sure name that works', numbers('limit', 'max_results'), (args) => first(args.max_results), 'max_results'],
  [
    'the sure name that works on tiny items',
    numbers('limit', 'first'),
    (args) => first(args.first, [1, 2, 3, 4, 5]),
    'first',
  ],
  [
    'a sure name under which only the weight grows',
    numbers('limit', 'first'),
    (args) => 'x'.repeat(300 * (args.first ?? 1)),
    'first',
  ],
  ['a likely name that works', numbers('count'), (args) => first(args.count), 'count'],
  ['a likely name that gives one too many', numbers('count'), (args) => first((args.count ?? 5) + 1), 'count'],
  ['a likely name that works on a list of two', numbers('count'), (args) => first(args.count, rows(2)), 'count'],
  [
    'a likely name that works, before a sure one that does not',
    numbers('limit', 'count'),
    (args) => first(args.count),
    'count',
  ],
  ['a sure name that does not work, with no rival that does', numbers('limit', 'count'), () => first(), 'limit'],
  ['no likely name that does nothing', numbers('count'), () => first(), undefined],
  [
    'no likely name that only makes the items longer',
    numbers('length'),
    ({ length = 5 }) => ({ items: rows(4).map((row) => ({ ...row, body: 'x'.repeat(length) })) }),
    undefined,
  ],
  [
    'no likely name whose result is not understood',
    numbers('length'),
    ({ length = 5 }) => ({ body: 'word '.repeat(9 * length) }),
    undefined,
  ],
  ['no likely name that is refused', numbers('count'), (args) => (args.count ? undefined : first()), undefined],
  [
    'a likely name that counts characters',
    numbers('length'),
    ({ length = 5 }) => 'abcdefghij'.repeat(20).slice(0, length),
    'length',
  ],
  ['any number that counts exactly', numbers('depth', 'n'), (args) => first(args.n, TINY), 'n'],
  [
    'any number that counts exactly, from its minimum',
    { n: { ...integer, minimum: 10 } },
    (args) => (args.n < 10 ? undefined : first(args.n)),
    'n',
  ],
  ['any number that counts exactly, among those listed', { n: { enum: [5, 10, 20] } }, (args) => first(args.n), 'n'],
  ['any number that counts a list of three', numbers('n'), (args) => first(args.n, rows(3)), 'n'],
  ['no number that gives more than it says', numbers('n'), ({ n = 2 }) => first(n + 1), undefined],
  [
    'no number that is right only for the shorter page',
    numbers('n'),
    ({ n = 2 }) => first(n > 3 || n === 2 ? 2 * n : n),
    undefined,
  ],
  [
    'no number that is right only for the longer page',
    numbers('n'),
    ({ n = 2 }) => first(n % 2 ? n - 1 : n),
    undefined,
  ],
  ['no number that is right only at one and two', numbers('n'), ({ n = 2 }) => first(n > 2 ? 9 : n), undefined],
  ['no number that picks other items', numbers('n'), ({ n = 2 }) => pageAt(n === 3 || n === 1 ? 2 : 0, n), undefined],
  ['no number whose items the longest page lacks', numbers('n'), ({ n = 2 }) => pageAt(n > 4 ? 1 : 0, n), undefined],
  ['a last line', numbers('start_line', 'end_line'), (args) => first(args.end_line), 'end_line 0'],
  ['a last index', numbers('start', 'end'), ({ end = 4 }) => first(end + 1), 'end -1'],
  ['the line after the last', numbers('start', 'end'), ({ end = 6 }) => first(end - 1), 'end 1'],
  ['the first of two sure names, on a list of one', numbers('limit', 'first'), () => first(1), 'limit'],
])('the size is %s', async (_name, properties, call, size) => {
  expect((await sizeOf(properties, call)).size).toBe(size);
});

test('two sure names that both do nothing are left to the user', async () => {
  await expect(sizeOf(numbers('limit', 'first'), () => first(2))).rejects.toThrow(
    'it takes limit and first. Give --tool-paging size=limit or --tool-paging size=first.',
  );
});

test('an error that is no doubt is not swallowed', async () => {
  await expect(sizeOf(numbers('count'), (args) => first(args.count), { paging: { id: 'nope' } })).rejects.toThrow(
    '"nope"',
  );
});

test('an odd name is the size, though the second size that it lists is more than the list has', async () => {
  const batch = { ...integer, enum: [2, 24, 96], default: 24 };
  const call = ({ offset, batch: size = 24 }) => pageAt(offset, size);
  expect(await said({ offset: integer, batch }, call)).toContain('size=batch');
});
