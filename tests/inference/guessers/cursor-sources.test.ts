import { describe, expect, test } from 'vitest';
import { patternForm } from '../../../harness/inference/forms/pattern.js';
import { guessSources } from '../../../harness/inference/guessers/cursor-sources.js';
import { captured, patternOf } from '../../../harness/inference/patterns.js';
import { described, integer, jsonAt, positionOf, samplesOf, text, toolWith } from '../support.js';

function sourcesIn(short, long, { name = 'from', schema = text, layout = jsonAt('items'), id = undefined } = {}) {
  const model = { layout, isReversed: false, identity: { path: id, omitted: [] } };
  const first = { tool: toolWith({}, { args: { q: 'asked' } }), model, samples: samplesOf(short, long) };
  return guessSources(first, positionOf(name, 'cursor', schema));
}

describe('a field beside the items', () => {
  const [OBJECT, ARRAY] = [{ type: 'object' }, { type: 'array' }];
  const placesOf = (fields, schema = text, whole = { items: [[], []] }) =>
    sourcesIn({ items: [[]], ...fields }, whole, { schema }).map(({ path }) => path.join('.'));

  test.each([
    [{ mark: 'abc' }, text, ['mark']],
    [{ mark: 'two words', empty: '', on: true, n: 3, echo: 'asked' }, text, []],
    [{ requestId: 'a', request_id: 'b', createdAt: 'c', seen_at: 'd', when: '2024-01-02T03:04:05Z' }, text, []],
    [{ a: { b: { took: 'a' } } }, text, []],
    [{ seen_at_mark: 'b', mark: 'k:2024-01-02T03:04' }, text, ['seen_at_mark', 'mark']],
    [{ next_at: '2024-01-02T03:04:05Z', last: 3, after: '' }, text, ['next_at', 'last']],
    [{ last: 3, after: '12', next: 'a1', marker: '1a' }, integer, ['last', 'after']],
    [{ last: 1.5 }, integer, ['last']],
    [{ last: 3, next: true }, OBJECT, []],
    [{ next: true }, text, []],
    [{ key: { pk: 'a', inner: { sk: 1 } } }, OBJECT, ['key.inner', 'key']],
    [{ key: { pk: 1 }, after: [1] }, text, []],
    [{ sort: [1], after: [1], key: { pk: 1 } }, ARRAY, ['after']],
    [{ prev: 'a', other: 'b', next: 'c' }, text, ['next', 'other', 'prev']],
    [{ a: 'a', b: 'b', c: 'c', d: 'd' }, text, ['a', 'b', 'c']],
  ])('of %j, for %j, may be %j', (fields, schema, places) => {
    expect(placesOf(fields, schema)).toEqual(places);
  });

  test('is no cursor if a longer page has the same value', () => {
    const fields = { same: 'a', other: 'b' };
    expect(placesOf(fields, text, { items: [[], []], same: 'a', other: 'c' })).toEqual(['other']);
    expect(placesOf(fields, text, { items: [[]], ...fields })).toEqual(['same', 'other']);
  });

  test('may stand beside the content, and not within keyed items', () => {
    const result = { content: [], structuredContent: { byId: { k: { mark: 'a' } } }, _meta: { mark: 'b' } };
    expect(sourcesIn(result, result, { layout: jsonAt('byId.*') })).toEqual([{ path: ['_meta', 'mark'] }]);
  });
});

describe('a token in a sentence', () => {
  const layout = patternForm('^\\* .*');
  const patternsOf = (footer, whole = '* a\n* b', schema = text) =>
    sourcesIn(`* a\n${footer}`, whole, { layout, schema }).map(({ pattern }) => patternOf(pattern));
  const tokensOf = (footer, ...rest) =>
    patternsOf(footer, ...rest).map((pattern) => captured(pattern, `* a\n${footer}`));

  test.each([
    ['Weiter mit ab12.', ['ab12']],
    ['Weiter mit a12', []],
    ['Weiter mit v1.2.x', ['v1.2.x']],
    ['Weiter mit abcdefghijklmnop', ['abcdefghijklmnop']],
    ['Weiter mit abcdefghijklmno', []],
    ['Weiter mit xyzAbc==', ['xyzAbc==']],
    ['Weiter mit aB', ['aB']],
    ['Siehe -aB oder aB-c', []],
    ['Weiter mit ab_hier=ab12', ['ab12', 'ab_hier=ab12']],
    ['Weiter mit 9x:ab12', ['9x:ab12']],
    ['ab12', ['ab12']],
    ['Zeile\nZeile\nund/oder ab12', ['ab12']],
    ['Erst ab12\nErst cd34', ['ab12']],
    ['', []],
  ])('of %j may be %j', (footer, tokens) => {
    expect(tokensOf(footer)).toEqual(tokens);
  });

  test('is found on a later page by the last words before it, whatever their numbers', () => {
    const [pattern] = patternsOf('Eins\nZwei\nAnfang der Liste, nach 3 mit ab12.');
    expect(captured(pattern, '* x9999\nMitte der Liste, nach 12 mit zz-77. Ende')).toBe('zz-77');
  });

  test('is none if a longer page has it too, or the argument takes no string', () => {
    expect(tokensOf('Version ab12', '* a\n* b\nVersion ab12')).toEqual([]);
    expect(tokensOf('Version ab12', '* a\nVersion ab12')).toEqual(['ab12']);
    expect(tokensOf('Weiter mit 1234', '* a\n* b', integer)).toEqual([]);
  });
});

describe('a field of the last item', () => {
  const LAST = { id: 'a', seq: 4, ts: 'b', '#': 1, page: { cursor: 'c', deep: { token: 'd' } } };

  test.each([
    [{}, ['page.cursor']],
    [{ id: ['id'] }, ['page.cursor', 'id']],
    [{ id: ['id'], name: 'after_id' }, ['page.cursor', 'id']],
    [{ id: ['id'], name: 'after_seq', schema: integer }, ['seq']],
    [{ name: 'seq_of' }, ['page.cursor']],
    [{ schema: described(text, 'The TS of the last message, for a sequel') }, ['page.cursor', 'ts']],
  ])('for %j may be %j', (options, places) => {
    const page = { items: [{ token: 'x' }, { token: 'y' }, LAST] };
    expect(sourcesIn(page, page, options).map(({ itemPath }) => itemPath.join('.'))).toEqual(places);
  });
});

test.each([
  ['an array', { type: 'array' }, ['sort']],
  ['a time', { ...text, format: 'date-time' }, ['sent']],
  ['any other string', text, ['id']],
])('an argument that takes %s gets the field of the last item that has its form', (_name, schema, places) => {
  const page = { items: [{ id: 'a', tags: [], sort: [4, 'a'], sent: '2026-03-01T00:00:00Z' }] };
  expect(sourcesIn(page, page, { schema, id: ['id'] }).map(({ itemPath }) => itemPath.join('.'))).toEqual(places);
});
