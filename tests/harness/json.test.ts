import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseUserJson } from '../../harness/common/files.js';
import {
  canonicalJson,
  ExactNumber,
  isObject,
  nestsDeeperThan,
  parseJson,
  stringifyJson,
} from '../../harness/common/json.js';
import { quote } from '../../harness/common/text.js';
import { checkInMemory, invalid } from '../support/memory.js';

test.each(['1152921504606847012', '-9007199254740993', '1700000000.123456789', '1e999', '1.00000000000000000001E-7'])(
  '%s keeps its digits',
  async (digits) => {
    const text = `{"b":[${digits},1.5],"a":${digits}}`;
    const value = parseJson(text);
    expect(stringifyJson(value)).toBe(text);
    expect(canonicalJson(value)).toBe(`{"a":${digits},"b":[${digits},1.5]}`);
    expect(quote(value.a)).toBe(digits);
    expect(value.a).toBe(parseJson(` ${digits}`));
    expect(isObject(value.a)).toBe(false);
    expect(stringifyJson(await parseUserJson(`[${digits}, /* by hand */]`, 'file'))).toBe(`[${digits}]`);
  },
);

test('beside an exact number, everything else is read and written as by JSON itself', () => {
  const check = (value) => {
    const text = JSON.stringify([value, 1], null, 2).replace(/1\n]$/, '18446744073709551615\n]');
    expect(stringifyJson(parseJson(text), undefined, 2)).toBe(text);
  };
  fc.assert(fc.property(fc.jsonValue(), check), { seed: 1, numRuns: 300 });
  expect(parseJson('{"a":1,"a":0.8234567890123456,"b":"x:18446744073709551615"}')).toEqual({
    a: 0.8234567890123456,
    b: 'x:18446744073709551615',
  });
});

test('deep JSON with an exact number is still seen to be deep', () => {
  expect(nestsDeeperThan(parseJson(`${'['.repeat(50_000)}1e999${']'.repeat(50_000)}`), 500)).toBe(true);
});

test('a tool whose ids and cursors are 64-bit numbers is walked whole', async () => {
  const ids = Array.from({ length: 30 }, (_, n) => ExactNumber.of(String(2n ** 60n + BigInt(n))));
  const inputSchema = { type: 'object', properties: { cursor: { type: 'integer' } } };
  const { lists, findings, errors } = await checkInMemory(
    () => ({
      'tools/list': () => ({ tools: [{ name: 'rows', inputSchema, annotations: { readOnlyHint: true } }] }),
      'tools/call': ({ arguments: { cursor } }) => {
        const start = ids.indexOf(cursor) + 1;
        if (cursor !== undefined && start === 0) invalid();
        const rows = ids.slice(start, start + 10).map((id) => ({ id }));
        const text = stringifyJson({ rows, nextCursor: start + 10 < ids.length ? rows.at(-1).id : null });
        return { content: [{ type: 'text', text }] };
      },
    }),
    { tools: [{ name: 'rows' }] },
  );
  expect({ findings, errors }).toEqual({ findings: {}, errors: [] });
  expect(lists).toMatchObject([{ items: 30, pages: 3 }]);
});
