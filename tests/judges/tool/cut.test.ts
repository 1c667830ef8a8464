import { expect, test } from 'vitest';
import { isAnyCertified } from '../../../harness/history/raw-calls.js';
import { cut } from '../../../suites/tool/cut.js';
import { historyOf } from '../../history/support.js';
import { replies, unsized } from '../../support/replies.js';
import { numbered, page } from '../../support/story.js';
import { has, judgeBy, request, walk } from '../support.js';

const by = (position, tool = {}) => ({ kind: 'tool', traits: { position, tool: { name: 'search', ...tool } } });
const judged = (steps, options = by('none')) => judgeBy(cut)([steps, replies()], options);
const DEFAULT = walk([unsized('ab')]);
const LARGER = walk('abcd', { purpose: 'largest size', sizes: [50] });
const AGAIN = request(page('ab'), { purpose: 'narrower' });
const narrower = (ids) => request(page(ids), { purpose: 'narrower', values: [[['state'], 'open']] });

test.each([
  ['at a larger size', LARGER],
  ['for the next page', request(page('cd'), { cursor: 2 })],
  ['with state="open"', narrower('bc')],
])('a reply that silently lacks what the call %s gives is a warning', (how, witness) => {
  expect(judged([DEFAULT, witness, AGAIN])).toMatchObject({
    status: 'warn',
    message: has('stops at 2 items'),
    items: [{ what: 'missing', ids: expect.arrayContaining(['c']), isLowerBound: true }],
    proof: [['the default call'], [`the call ${how}`, 'c']],
  });
});

test('it fails, with a charge that holds, if the tool takes a cursor and gives none', () => {
  const history = historyOf([DEFAULT, LARGER, AGAIN, replies()], by('cursor'));
  const { status, charges } = cut.judge(history);
  expect([status, isAnyCertified(history, charges())]).toEqual(['fail', true]);
});

test.each([
  ['an offset', by('offset'), []],
  ['an id or a time', by('cursor', { takesKey: true }), []],
  ['a key of its items', by('cursor', { positions: { areKeys: true } }), []],
  ['a cursor that it gives at another size', by('cursor'), walk('a b', { purpose: 'resized' })],
])('it only warns if the tool takes %s', (_name, options, steps) => {
  expect(judged([DEFAULT, LARGER, AGAIN, steps], options).status).toBe('warn');
});

test.each([
  ['says that there is more', [walk([unsized('ab', { facts: { total: 4 } })]), LARGER, AGAIN], 'pass'],
  ['has all that a narrower query shows', [DEFAULT, narrower('b')], 'pass'],
  ['was not seen again', [DEFAULT, LARGER], 'skip'],
  ['has nothing to be held against', DEFAULT, 'skip'],
  ['needs a size', ['ab', LARGER, AGAIN], 'skip'],
])('the verdict on a reply that %s', (_name, steps, status) => {
  expect(judged(steps).status).toBe(status);
});

test('a round number of items with nothing to compare is not ruled out', () => {
  const uncoveredAt = (length) => judged(walk([unsized(numbered(1, length)[0])])).uncovered;
  expect([uncoveredAt(50), uncoveredAt(47)]).toEqual([has('round number'), undefined]);
});
