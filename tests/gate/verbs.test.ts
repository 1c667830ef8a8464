import { expect, test } from 'vitest';
import { nameActs, nameReads, nameWrites, opensWithAction } from '../../harness/gate/verbs.js';

const readingOf = (name) => [nameReads(name), nameWrites(name)];

test.each([
  'list_merge_requests',
  'notes_search',
  'getCommit',
  'github.issues-list',
  'list_issues_and_comments',
  'search_and_fetch',
])('%s reads', (name) => {
  expect(readingOf(name)).toEqual([true, false]);
});

test.each([
  'delete_list',
  'mark_read',
  'get_and_delete',
  'get_or_create',
  'fetchThenFrobnicate',
  'list_delete',
  'disconnect',
  'unarchive_list',
])('%s writes', (name) => {
  expect(readingOf(name)).toEqual([false, true]);
});

test.each(['issues', 'listen', 'löschen', '删除', ''])(
  '%j does neither, so its name is no reason for a call',
  (name) => {
    expect(readingOf(name)).toEqual([false, false]);
  },
);

test('a verb that also names a thing is no act', () => {
  expect(['kill', 'force_restart', 'commit', 'open'].map(nameActs)).toEqual([true, true, false, false]);
});

test.each([
  ['Deletes the oldest rows.', true],
  ['Flushes the queue.', true],
  ['Send a message.', true],
  ['Lists the rows to delete.', false],
  ['', false],
])('whether %j opens with an action', (description, expected) => {
  expect(opensWithAction(description)).toBe(expected);
});
