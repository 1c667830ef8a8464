import { describe, expect, test } from 'vitest';
import { readFirstPages } from '../../../harness/inference/referee/first-reading.js';
import { Sampler } from '../../../harness/inference/referee/sampler.js';
import { trialsOf } from '../../../harness/inference/referee/trials.js';
import { integer, positionOf, rows, text, times, toolWith } from '../support.js';
import { limit, pageAt, ROWS, senderFor } from './support.js';

/** The effect of each trial of a guess that only the argument's type speaks for. */
async function effectsOf(value, call, size = limit) {
  const tool = toolWith(size ? { limit: size } : {});
  const { send, calls } = senderFor(call);
  const reading = await readFirstPages(new Sampler(tool, send, { size: tool.arguments[0] }));
  return { effects: (await trialsOf(reading, { value, basis: 'shape' })).map(({ effect }) => effect), calls };
}

const OFFSET = positionOf('x', 'offset', { ...integer, minimum: 0 });

describe('a weak guess at an offset, which holds at 3,', () => {
  const startingAt = (atFour, all) => (args) => pageAt(args.x === 4 ? atFour : args.x, args.limit, undefined, all);

  test.each([
    ['holds at 4 too', 23, 4, 'follows'],
    ['skips an item at 4', 23, 5, 'nearly'],
    ['jumps at 4', 23, 12, 'unrelated'],
    ['jumps at 4, in a long list', 60, 12, 'unrelated'],
    ['gives nothing at 4, the last item', 5, 5, 'follows'],
    ['gives nothing at 4, before the last item', 6, 6, 'unrelated'],
    ['starts over at 4, the last item', 5, 0, 'unrelated'],
  ])('and %s', async (_name, length, atFour, effect) => {
    expect((await effectsOf(OFFSET, startingAt(atFour, rows(length)))).effects).toEqual([effect]);
  });

  test('is tried again at the next size that the schema lists', async () => {
    const { calls } = await effectsOf(OFFSET, startingAt(4), { enum: [3, 10, 20] });
    expect(calls.filter((args) => args.x)).toEqual([
      { x: 3, limit: 3 },
      { x: 10, limit: 10 },
    ]);
  });

  test.each([
    ['wholly', 9],
    ['in part', 1],
  ])('proves nothing if the page changes %s without it', async (_name, drift) => {
    let hasBeenTried = false;
    const call = ({ x, limit: size }) => {
      hasBeenTried ||= x !== undefined;
      return pageAt(x ?? (hasBeenTried ? drift : 0), size);
    };
    expect((await effectsOf(OFFSET, call)).effects).toEqual(['shifted']);
  });
});

describe('a weak guess at a page number, with no size,', () => {
  const PAGE = { ...positionOf('x', 'page', { ...integer, minimum: 1 }), origin: 1 };

  test.each([
    ['Current x=1', 'follows'],
    ['Current offset=0', 'unrelated'],
  ])('beside the sentence "%s" %s', async (note, effect) => {
    const call = ({ x = 1 }) => pageAt((x - 1) * 5, 5, () => ({ note }));
    expect((await effectsOf(PAGE, call, null)).effects).toEqual([effect]);
  });
});

describe('an argument that is sent a field of the last item', () => {
  const GROUP = positionOf('group', 'cursor', text);
  const KEYED = times(23, (n) => ({ title: `Row ${n}`, group: n < 2 || n > 5 ? 'a' : 'b' }));

  test.each([
    ['is a filter if all that follow have that value', KEYED, 'empty'],
    ['is a position if only some have', KEYED.with(5, { title: 'Row 5', group: 'c' }), 'follows'],
  ])('%s', async (_name, all, effect) => {
    const call = ({ group, limit: size }) => pageAt({ b: 3 }[group] ?? (group ? -1 : 0), size, undefined, all);
    expect((await effectsOf(GROUP, call)).effects).toEqual([effect]);
  });

  test('is not tried backward on a page of one', async () => {
    expect((await effectsOf(GROUP, () => ({ items: [ROWS[0]] }), null)).effects).toEqual(['same']);
  });
});
