import { describe, expect, test } from 'vitest';
import { Sampler } from '../../../harness/inference/referee/sampler.js';
import { integer, rows, toolWith } from '../support.js';
import { byOffset, limit, senderFor } from './support.js';

function samplerOf(size, call = byOffset(), args = {}) {
  const tool = toolWith(size ? { limit: size } : {}, { args });
  const { send, calls } = senderFor(call);
  return { sampler: new Sampler(tool, send, { size: tool.arguments[0] }), calls };
}

test('a call is sent once, unless another look is wanted', async () => {
  const { sampler, calls } = samplerOf(limit);
  await sampler.page(undefined, 3);
  await sampler.with({}).page(undefined, 3);
  await sampler.page(undefined, 3, 2);
  await sampler.withArguments([[['q'], 'a']]).page(undefined, 3);
  expect(calls).toEqual([{ limit: 3 }, { limit: 3 }, { limit: 3, q: 'a' }]);
});

test('a page has the size that was sent, which is one that the schema lists, or else the default', async () => {
  const { sampler, calls } = samplerOf({ enum: [10, 20], default: 20 });
  expect([(await sampler.page(undefined, 3)).size, (await sampler.page()).size]).toEqual([10, 20]);
  expect(calls).toEqual([{ limit: 10 }, {}]);
  expect((await samplerOf(undefined).sampler.page(undefined, 3)).size).toBeUndefined();
});

describe('the first pages', () => {
  const upTo = (most, beyond) => (args) => (args.limit > most ? beyond : byOffset()(args));
  const inText = ({ limit: size }) => 'a line\n'.repeat(size ?? 5);

  test.each([
    ['of a long list', limit, byOffset(), [5, 3, 50, 3]],
    ['of a list that fits the small page', limit, byOffset(rows(3)), [5, 3, 50, 1]],
    ['of a tool that refuses large sizes', limit, upTo(20), [5, 3, 12, 3]],
    ['of a tool that takes only its least size', { ...limit, minimum: 25 }, upTo(25), [5, 25, 25, 25]],
    ['of a tool that cuts long JSON off', limit, upTo(30, '{"items":[{"id"'), [5, 3, 25, 3]],
    ['of a text', limit, inText, [5, 3, 50, 3]],
    ['of a tool that refuses every size', limit, upTo(0), [5, 5, 5, 5]],
  ])('%s have the usual, a small, a large and a partial size', async (_name, size, call, sizes) => {
    const { usual, small, large, partial } = await samplerOf(size, call).sampler.firstPages();
    expect([usual, small, large, partial].map((page) => page.size)).toEqual(sizes);
  });

  test('start at the size that the user gave', async () => {
    expect((await samplerOf(limit, byOffset(), { limit: 7 }).sampler.firstPages()).usual.size).toBe(7);
  });

  test('of a tool with no size are two looks at one', async () => {
    const { usual, large } = await samplerOf(undefined, (_, n) => ({ n })).sampler.firstPages();
    expect([usual.data, large.data]).toEqual([{ n: 1 }, { n: 2 }]);
  });

  test('are a doubt if the first call is refused', async () => {
    await expect(samplerOf(limit, () => undefined).sampler.firstPages()).rejects.toMatchObject({
      about: 'first call',
      message: 'On the first call of search, the server said no.',
    });
  });
});

test.each([
  [integer, 100, 1000],
  [integer, 50, 50],
  [{ ...integer, maximum: 100 }, 100, 100],
  [{ enum: [10, 100] }, 100, 100],
])('a size of %j that was served at %i is widened to %i', async (schema, size, widest) => {
  const { sampler, calls } = samplerOf(schema);
  expect((await sampler.widest({ size })).size).toBe(widest);
  expect(calls).toEqual(widest > size ? [{ limit: widest }] : []);
});
