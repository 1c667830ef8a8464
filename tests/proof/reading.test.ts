import { expect, test } from 'vitest';
import { countRests, rolesHold, sizesAskedBy } from '../../harness/proof/reading.js';
import { item, page, rows } from './support.js';

test('a count rests on an array, or on the size that was asked for', () => {
  const misread = (args) => ({ ...page(args, 'ab'), items: [...'abc'].map(item) });
  const calls = [page({}, 'ab'), misread({}), misread({ limit: 3 })];
  expect(calls.map((call) => countRests(call, { calls: [call] }))).toEqual([true, false, true]);
});

test('it does not rest on an array that stays while another follows the size', () => {
  const calls = [2, 3].map((limit) => page({ limit }, 'vwxyz', { results: rows('abc'.slice(0, limit)) }));
  expect(countRests(calls[0], { calls })).toBe(false);
});

test('the end of a range may be the last item or the one after it', () => {
  const range = { ...page({ offset: 10, end: 15 }, ''), sizePath: ['end'] };
  expect([page({}, ''), page({ limit: 3 }, ''), range].map(sizesAskedBy)).toEqual([[], [3], [5, 6, 4]]);
});

test.each([
  ['a position whose name says so', 'positionPath', 'offset', ['ab', 'ab'], true],
  ['a position that has moved the list', 'positionPath', 'x', ['ab', 'cd'], true],
  ['a position that has not', 'positionPath', 'x', ['ab', 'ab'], false],
  ['a size whose name says so', 'sizePath', 'per_page', ['ab', 'ab'], true],
  ['a size that was followed', 'sizePath', 'x', ['ab', 'abc'], true],
  ['a size that was not', 'sizePath', 'x', ['ab', 'ab'], false],
])('whether the role holds of %s', (_name, role, name, pages, expected) => {
  const calls = pages.map((letters, n) => ({ ...page({ [name]: n + 2 }, letters), [role]: [name] }));
  expect(rolesHold({ calls })).toBe(expected);
});
