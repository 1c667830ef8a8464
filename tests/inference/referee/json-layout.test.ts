import { describe, expect, test } from 'vitest';
import { jsonLayout } from '../../../harness/inference/referee/json-layout.js';
import { Sampler } from '../../../harness/inference/referee/sampler.js';
import { integer, positionOf, rows, text, times, toolWith } from '../support.js';
import { limit, senderFor, slice, startOf } from './support.js';

const [OFFSET, CURSOR] = [positionOf('offset', 'offset', integer), positionOf('cursor', 'cursor', text)];
const WORDS = times(23, (n) => ({ word: `w${n}` }));
const PINNED = WORDS.slice(0, 2);

/** The places of the items, before any trial of the position can correct them. */
async function placesOf(position, call, properties = {}) {
  const tool = toolWith(properties);
  const sampler = new Sampler(tool, senderFor(call).send, { position, size: tool.arguments[0] });
  const { layout, doubt } = await jsonLayout(sampler, await sampler.firstPages());
  return `${layout.paths.map((path) => path.join('.'))}${doubt ? ' in doubt' : ''}`;
}

describe('with no size, a later page', () => {
  const byCursor = (make) => (args) => ({
    ...make(startOf(args.cursor)),
    nextCursor: `at-${startOf(args.cursor) + 4}`,
  });
  const byId = (page, isA) => ({ a: page.filter(({ id }) => isA(id)), b: page.filter(({ id }) => !isA(id)) });
  const days = (logs) => ({ days: [{ day: 'Mon', logs }] });

  test.each([
    ['shows the array that is all new and as long', CURSOR, byCursor((at) => ({ a: PINNED, b: slice(at, 4) })), 'b'],
    [
      'shows the array that the total counts with the first',
      CURSOR,
      byCursor((at) => ({ a: PINNED, b: slice(at, 4, rows(5)), total: 5 })),
      'b',
    ],
    [
      'shows nothing if it is shorter, and there is no total',
      CURSOR,
      byCursor((at) => ({ a: PINNED, b: slice(at, 4, rows(5)) })),
      'a,b in doubt',
    ],
    [
      'shows both arrays if an offset takes one item from the second',
      OFFSET,
      ({ offset = 0 }) => ({ a: PINNED, b: offset ? rows(4).toSpliced(1, 1) : rows(4) }),
      'a,b',
    ],
    [
      'shows both arrays if an offset counts both, though an offset of one leaves one as it was',
      OFFSET,
      ({ offset }) => byId(slice(offset, 4), (id) => id % 2 === 1),
      'a,b',
    ],
    [
      'shows one array if no offset moves the other',
      OFFSET,
      ({ offset }) => ({ a: PINNED.slice(0, 1), b: slice(offset, 4) }),
      'b',
    ],
    [
      'shows one array if the other goes when that does',
      OFFSET,
      ({ offset = 0 }) => ({ a: offset < 4 ? PINNED : [], b: slice(offset, 4) }),
      'b',
    ],
    [
      'shows an array that was empty, if it has such items there',
      CURSOR,
      byCursor((at) => byId(slice(at, 4), (id) => id < 140)),
      'a,b',
    ],
    [
      'shows no array that was empty, if it has other things there',
      CURSOR,
      byCursor((at) => ({ a: slice(at, 4), b: at ? PINNED : [] })),
      'a',
    ],
    [
      'shows nothing if one array is as long by chance, and another with such items is all new too',
      CURSOR,
      byCursor((at) => byId(slice(at, 4, rows(7)), (id) => id % 2 === 1)),
      'a,b in doubt',
    ],
    [
      'shows the array that is as long, if the other that is all new has other things',
      CURSOR,
      byCursor((at) => ({ a: slice(at, 4), b: slice(at, at ? 1 : 2, WORDS) })),
      'a',
    ],
    ['is none if it is empty', OFFSET, ({ offset }) => (offset ? { days: [] } : days(rows(3))), 'days'],
    ['is none if it is the first again', OFFSET, () => days(rows(3)), 'days'],
    ['leaves the total to count one page, if it is none', OFFSET, () => ({ a: PINNED, b: rows(3), total: 3 }), 'b'],
  ])('%s', async (_name, position, call, places) => {
    expect(await placesOf(position, call)).toBe(places);
  });
});

test('the page of the usual size tells two arrays apart that agree on the others', async () => {
  const call = ({ limit: size = 5 }) => ({ a: slice(0, size === 5 ? 4 : size, WORDS), b: slice(0, size) });
  expect(await placesOf(OFFSET, call, { limit })).toBe('b');
});
