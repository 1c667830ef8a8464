import { expect, test } from 'vitest';
import { shownCallOf } from '../../harness/runner/shown-calls.js';
import { replies } from '../support/replies.js';
import { page, refusal, story } from '../support/story.js';

function shown(
  answer,
  { focus = undefined, outcome = {}, fields = {}, keep = replies(() => fields), ...options } = {},
) {
  const s = story({ kind: 'tool', ...options });
  const request = s.request(answer, { cursor: 'tok1', size: 9 });
  keep(s);
  return shownCallOf(s.history, { request, focus }, outcome);
}
const linesOf = ({ rows }) => rows.map(({ name, mark, omitted }) => omitted ?? (mark ? `${name}: ${mark}` : name));

test('a call has its arguments, its items and its way on', () => {
  const call = shown(page({ ids: 'ab', facts: { hasMore: true, total: 1200 } }, 'tok2'));
  expect(call).toMatchObject({ tool: 'search', args: { cursor: 'tok1', limit: 9 } });
  expect([linesOf(call), call.wayOn]).toEqual([['a', 'b'], 'next cursor "tok2"; says that there is more; total 1,200']);
});

test('an offset that we worked out is not shown as the word of the tool', () => {
  const wayOn = (facts) => shown(page({ ids: 'ab', facts }, 2), { traits: { position: 'offset' } }).wayOn;
  expect([wayOn({}), wayOn({ isNextStated: true })]).toEqual(['no sign of more', 'next offset 2']);
  expect(shown(page('ab')).wayOn).toBe('no cursor');
});

test('a long page keeps its ends, and the telling items with their neighbours', () => {
  const outcome = { items: [{ what: 'lost', ids: ['g'] }] };
  expect(linesOf(shown(page('abcdefghijklm'), { outcome }))).toEqual(['a', 'b', 3, 'f', 'g: lost', 'h', 3, 'l', 'm']);
});

test('a single item is shown sooner than counted', () => {
  expect(linesOf(shown(page('abcde'), { focus: 'a' }))).toEqual(['a: this item', 'b', 'c', 'd', 'e']);
});

test('an item has three fields, and the telling one is among them even if it is null', () => {
  const fields = { note: '', tags: ['x'], one: 1, two: 2, three: 3, four: 4, due: null };
  const fieldsWith = (outcome) => shown(page('a'), { fields, outcome }).rows[0].fields;
  expect(fieldsWith({}).map(({ name }) => name)).toEqual(['one', 'two', 'three']);
  expect(fieldsWith({ tellingField: ['due'] })).toEqual([
    { name: 'one', value: '1' },
    { name: 'two', value: '2' },
    { name: 'due', value: 'null', isMarked: true },
  ]);
});

test('a secret is masked before its field is cut short', () => {
  const secret = 'made-up-'.repeat(10);
  const terms = { mask: (text) => text.replaceAll(secret, '***') };
  const call = shown(page('x', secret), { fields: { password: secret }, terms });
  expect([call.rows[0].fields[0].value, call.wayOn]).toEqual(['***', 'next cursor "***"']);
});

test('a refusal is quoted', () => {
  expect(shown(refusal(-32602, 'Bad cursor'))).toMatchObject({ rows: [], text: 'Refused: Bad cursor' });
});

test('a reply that was not kept is not shown', () => {
  expect(shown(page('ab'), { keep: () => {} })).toBeUndefined();
});
