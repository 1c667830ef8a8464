import { AjvJsonSchemaValidator } from '@modelcontextprotocol/client/validators/ajv';
import { describe, expect, test, vi } from 'vitest';
import { breachesOf } from '../../harness/schema/output-schema.js';
import { afterCursor, CURSOR, checkTool, ROWS, soundSearch, structured } from '../support/tool-servers.js';

const kindsOf = (outputSchema, structuredContent) =>
  breachesOf({ outputSchema }, { structuredContent }).map(({ kind }) => kind);
const withField = (a, more = {}) => ({ type: 'object', properties: { a }, ...more });

/** What the client of SDK 2 makes of a result. */
function inSdk(schema, value) {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    return new AjvJsonSchemaValidator().getValidator(schema)(value).valid ? 'takes' : 'throws';
  } catch {
    return 'cannot compile';
  }
}

describe('a schema', () => {
  test.each([
    withField({ $ref: '#/components/Bolts' }),
    withField({ items: { $ref: 'other.json' } }),
    withField({ $ref: '#/$defs/b' }, { $defs: { b: { $ref: '#/$defs/c' } } }),
    withField({ type: 'int' }),
    withField({ pattern: '(?P<name>a)' }),
    withField({ patternProperties: { '[': {} } }),
    withField({ type: 'string', required: true }),
    withField({ minimum: 0, exclusiveMinimum: true }),
    withField({ enum: [] }),
    { properties: { a: { $id: 'A', type: 'string' }, b: { $id: 'A', type: 'string' } } },
    withField({ nullable: true }),
    withField({ id: 'A', type: 'string' }),
    withField({ oneOf: [{ $ref: '#/b' }, { $ref: '#/c' }] }),
    withField({}, { $schema: 'http://json-schema.org/draft-04/schema#' }),
  ])('that the SDK cannot compile is broken, and accuses no result: %j', (schema) => {
    expect(inSdk(schema, {})).toBe('cannot compile');
    expect([kindsOf(schema, {}), kindsOf(schema, { a: 'x' })]).toEqual([['broken-schema'], ['broken-schema']]);
  });

  test.each([
    withField({ $ref: '#/components/Bolts' }, { components: { Bolts: { type: 'string' } } }),
    withField({ anyOf: [{ type: 'string' }, { $ref: '#' }] }),
    withField({ $ref: '#b' }, { $defs: { b: { $anchor: 'b' } } }),
    withField({}, { $defs: { unused: { $ref: '#/nowhere' } } }),
    withField({}, { $schema: 'http://json-schema.org/draft-07/schema#' }),
    withField({ type: 'string', nullable: true, format: 'colour' }),
    withField({ enum: ['x', { $ref: '#/nowhere', type: 'int' }] }),
    withField({ example: { id: 7 } }, { example: { id: 7 } }),
    { properties: { id: {}, type: {}, pattern: {}, required: {}, format: {} } },
    { properties: { b: { $ref: 'https://json-schema.org/draft/2020-12/schema' } } },
  ])('that the SDK compiles is sound: %j', (schema) => {
    expect([inSdk(schema, { a: 'x' }), kindsOf(schema, { a: 'x' })]).toEqual(['takes', []]);
  });

  test('that is broken in one place is still breached in another', () => {
    const schema = withField({ $ref: '#/nowhere' }, { required: ['total'] });
    expect(kindsOf(schema, { a: 1 })).toEqual(['output-schema', 'broken-schema']);
  });

  test('that only refers to itself is no pass', () => {
    expect(kindsOf({ $ref: '#' }, {})).toEqual(['unvalidated']);
  });
});

test.each([
  [{ format: 'date-time' }, '2026-01-02T03:04:05', 'throws', ['format']],
  [{ format: 'date-time' }, '2026-01-02T03:04:05Z', 'takes', []],
  [{ format: 'uri' }, '', 'throws', ['format']],
  [{ format: 'uuid', maxLength: 2 }, 'abc', 'throws', ['output-schema']],
  [{ oneOf: [{ format: 'date' }, { format: 'date-time' }] }, '2026-01-02', 'takes', []],
  [{ const: { format: 'a4' } }, { format: 'a4' }, 'takes', []],
])('under %j, at the value %j the SDK %s', (field, a, outcome, kinds) => {
  expect([inSdk(withField(field), { a }), kindsOf(withField(field), { a })]).toEqual([outcome, kinds]);
});

describe('a run', () => {
  const WORDS = { pattern: '^(\\w+\\s?)*$' };
  const run = (title, rows, options = {}) =>
    checkTool(CURSOR, soundSearch(rows), {
      definition: { outputSchema: { properties: { items: { items: { properties: { title } } } } } },
      skip: ['host'],
      ...options,
    });
  const titled = (titles) => ROWS.map((row, n) => ({ ...row, title: titles[n] ?? row.title }));
  const SLOW = `${'word'.repeat(20)}?`;

  // If each of its pages waited out the time, this would not end.
  test('with a pattern that backtracks on every item is inconclusive', async () => {
    const { findings, result } = await run(WORDS, titled(ROWS.map(() => SLOW)));
    expect(findings).toEqual({ 'walk/page-shape': 'inconclusive' });
    expect(result('walk/page-shape').message).toContain('ran out of time');
  });

  test('with the same pattern passes where the items match it', async () => {
    expect((await run(WORDS, ROWS)).findings).toEqual({});
  });

  test('that has run out of time still fails a breach on a later page', async () => {
    const { findings } = await run({ ...WORDS, type: 'string' }, titled({ 0: SLOW, 20: 7 }));
    expect(findings).toEqual({ 'walk/page-shape': 'fail' });
  });

  test.each([{ $ref: '#/nowhere' }, { format: 'email' }])('warns at %j', async (title) => {
    expect((await run(title, ROWS)).findings).toEqual({ 'walk/page-shape': 'warn' });
  });

  test.each([
    ['modern', undefined, { 'walk/page-shape': 'warn' }],
    ['modern', 'complete', {}],
    ['legacy', undefined, {}],
  ])('of a %s tool whose resultType is %s has the findings %j', async (era, resultType, findings) => {
    const call = ({ cursor, limit }) => {
      const { rows, next } = afterCursor(cursor, limit);
      return { ...structured({ items: rows, nextCursor: next }), resultType };
    };
    expect((await checkTool(CURSOR, call, { era, skip: ['host'] })).findings).toEqual(findings);
  });
});
