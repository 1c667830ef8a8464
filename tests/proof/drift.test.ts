import { expect, test } from 'vitest';
import { bringsNothingNew, recordsOf } from '../../harness/proof/drift.js';
import { call, page } from './support.js';

const FIELDS = { kind: 'row', site: 'home', views: 1 };

test.each([
  ['a field that changes by itself', 'ab', { views: 2 }, 'id=a\nkind=row\nsite=home'],
  ['no id, which changes only with the list', 'xy', {}, 'id=a\nkind=row\nsite=home\nviews=1'],
  ['nothing if most has changed', 'ab', { kind: 'x', site: 'y', views: 2 }, 'id=a\nkind=row\nsite=home\nviews=1'],
  ['nothing if the list has grown', 'abc', { views: 2 }, 'id=a\nkind=row\nsite=home\nviews=1'],
])('a record leaves out %s', (_name, letters, changed, record) => {
  const calls = [page({}, 'ab', {}, FIELDS), page({}, letters, {}, { ...FIELDS, ...changed })];
  expect(recordsOf(calls[0], { calls })[0]).toBe(record);
});

const lines = (texts, read = {}) => call({}, texts.join('\n'), read);
const OLD = ['- ant', '- bee', '- cat', '- dog'];

test.each([
  ['the same lines', lines(OLD), true],
  ['a new frame', lines(['Page 2', ...OLD, 'Next: 3']), true],
  ['more new lines than a frame has', lines(['- eel', '- fox', '- gnu', '- hen']), false],
  ['one new line that the reader knows as an item', lines([...OLD, '- eel'], { items: [['eel']] }), false],
  ['a new key', call({}, { eel: { legs: 0 } }), false],
  ['a new chunk', lines(['eel'], { chunk: 'eel' }), false],
])('whether a reply with %s brings nothing new', (_name, later, expected) => {
  const earlier = lines(OLD);
  expect(bringsNothingNew(later, [earlier], { calls: [] })).toBe(expected);
});
