import { expect, test } from 'vitest';
import { cursorAccepted } from '../../../suites/walk/cursor-accepted.js';
import { failure, page, refusal } from '../../support/story.js';
import { broken, CONTROL, experiment, has, judgeBy } from '../support.js';

const judged = judgeBy(cursorAccepted);

test('a walk that ends passes, unless it had no cursor', () => {
  expect(judged('a b c')).toMatchObject({ status: 'pass', message: has('2 cursors') });
  expect(judged('abc')).toMatchObject({ status: 'skip', message: has('one page') });
});

test('a cursor that is always refused fails, with the page that issued it and a control', () => {
  expect(judged(broken('ab cd', refusal()))).toMatchObject({
    status: 'fail',
    message: has('refuses the cursor that it issued on page 2'),
    expected: 'page 3 for the cursor "4"',
    actual: has('-32602'),
    advice: undefined,
    proof: [['page 2', '4'], CONTROL, ['page 3', '4']],
    explainedBy: [],
  });
});

test.each([
  ['refused', 'fail', 'refuses'],
  ['down', 'fail', 'dies on'],
  ['timeout', 'fail', 'never answers'],
  ['lost', 'fail', 'drops the connection'],
  ['blocked', 'inconclusive', 'Page 2 could not'],
  ['unreadable', 'inconclusive', 'Page 2 could not'],
])('a page that is always "%s" ends as %s', (kind, status, words) => {
  const advice = status === 'fail' ? has('builds page 2') : undefined;
  expect(judged(broken('a', failure(kind)))).toMatchObject({ status, message: has(words), advice });
});

test('a failure is not charged without proof of its own', () => {
  const steps = [experiment('request', refusal()), broken('a', refusal(), { rounds: 2 })];
  expect(judged(steps)).toMatchObject({ status: 'inconclusive', message: has('Page 2 could not') });
});

test('a refusal in a list that keeps changing is not charged', () => {
  const steps = [broken('a', refusal()), broken('b', refusal())];
  expect(judged(steps)).toMatchObject({ status: 'inconclusive', message: has('kept changing') });
});

test('a malformed cursor is the cause of its own refusal', () => {
  const pages = ['a', 'b', { ids: 'c', flaws: [{ kind: 'cursor-type' }] }];
  expect(judged(broken(pages, refusal())).explainedBy).toEqual(['walk/page-shape']);
});

test('fresh cursors that are often refused fail, although each walk got through', () => {
  const often = (answer) => (s) => {
    s.experiment('any cursor', answer, { about: { cursor: '1' } }).rounds[0].suspects[0].answer = page('b');
  };
  expect(judged(['a b', often(refusal())])).toMatchObject({
    status: 'fail',
    message: has('7 of 8 cursors'),
    advice: has('same cursor key'),
    proof: [CONTROL, ['page 2', '1']],
  });
  expect(judged(['a b', often(failure('lost'))]).status).toBe('pass');
});
