import { expect, test } from 'vitest';
import { besideItems } from '../../harness/proof/beside.js';
import { placeOf, replyOf } from '../../harness/proof/replies.js';
import { asText } from '../support/replies.js';
import { call, page, refused } from './support.js';

test.each([
  ['JSON in a text', { items: [{ id: 1 }], more: true }, 'id=1\nmore=true'],
  ['JSON between sentences', 'Found:\n[{"id":1}]\nThat is all', 'id=1\nFound:\nThat is all'],
  ['structuredContent', { content: [], structuredContent: { id: 1 } }, 'id=1'],
  ['lines', '[1] ant  hill\n\n[2] bee', '[1] ant hill\n[2] bee'],
  ['a field beside the content', { ...asText('ant'), nextCursor: 'tok1' }, 'ant\nnextCursor=tok1'],
])('the pieces of %s', (_name, body, text) => {
  expect(replyOf(call({}, body)).text).toBe(text);
});

test('an error is not served', () => {
  const calls = [page({}, ''), refused({}), { ...page({}, ''), reply: { error: { code: -32602 } } }];
  expect(calls.map((each) => replyOf(each).isServed)).toEqual([true, false, false]);
});

test.each([
  ['id=1', 'id=12 id=1', 6],
  ['id=1', 'owner_id=1', -1],
  ['é', 'café', -1],
  ['(a)', 'x(a)y', 1],
  ['', 'any', -1],
])('the mark %j stands in %j at %i', (mark, text, place) => {
  expect(placeOf(mark, text)).toBe(place);
});

test('the frame is what stands beside the items', () => {
  const lines = call({}, 'Two rows\n- ant\n- bee', { items: [['ant'], ['bee']] });
  const frames = [page({}, 'ab', { total: 9 }), lines].map((each) => besideItems(each).map(({ text }) => text));
  expect(frames).toEqual([['total=9'], ['Two rows']]);
});

test('a long page has the same frame', () => {
  const rows = Array.from({ length: 3000 }, (_, n) => `- row number ${n}`);
  const long = call({}, ['Many rows', ...rows, 'The end'].join('\n'), { items: rows.map((row) => [row]) });
  expect(besideItems(long).map(({ text }) => text)).toEqual(['Many rows', 'The end']);
});
