import { expect, test } from 'vitest';
import { bothForms } from '../../../suites/host/both-forms.js';
import { asText, replies } from '../../support/replies.js';
import { has, judgeBy, walk } from '../support.js';

const [ITEMS, CURSOR] = [{ items: [{ id: 'ant' }, { id: 'bee' }] }, { next: 'tok1' }];
const ALL = { ...ITEMS, ...CURSOR };
const both = (text, structuredContent) => ({ ...asText(text), structuredContent });
const first = (result) => ({ ids: ['ant', 'bee'], next: 'tok1', result });
const judgedOn = (pages, traits = {}) =>
  judgeBy(bothForms)([walk(pages), replies(() => ({ state: 'open' }))], { kind: 'tool', traits });
const judged = (result, traits = {}) => judgedOn([first(result), ['cat']], traits);

test.each([
  ['the same JSON in both', both(ALL, ALL)],
  ['prose beside the JSON', both('- ant\n- bee\nGo on with cursor=tok1', ALL)],
  ['the text inside the structuredContent', both('- ant\n- bee\ntok1', { result: '- ant\n- bee\ntok1' })],
  ['text alone', asText(ALL)],
])('a page with %s passes', (_name, result) => {
  expect(judged(result).status).toBe('pass');
});

const [MOST, EVERY] = ['Claude Code, Codex, VS Code', 'Claude Code, Codex, VS Code, Gemini CLI'];

test.each([
  [both('Found 2. Next: tok1', ALL), 'content', 'its items', 'Gemini CLI'],
  [both('2 are open. Next: tok1', ALL), 'content', 'its items', 'Gemini CLI'],
  [both(ITEMS, ALL), 'content', 'its cursor', 'Gemini CLI'],
  [{ content: [], structuredContent: ALL }, 'content', 'its items and its cursor', 'Gemini CLI'],
  [both(ALL, CURSOR), 'structuredContent', 'its items', MOST],
  [both(ALL, ITEMS), 'structuredContent', 'its cursor', MOST],
  [{ ...asText(ITEMS), _meta: CURSOR }, 'content', 'its cursor', EVERY],
  [{ ...asText(ITEMS), ...CURSOR }, 'content', 'its cursor', EVERY],
])('in %j, the %s lacks %s, which hurts %s', (result, form, lacking, hosts) => {
  expect(judged(result)).toMatchObject({
    status: 'warn',
    message: `The ${form} of page 1 lacks ${lacking}, and that is all that a model sees in ${hosts}.`,
  });
});

test('a form that stays on the first page shows on the second', () => {
  const second = { ids: ['cat'], result: both(ALL, { items: [{ id: 'cat' }] }) };
  expect(judgedOn([first(both(ALL, ALL)), second])).toMatchObject({ message: has('page 2'), proof: [['page 2']] });
});

test('an offset need not be shown, since a model can count', () => {
  expect(judged(both(ITEMS, ALL), { position: 'offset' }).status).toBe('pass');
});

test('a resource and an empty result are skipped', () => {
  const outcomes = [judged(both('', ALL), { method: 'resources/read' }), judgedOn([''])];
  expect(outcomes.map(({ status }) => status)).toEqual(['skip', 'skip']);
});
