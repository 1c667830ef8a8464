import { describe, expect, test } from 'vitest';
import { Sampler } from '../../../harness/inference/referee/sampler.js';
import { cursorIn, positionsAfter, textSamplesOf } from '../../../harness/inference/referee/text-samples.js';
import { integer, positionOf, rows, sampleOf, text, toolWith } from '../support.js';
import { limit, lines, senderFor, slice, startOf } from './support.js';

const [OFFSET, CURSOR] = [positionOf('offset', 'offset', integer), positionOf('cursor', 'cursor', text)];
const PAGE = positionOf('page', 'page', integer);

function samplerOf(position, call = () => undefined, size = limit) {
  const tool = toolWith(size ? { limit: size } : {});
  const { send, calls } = senderFor(call);
  return { sampler: new Sampler(tool, send, { position, size: tool.arguments[0] }), calls };
}

async function textSamples(...tool) {
  const { sampler, calls } = samplerOf(...tool);
  return { ...(await textSamplesOf(sampler, await sampler.firstPages())), calls };
}

const bullets = (start, size, length = 23, gap = '\n') =>
  slice(start, size, rows(length))
    ?.map(({ title }) => `- ${title}`)
    .join(gap);
const listOf = (length, gap) => (args) => bullets(args.offset, args.limit, length, gap);

describe('the first pages of a text', () => {
  test.each([
    ['have one of half the length', listOf(23), [1, 3, 12, 5, 50]],
    ['count no blank lines', listOf(23, '\n\n'), [1, 3, 12, 5, 50]],
    ['have none of half the length if the small one is that', listOf(6), [1, 3, 5, 50]],
    ['leave out a usual one that is the whole list', listOf(5), [1, 3, 50]],
    [
      'have one of half the lines, up to the cap',
      (args) => bullets(0, args.limit === 50 ? 100 : args.limit, 100),
      [1, 3, 50, 5, 50],
    ],
    ['have none beyond the cap', (args) => bullets(0, args.limit === 50 ? 102 : args.limit, 102), [1, 3, 5, 50]],
  ])('%s', async (_name, call, sizes) => {
    expect((await textSamples(undefined, call)).first.map(({ size }) => size)).toEqual(sizes);
  });

  test('are two looks where there is no size', async () => {
    expect((await textSamples(undefined, listOf(23), null)).first).toHaveLength(2);
  });
});

describe('the later page', () => {
  test.each([
    ['follows the small page', OFFSET, listOf(23), bullets(3, 3), false],
    ['follows the least page, if the small one is the whole list', OFFSET, listOf(3), bullets(1, 1), false],
    [
      'overlaps the first, if only an offset of one is served',
      OFFSET,
      (args) => (args.offset > 1 ? undefined : listOf(23)(args)),
      bullets(1, 3),
      true,
    ],
    [
      'is page 2, if page 1 is the first',
      PAGE,
      ({ page = 1, limit: size = 5 }) => bullets((page - 1) * size, size),
      bullets(3, 3),
      false,
    ],
  ])('%s', async (_name, position, call, text, overlaps) => {
    expect((await textSamples(position, call)).later).toMatchObject({ text, overlaps });
  });

  test.each([
    ['a range', (offset) => `Rows ${offset + 1}-${offset + 3} of 23`],
    ['a count of pages', (offset) => `Page ${offset + 1} of 8`],
    ['the offset', (offset) => `At offset=${offset}`],
    ['a rule', (offset) => '-'.repeat(3 + (offset % 7))],
  ])('is none that differs only in %s', async (_name, footer) => {
    const call = ({ offset = 0, limit: size }) => lines(bullets(0, size), footer(offset), offset > 9 && 'Far off');
    expect((await textSamples(OFFSET, call)).later).toBeUndefined();
  });

  test.each([
    [['Nothing at #'], false],
    [['Sorry', 'Nothing at #'], false],
    [['- Row #', '- Row #1', '- Row #2'], true],
  ])('that is %j, like one far past the end, is taken: %s', async (answer, isTaken) => {
    const call = ({ offset, limit: size }) => (offset ? lines(answer).replaceAll('#', offset) : bullets(0, size));
    expect((await textSamples(OFFSET, call)).later !== undefined).toBe(isTaken);
  });
});

describe('the third page', () => {
  const withCursor =
    (length) =>
    ({ cursor, limit: size = 5 }) => {
      const end = startOf(cursor) + size;
      return lines(bullets(end - size, size, length), end < length && `Go on with cursor "at-${end}"`);
    };

  test.each([
    [23, lines(bullets(6, 3), 'Go on with cursor "at-9"')],
    [9, undefined],
    [6, undefined],
  ])('of a list of %i is %j, since it must not be the last', async (length, third) => {
    expect((await textSamples(CURSOR, withCursor(length))).third?.text).toBe(third);
  });

  test('is not asked for by an offset', async () => {
    const call = ({ offset = 0, limit: size = 5 }) => ({
      content: [{ type: 'text', text: bullets(offset, size) }],
      _meta: { nextOffset: offset + size },
    });
    expect((await textSamples(OFFSET, call)).calls.flatMap((args) => args.offset ?? [])).toEqual([100_000, 3]);
  });
});

test.each([
  ['no position', undefined, []],
  ['a cursor that the page lacks', CURSOR, []],
  ['an offset from 1', { ...OFFSET, origin: 1 }, [6, 2]],
  ['page numbers from either origin', PAGE, [1, 2]],
  ['page numbers from a stated origin', { ...PAGE, min: 1, origin: 1 }, [2]],
])('the positions after a page of five, by %s', (_name, position, positions) => {
  expect(positionsAfter(samplerOf(position).sampler, sampleOf(bullets()), 5)).toStrictEqual(positions);
});

test('the cursor of a text may be in a field beside it', () => {
  const page = sampleOf({ content: [{ type: 'text', text: bullets() }], _meta: { nextCursor: 'at-5' } });
  expect(cursorIn(samplerOf(CURSOR).sampler, page, page.text)).toBe('at-5');
});
