import { expect, test } from 'vitest';
import { inARow } from '../../harness/hosting/workloads/row.js';
import {
  EMPTY_CURSOR,
  ENDLESS,
  GOES_STALE,
  LONG,
  ONE_PAGE,
  UNEVEN,
  withCursors,
  withSizes,
} from '../../harness/hosting/workloads/scripts.js';

test('a row opens with the empty page, ends with the long list, and has no cursor twice', () => {
  const [empty, odd, again] = [withSizes([0, 3]), withCursors(['0']), withCursors(['0', ' x', 'y'])];
  const { row, alone } = inARow([LONG, odd, empty, again]);
  expect(alone).toEqual([]);
  expect(row.parts).toEqual([
    { script: empty, endsAt: 3 },
    { script: odd, endsAt: 5 },
    { script: again, endsAt: 9 },
    { script: LONG, endsAt: 109 },
  ]);
  const cursors = row.pages.map(({ cursor }) => cursor);
  expect(cursors.slice(0, 9).join()).toBe('after1,after2,after3,0,after5,after6, x,y,after9');
  expect([new Set(cursors).size, cursors.at(-1)]).toEqual([109, undefined]);
});

test('a script that must end in its own way, or whose output is compared, keeps its own start', () => {
  const scripts = [ONE_PAGE, UNEVEN, EMPTY_CURSOR, ENDLESS, GOES_STALE, LONG];
  expect(inARow(scripts)).toEqual({ alone: scripts });
});
