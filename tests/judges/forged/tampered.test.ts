import { expect, test } from 'vitest';
import { tampered } from '../../../suites/forged/tampered.js';
import { page, refusal } from '../../support/story.js';
import { forged, has, judgeBy, request, times, walk, withCursors } from '../support.js';

const judged = judgeBy(tampered);
const LIST = 'ab cd ef';
const SEALED = { settings: { sealedCursors: true } };
const original = { cursor: '2', number: 2, start: 2, count: 2 };
const edit = (names, answer, cursor = '-2', more = {}) =>
  forged('edit', cursor, answer, { names, original, how: 'made negative', ...more });

test('edits that are refused pass, and those that name a position pass with a remark', () => {
  const refused = [LIST, edit('nowhere', refusal()), forged('garbage', 'x', page('ab'))];
  expect(judged(refused)).toMatchObject({ status: 'pass', message: 'The server handled 1 edited cursor.' });
  expect(judged([refused, edit('unknown', page('ef'))])).toMatchObject({ status: 'pass', message: has('served 1') });
});

test('a position that is none gets a warning', () => {
  expect(judged([LIST, edit('nowhere', page('ef'))])).toMatchObject({
    status: 'warn',
    message: has('that of page 2 made negative'),
    expected: 'an error',
    advice: undefined,
    proof: [['the edited cursor', '-2']],
    explainedBy: [],
    needsOtherLists: false,
  });
});

test('past the end, only an empty last page will do', () => {
  const outcomes = [page(''), page('', 'x'), page('f')].map((answer) => judged([LIST, edit('past-the-end', answer)]));
  expect(outcomes.map(({ status }) => status)).toEqual(['pass', 'warn', 'warn']);
  expect(outcomes[2].expected).toContain('an empty last page');
});

test('sealed cursors fail on any edit that is served, but a plain offset cannot be sealed', () => {
  const steps = [LIST, edit('past-the-end', page(''))];
  expect(judged(steps, SEALED)).toMatchObject({ status: 'fail', expected: 'an error', advice: has('Sign') });
  expect(judged(steps, { ...SEALED, traits: { position: 'offset' } }).status).toBe('pass');
  expect(judged([LIST, edit('unknown', refusal())], SEALED).status).toBe('pass');
});

test("another list's cursor needs that list to be seen again", () => {
  const steps = [LIST, edit('unknown', page('cd'), 'x', { original: undefined, how: 'of tools/list' })];
  expect(judged(steps, SEALED)).toMatchObject({ message: has('is one of tools/list'), needsOtherLists: true });
});

test('a number is named by its kind, with advice on the schema', () => {
  expect(judged([LIST, edit('nowhere', page('ef'), -2)], { traits: { position: 'offset' } })).toMatchObject({
    message: 'The offset -2 is served.',
    advice: has('minimum'),
  });
});

test.each([
  ["its original's page", [LIST, edit('nowhere', page('c'))], 'pass'],
  [
    'what its original got at another time',
    [LIST, request(page('x'), { cursor: '2' }), edit('nowhere', page('x'))],
    'pass',
  ],
  ['that page in another order', [LIST, edit('unknown', page('dc'))], 'pass'],
  ['that page in another order, though it names no place', [LIST, edit('nowhere', page('dc'))], 'fail'],
  ['a part of that page', [LIST, edit('unknown', page('d'))], 'fail'],
  ['a part of that page in a changing list', [`${LIST}g`, LIST, edit('unknown', page('d'))], 'pass'],
  ['the next page', [LIST, edit('unknown', page('ef'))], 'fail'],
])('the verdict on an edit of a sealed cursor that gets %s', (_name, steps, status) => {
  expect(judged(steps, SEALED).status).toBe(status);
});

test('a fault of its own comes before one that garbage shows too, and an edit before a foreign cursor', () => {
  const likeGarbage = [LIST, forged('garbage', 'x', page('ab')), edit('nowhere', page('ab'), 'a')];
  const foreign = [likeGarbage, edit('nowhere', page('ef'), 'bb', { original: undefined })];
  expect(judged(likeGarbage).explainedBy).toEqual(['forged/rejected']);
  expect(judged(foreign)).toMatchObject({ message: has('"bb"'), explainedBy: [] });
  expect(judged([foreign, edit('nowhere', page('ef'), 'ccc')]).message).toContain('"ccc"');
});

const HANDLES = walk(withCursors('Kq!vXw~pLm', 'Zr!tYb~nHc'));
const restart = edit('unknown', page(['a0', 'b0'], 'x'));

test('a server that starts over on five unknown handles gets a warning', () => {
  const steps = [HANDLES, times(5, restart), forged('garbage', 'x', refusal())];
  expect(judged(steps)).toMatchObject({ status: 'warn', advice: has('Do not start over') });
});

test.each([
  ['there are four', [HANDLES, times(4, restart)]],
  ['one more gets another page', [HANDLES, times(5, restart), edit('unknown', page(['a2']))]],
  ['garbage is served too', [HANDLES, times(5, restart), forged('garbage', 'x', page(''))]],
  ['the cursors are positions', [walk(withCursors('2', '4')), times(5, restart)]],
])('restarts prove nothing if %s', (_name, steps) => {
  expect(judged(steps).status).toBe('pass');
});

test('a race may explain items past the end, but not a position that is none', () => {
  const causesOf = (names, overlapped) => {
    const forgery = { kind: 'edit', cursor: '99', names, original, how: 'set to 99' };
    return judged([LIST, request(page('ef'), { purpose: 'forgery', cursor: '99', forgery, overlapped })]).explainedBy;
  };
  expect([causesOf('past-the-end', true), causesOf('past-the-end', false), causesOf('nowhere', true)]).toEqual([
    ['stable/concurrent'],
    [],
    [],
  ]);
});
